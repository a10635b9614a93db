"""What the forms for a new item and for an existing one do, on a sheet or in the stash."""

from dataclasses import asdict, replace

from campaigns.edits import Edits
from characters.happenings import Loot
from characters.item_kinds import as_chosen, choice_of, placed, stated, with_usual_stats
from characters.models import Holder, Item
from characters.piles import receive, recognised_for, stow
from rules import gear_phrases
from rules.gear_names import Goods, comes_with
from rules.ruleset import AnyRuleset
from rules.sheets import Gear

COLUMNS = ("name", "quantity", "notes")


def add_typed(holder: Holder, typed: Gear, notes: str) -> tuple[str, tuple[Loot, ...]]:
    """Returns what to tell the table, and the loot."""
    rules = holder.campaign.rules
    rules.gear_stats.read(stated(typed))
    goods = _as_typed(holder, typed)
    receive(holder, goods, notes)
    loot = Loot.of_goods(goods)
    unplaced = rules.wares() and any(not gear.tag and gear.kind in _kinds_sold(rules) for gear in goods.gear)
    return f"gains: {'; '.join(map(str, loot))}{' (not on the price list)' if unplaced else ''}", loot


def _kinds_sold(rules: AnyRuleset) -> set[str]:
    return {ware.gear.kind for ware in rules.wares().values()}


def _as_typed(holder: Holder, typed: Gear) -> Goods:
    """The form starts at a quantity of 1, so only that gives way to a count in the name."""
    if typed.tag:
        return Goods((typed,))
    quantity = None if typed.quantity == 1 else typed.quantity
    goods = recognised_for(holder, typed.name, quantity, "" if typed.kind == "gear" else typed.kind)
    if len(goods.gear) != 1:
        return goods
    [gear] = goods.gear
    count = typed.quantity if gear_phrases.read(typed.name).count is None else gear.quantity
    gear = replace(gear, quantity=count, stats={**gear.stats, **stated(typed)})
    return Goods((gear if gear.tag else with_usual_stats(gear, holder.campaign.rules),))


def item_values(item: Item, kind: str = "") -> dict[str, object]:
    """An item's columns and statistics, side by side as its form has them once this kind is chosen."""
    rules = item.holder.campaign.rules
    gear = placed(item.as_gear(), rules)
    stats = rules.gear_stats.read(as_chosen(gear, kind, rules).stats).model_dump()
    return stats | {column: getattr(item, column) for column in COLUMNS} | {"kind": choice_of(gear, rules)}


def apply_edits(item: Item, edits: Edits) -> tuple[str, tuple[Loot, ...]]:
    """Returns what to tell the table, if anything, and the correction to the loot."""
    holder, rules, before = item.holder, item.holder.campaign.rules, item.as_gear()
    kind = edits.typed.get("kind", "")
    changed = edits.against(item_values(item, kind))
    gear = as_chosen(placed(before, rules), kind if "kind" in changed else "", rules)
    stats = {key: value for key, value in changed.items() if key in rules.gear_kinds[gear.kind].stats}
    columns = {key: value for key, value in changed.items() if key in ("name", "quantity")}
    gear = placed(replace(gear, **columns, stats={**gear.stats, **stats}), rules)
    rules.gear_stats.read(gear.stats)
    for column, value in asdict(gear).items():
        setattr(item, column, value)
    item.notes = changed.get("notes", item.notes)
    if gear.tag != before.tag:
        item.paid = []
        for extra in comes_with(gear, rules):
            if not holder.items.filter(tag=extra.tag).exists():
                stow(holder, extra)
    item.save()
    if not columns:
        return "", ()
    was = before.name if "name" in columns else ""
    what = f"now has: {gear.name} × {gear.quantity:,}" + (f" (was {was})" if was else "")
    return what, (Loot(name=gear.name, count=gear.quantity - before.quantity, was=was),)
