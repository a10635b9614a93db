"""Every script and style sheet that is served works in the oldest browsers that the manual names."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from django.contrib.staticfiles.finders import find

ROOT = Path(__file__).resolve().parent.parent
CHECKER = ROOT / "tools" / "browsers"

pytestmark = pytest.mark.skipif(
    not (shutil.which("node") and (CHECKER / "node_modules").exists()),
    reason="needs Node.js, and `npm install` in tools/browsers",
)

TOO_NEW = {
    "timeout.js": ("fetch(url, { signal: AbortSignal.timeout(5) });", ".timeout is not in Safari"),
    "method.js": ("cards.toSorted();", ".toSorted is not in Safari"),
    "class.js": ("new CompressionStream('gzip');", "CompressionStream is not in Safari"),
    "function.js": ("requestIdleCallback(draw);", "requestIdleCallback is not in Safari"),
    "pattern.js": ("/(?<=d)6/.test(line);", "Lookbehind is not in Safari"),
    "selector.js": ("form.matches('.editor:has(textarea)');", ":has is not in Chrome 100"),
    "catch.js": ("try { draw(); } catch { retry(); }", "A catch must throw"),
    "range.css": ("@media (width < 40rem) { a { color: red; } }", "A range in a media query"),
    "has.css": ("li:has(a) { color: red; }", ":has is not in Chrome 100"),
    "unit.css": ("a { height: 100dvh; }", "dvh is not in Chrome 100"),
    "property.css": ("a { rotate: 5deg; }", "rotate is not in Chrome 100"),
    "function.css": ("a { color: color-mix(in srgb, red, blue); }", "color-mix() is not in Safari"),
    "nested.css": ("a { & b { color: red; } }", "Nesting is not in Safari"),
}


def check(paths):
    return subprocess.run(["node", CHECKER / "check.mjs", *paths], capture_output=True, text=True)


def test_nothing_that_is_served_is_too_new():
    templates = "".join(path.read_text() for path in (ROOT / "templates").rglob("*.html"))
    linked = {Path(find(name)) for name in re.findall(r"static '([^']+\.(?:js|css))'", templates)}
    own = {path for path in (ROOT / "static").rglob("*") if path.suffix in (".js", ".css")}
    assert any("htmx" in path.name for path in linked)

    result = check(sorted(linked | own))

    assert result.stdout + result.stderr == ""


def test_the_check_finds_each_kind_of_thing_that_is_too_new(tmp_path):
    for name, (source, _) in TOO_NEW.items():
        (tmp_path / name).write_text(source)

    result = check(tmp_path.iterdir())

    assert result.returncode == 1
    assert [name for name, (_, told) in TOO_NEW.items() if f"{name}:1: {told}" not in result.stdout] == []
