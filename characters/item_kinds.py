"""What the rules take an item to be: a kind of gear, and perhaps a line of the price list."""

from dataclasses import replace

from rules.gear_names import NOT_LISTED, recognise
from rules.ruleset import AnyRuleset
from rules.sheets import Gear

# These belong to the very item, and the other statistics to its kind.
_OWN_STATS = ("magic", "value", "durability")


def placed(gear: Gear, rules: AnyRuleset) -> Gear:
    """An item that has no tag yet, as whatever its name says. Its own statistics and its count stand."""
    if gear.tag:
        return gear
    hint = "" if gear.kind == "gear" else gear.kind
    for found in recognise(gear.name, rules, quantity=gear.quantity, kind=hint).gear:
        return replace(gear, kind=found.kind, tag=found.tag, stats={**found.stats, **stated(gear)})
    return gear


def stated(gear: Gear) -> dict[str, object]:
    return {key: value for key, value in gear.stats.items() if value is not None}


def with_usual_stats(gear: Gear, rules: AnyRuleset) -> Gear:
    """Just the statistics that its kind has. One that nobody has given is the ruleset's default."""
    usual = rules.gear_stats.read(gear.stats).model_dump(include=set(rules.gear_kinds[gear.kind].stats))
    return replace(gear, stats={key: value for key, value in usual.items() if value is not None})


def _listed(rules: AnyRuleset) -> dict[str, Gear]:
    return {f"{gear.kind}:{gear.tag}": gear for ware in rules.wares().values() for gear in ware.contents}


def choices(rules: AnyRuleset) -> list[tuple[str, object]]:
    """For a select: the bare kinds, and then the price list under each of them."""
    kinds, listed = rules.gear_kinds.items(), _listed(rules).items()
    shelves = [
        (
            f"{kind.label}, as on the price list",
            [(key, gear.name) for key, gear in listed if gear.kind == each],
        )
        for each, kind in kinds
    ]
    return [*((each, kind.label) for each, kind in kinds), *(shelf for shelf in shelves if shelf[1])]


def choice_of(gear: Gear, rules: AnyRuleset) -> str:
    key = f"{gear.kind}:{gear.tag}"
    return key if key in _listed(rules) else gear.kind


def as_chosen(gear: Gear, choice: str, rules: AnyRuleset) -> Gear:
    """The same item, counted as something else. What is not one of the `choices` changes nothing."""
    listed = _listed(rules).get(choice)
    if choice == choice_of(gear, rules) or not (listed or choice in rules.gear_kinds):
        return gear
    if choice == gear.kind:
        return replace(gear, tag=NOT_LISTED)
    kind = listed.kind if listed else choice
    [named] = recognise(gear.name, rules, quantity=1, kind=kind).gear or [Gear(gear.name, kind)]
    own = {key: gear.stats[key] for key in _OWN_STATS if gear.stats.get(key)}
    stats = {**named.stats, **(listed.stats if listed else {}), **own}
    tag, equipped = (listed or named).tag or NOT_LISTED, gear.equipped and kind == gear.kind
    return with_usual_stats(replace(gear, kind=kind, tag=tag, equipped=equipped, stats=stats), rules)
