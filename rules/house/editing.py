"""Changing a set of house rules. They hold only what differs from the standard, so they stay readable."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import count, pairwise
from typing import Any

from pydantic import ValidationError

from rules.errors import Refused, explain
from rules.house.cells import Cell, Panel, Path
from rules.house.checks import CHECK_ID, MOST_CHECKS, faults_in
from rules.house.panels import OPTIONS
from rules.ruleset import AnyRuleset
from rules.tables import HouseCheck, overridden

MOST_ADDED_CLASSES = 30
MOST_DRAFTS = 8

_CLASS_NAME = re.compile(r"[^\W_]+(?:[ '’-][^\W_]+)*")


class Faults(Refused):
    """What is wrong, by cell."""

    def __init__(self, faults: Mapping[Path, str], labels: Mapping[Path, str]) -> None:
        path, fault = next(iter(faults.items()))
        super().__init__(f"{labels.get(path) or '.'.join(path)}: {fault}")
        self.faults = faults


def _at(data: Any, path: Path) -> Any:
    for step in path:
        data = data[int(step)] if isinstance(data, list | tuple) else (data or {}).get(step)
    return data


def _nested(values: Mapping[Path, Any]) -> dict[str, Any]:
    tree: dict[str, Any] = {}
    for (*steps, last), value in values.items():
        branch = tree
        for step in steps:
            branch = branch.setdefault(step, {})
        branch[last] = value
    return tree


@dataclass(frozen=True)
class HouseRules:
    """It is made only from a campaign's stored rules or by `checked`, so it always gives a ruleset."""

    ruleset: type[AnyRuleset]
    data: Mapping[str, Any]

    @staticmethod
    def of(ruleset: type[AnyRuleset], data: Mapping[str, Any]) -> "HouseRules":
        """The last few are kept, since a preview asks for the same ones at every keystroke."""
        return _kept(ruleset, json.dumps(data, sort_keys=True))

    @cached_property
    def rules(self) -> AnyRuleset:
        return self.ruleset.draft(self.data)

    @property
    def checks(self) -> dict[str, Any]:
        return dict(self.data.get("checks", {}))

    @cached_property
    def added_classes(self) -> dict[str, str]:
        """Each with the standard class that it began as."""
        return {name: row["like"] for name, row in self.data.get("classes", {}).items() if "like" in row}

    @property
    def standard(self) -> "HouseRules":
        """With no cell changed. An added class is there, as the one that it began as."""
        classes = {name: {"like": like} for name, like in self.added_classes.items()}
        return HouseRules.of(self.ruleset, {"classes": classes} if classes else {})

    @cached_property
    def panels(self) -> dict[str, Panel]:
        return {panel.id: panel for panel in self.rules.panels()}

    @cached_property
    def cells(self) -> dict[Path, Cell]:
        """No value decides which cells there are, so every draft shares the standard's."""
        if self.data != self.standard.data:
            return self.standard.cells
        return {cell.path: cell for panel in self.panels.values() for _, cell in panel.cells()}

    @cached_property
    def labels(self) -> dict[Path, str]:
        if self.data != self.standard.data:
            return self.standard.labels
        return {
            cell.path: label if panel.id == OPTIONS else f"{panel.title}: {label}"
            for panel in self.panels.values()
            for label, cell in panel.cells()
        }

    @cached_property
    def values(self) -> dict[Path, Any]:
        tables = self.rules.tables.model_dump(mode="json")
        return {path: cell.as_stored(_at(tables, path)) for path, cell in self.cells.items()}

    @cached_property
    def changed(self) -> dict[Path, Any]:
        standard = self.standard.values
        return {path: value for path, value in self.values.items() if value != standard[path]}

    def with_values(self, values: Mapping[Path, Any]) -> "HouseRules":
        return checked(self.ruleset, overridden(self.data, _nested(values)), just_typed=values)

    def with_class(self, name: str, start_from: str) -> "HouseRules":
        if start_from not in self.rules.class_names:
            raise Refused("There is no such class to start from.", field="start_from")
        if name in self.rules.class_names:
            raise Refused("There is a class of that name already.", field="name")
        copy = {"like": start_from} | deepcopy(self.data.get("classes", {}).get(start_from, {}))
        return checked(self.ruleset, overridden(self.data, {"classes": {name: copy}}))

    def without_class(self, name: str) -> "HouseRules":
        if name not in self.added_classes:
            raise Refused("Only a class that was added here can be removed.")
        kept = {each: row for each, row in self.data["classes"].items() if each != name}
        return checked(self.ruleset, {**self.data, "classes": kept})

    def with_check(
        self, check_id: str | None, check: Mapping[str, Any] | None, *, taken: Collection[str] = ()
    ) -> "HouseRules":
        """A new one has no id yet, and gets one that is not `taken`. None in place of a check removes it."""
        checks = self.checks | {check_id or next(_free_ids({*taken, *self.checks})): check}
        return checked(
            self.ruleset, {**self.data, "checks": {key: each for key, each in checks.items() if each}}
        )

    def in_place_of(self, old: "HouseRules", *, taken: Collection[str]) -> "HouseRules":
        """Rules from elsewhere, where house_1 may be another check than it is here.

        A check with the name of one in `old` takes that one's id. No other gets an id that is `taken`.
        """
        ours = {check["name"].casefold(): key for key, check in old.checks.items()}
        free, checks = _free_ids({*taken, *self.checks}), {}
        for key, check in self.checks.items():
            checks[ours.get(check["name"].casefold()) or (next(free) if key in taken else key)] = check
        return checked(self.ruleset, {**self.data, "checks": checks})


