.PHONY: run lan test format drill bench bench-pages bench-phone

PY := .venv/bin/python
INSTALL := $(PY) -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable
# On macOS and older Linux, python3 is often too old while a newer one stands beside it.
PYTHON ?= python3 python3.14 python3.13 python3.12 python3.11 python

run: .venv/app-installed
	@$(PY) manage.py serve

lan: .venv/app-installed
	@$(PY) manage.py serve --lan

test: .venv/dev-installed
	@$(PY) -m tools.check $(if $(EVERYTHING),--everything)

format: .venv/dev-installed
	$(PY) -m ruff check --fix-only .
	$(PY) -m ruff format .

drill: .venv/dev-installed
	@$(PY) -m tools.drill $(ARGS)

bench: .venv/bench-installed
	@$(PY) -m tools.benchmarks.live

bench-pages: .venv/dev-installed
	@$(PY) -m tools.benchmarks.pages $(ARGS)

bench-phone: .venv/dev-installed
	@$(PY) -m tools.benchmarks.phone

.venv/app-installed: pyproject.toml constraints.txt | .venv/bin/pip
	@echo "Installing Tenfoot into .venv ..."
	@$(INSTALL) .
	@touch $@

.venv/dev-installed: pyproject.toml constraints.txt | .venv/bin/pip
	@echo "Installing Tenfoot and its development tools into .venv ..."
	@$(INSTALL) '.[dev]'
	@touch $@ .venv/app-installed

.venv/bench-installed: .venv/dev-installed
	@$(INSTALL) '.[baseline]'
	@touch $@

# pip comes last, so an environment that was left half made is made again.
.venv/bin/pip:
	@for python in $(PYTHON); do \
		if $$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then \
			exec $$python -m venv .venv; \
		fi; \
	done; \
	echo "Tenfoot needs Python 3.11 or newer, and none of these is: $(PYTHON)" >&2; \
	echo "Install one, or name yours: make $(MAKECMDGOALS) PYTHON=/path/to/python" >&2; \
	exit 1
