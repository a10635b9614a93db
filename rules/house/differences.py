"""Two sets of house rules, compared in words and in odds."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from rules.errors import Refused
from rules.house.cells import Path, Probe
from rules.house.checks import parts_of
from rules.house.editing import HouseRules
from rules.odds import Odds
from rules.ruleset import AnyRuleset
from rules.sheets import Change

CHECK_LEVELS = 14
MOST_PROBES = 24


@dataclass(frozen=True)
class Shift:
    """One probe's chances. None where the roll cannot be made."""

    probe: Probe
    labels: list[object]
    before: list[Fraction | None]
    after: list[Fraction | None]


def _moved(old: HouseRules, new: HouseRules) -> Iterator[tuple[Path, object, object]]:
    standard = new.standard.values
    for path, value in new.values.items():
        was = old.values.get(path, standard[path])
        if value != was:
            yield path, was, value


def changes(old: HouseRules, new: HouseRules) -> list[Change]:
    cells = (
        Change(new.labels[path], new.cells[path].in_words(was), new.cells[path].in_words(now))
        for path, was, now in _moved(old, new)
    )
    return [*_of_classes(old, new), *_of_checks(old, new), *cells]


def _of_classes(old: HouseRules, new: HouseRules) -> Iterator[Change]:
    for name in old.added_classes | new.added_classes:
        was, now = old.added_classes.get(name), new.added_classes.get(name)
        if not was:
            yield Change(f"The {name} class", "", f"added, like the {now}")
        elif was != now:
            yield Change(f"The {name} class", f"like the {was}", f"like the {now}" if now else "removed")


def _of_checks(old: HouseRules, new: HouseRules) -> Iterator[Change]:
    for key in old.checks | new.checks:
        was, now = _check_in_words(old, key), _check_in_words(new, key)
        what = f"The {(now or was)['name']} check"
        if not was:
            yield Change(what, "", f"added: {now['dice']}, needs {now['target']}")
        elif not now:
            yield Change(what, f"{was['dice']}, needs {was['target']}", "removed")
        else:
            yield from (
                Change(f"{what}: {part}", was[part], now[part]) for part in now if was[part] != now[part]
            )


def _check_in_words(house: HouseRules, key: str) -> dict[str, str]:
    check = house.rules.tables.checks.get(key)
    return parts_of(check, house.rules.abilities.get(check.ability, "")) if check else {}


def _probes(old: HouseRules, new: HouseRules) -> Iterator[Probe]:
    for key in new.checks | old.checks:
        check = new.checks.get(key) or old.checks[key]
        if old.checks.get(key) != new.checks.get(key):
            score = ", with a score of 10" if check.get("ability") else ""
            gone = "" if key in new.checks else ", before it is removed"
            probe = Probe(f"{check['name']}{score}{gone}", key)
            yield probe.by_level(max(CHECK_LEVELS, *map(int, check["targets"])))
            if not gone:
                yield Probe(f"{check['name']} at level 1{score}", key)
    yield from filter(None, (new.cells[path].probe for path, _, _ in _moved(old, new)))


def _odds(rules: AnyRuleset, probe: Probe, value: int | None = None) -> Odds | None:
    try:
        action = rules.action(probe.action)
        facts = {**probe.facts, **({probe.across: value} if probe.across else {})}
        return action.odds(action.facts.read(facts), rules.tables)
    except Refused:
        return None


def _chances(rules: AnyRuleset, probe: Probe) -> dict[object, Fraction]:
    """By each value of the probe's fact, or by each outcome's name. Empty where the roll cannot be made."""
    if probe.across:
        return {value: odds.success for value in probe.values if (odds := _odds(rules, probe, value))}
    chances: dict[object, Fraction] = {}
    if odds := _odds(rules, probe):
        words = rules.action(probe.action).words
        # Not by key: a check's outcomes are numbered by the form's rows, and may change places.
        for key in (key for key in words.outcomes if key not in words.never):
            label = words.label_of(key)
            chances[label] = chances.get(label, Fraction()) + odds.outcomes.get(key, 0)
    return chances


def shifts(old: HouseRules, new: HouseRules) -> Iterator[Shift]:
    """Lazily, since each costs a few hundred resolutions."""
    seen: list[Probe] = []
    for probe in _probes(old, new):
        if probe in seen:
            continue
        if len(seen) == MOST_PROBES:
            return
        seen.append(probe)
        before, after = _chances(old.rules, probe), _chances(new.rules, probe)
        if before != after:
            labels: list[object] = [*probe.values] or [*(after | before)]
            yield Shift(probe, labels, [*map(before.get, labels)], [*map(after.get, labels)])