def _free_ids(taken: Collection[str]) -> Iterator[str]:
    return (key for number in count(1) if (key := f"house_{number}") not in taken)


@lru_cache(maxsize=MOST_DRAFTS)
def _kept(ruleset: type[AnyRuleset], data: str) -> HouseRules:
    return HouseRules(ruleset, json.loads(data))


def checked(
    ruleset: type[AnyRuleset], data: Mapping[str, Any], just_typed: Collection[Path] = ()
) -> HouseRules:
    """From a form or a file. Only a declared cell, an added class or a check gets through."""
    added = _added_classes(ruleset, data.get("classes", {}))
    plain = HouseRules.of(ruleset, {"classes": added} if added else {})
    given = dict(_leaves({key: value for key, value in data.items() if key != "checks"}, (), plain))
    faults = {path: fault for path, value in given.items() if (fault := plain.cells[path].fault(value))}
    if faults := faults or dict(_broken_chains(plain, given, just_typed or given)):
        raise Faults(faults, plain.labels)
    changed = {path: value for path, value in given.items() if value != plain.values[path]}
    checks = _checks(data.get("checks", {}), plain.rules)
    house = HouseRules.of(
        ruleset, overridden(plain.data, _nested(changed)) | ({"checks": checks} if checks else {})
    )
    _ = house.rules  # The tables have the last word.
    return house


def _table(value: object, what: str) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise Refused(f"“{what}” should be a table of settings.")
    return value


def _added_classes(ruleset: type[AnyRuleset], classes: object) -> dict[str, dict[str, str]]:
    standard, added = HouseRules.of(ruleset, {}).rules.class_names, {}
    for name, row in _table(classes, "classes").items():
        if name in standard:
            continue
        if not (len(name) <= 30 and _CLASS_NAME.fullmatch(name) and name == name.lower()):
            raise Refused("A class’s name is up to 30 letters, digits, spaces and hyphens.", field="name")
        like = _table(row, name).get("like")
        if not (isinstance(like, str) and like in standard):
            raise Refused(f"The {name} class must say which standard class it is “like”.")
        added[name] = {"like": like}
    if len(added) > MOST_ADDED_CLASSES:
        raise Refused(f"House rules add at most {MOST_ADDED_CLASSES} classes.")
    return added


def _leaves(data: object, path: Path, plain: HouseRules) -> Iterator[tuple[Path, Any]]:
    if path in plain.cells:
        yield path, data
    elif isinstance(data, Mapping) and len(path) < 8:
        for key, value in data.items():
            yield from _leaves(value, (*path, key), plain)
    elif not (len(path) == 3 and path[::2] == ("classes", "like") and path[1] in plain.added_classes):
        raise Refused(f"These rules have no setting “{'.'.join(path)[:80]}”.")


def _broken_chains(
    plain: HouseRules, given: Mapping[Path, Any], suspects: Collection[Path]
) -> Iterator[tuple[Path, str]]:
    values = plain.values | dict(given)
    for chain in (chain for panel in plain.panels.values() for chain in panel.chains):
        for lower, upper in pairwise(chain.paths):
            step = values[upper] - values[lower]
            if step < chain.least_step or (chain.most_step is not None and step > chain.most_step):
                moved, other = (upper, lower) if upper in suspects else (lower, upper)
                yield (
                    moved,
                    f"{chain.why} The one {'before' if moved == upper else 'after'} is {values[other]:,}.",
                )


def _checks(given: object, rules: AnyRuleset) -> dict[str, Any]:
    checks = _table(given, "checks")
    if len(checks) > MOST_CHECKS:
        raise Refused(f"House rules add at most {MOST_CHECKS} checks.")
    read, names = {}, {action.words.name.casefold() for action in rules.every_skill()}
    for check_id, data in checks.items():
        if not CHECK_ID.fullmatch(check_id):
            raise Refused("Checks are called house_1, house_2 and so on.")
        try:
            check = HouseCheck.model_validate(data)
        except ValidationError as error:
            raise Refused(f"In {check_id}: {explain(error)}") from error
        faults = dict(faults_in(check))
        if check.name.casefold() in names:
            faults["name",] = "There is a roll of that name already."
        if check.ability not in ("", *rules.abilities):
            faults["ability",] = f"Choose from: {', '.join(rules.abilities)}."
        if strangers := [name for name in check.only_for if name not in rules.class_names]:
            faults["only_for",] = f"This check is for the {strangers[0]} class, which would not exist."
        if faults:
            raise Faults(
                faults, {path: f"{check.name} ({' '.join(path).replace('_', ' ')})" for path in faults}
            )
        names.add(check.name.casefold())
        read[check_id] = check.model_dump(mode="json", exclude_defaults=True)
    return read
