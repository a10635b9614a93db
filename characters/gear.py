from collections.abc import Sequence
from dataclasses import asdict, replace

from campaigns.edits import Edits
from campaigns.models import Event
from campaigns.writes import Write, existing, player_change
from characters.access import controlled, tell, tell_undoable
from characters.deltas import noting
from characters.happenings import Loot, SheetTouched
from characters.item_kinds import as_chosen, choice_of, placed, stated, with_usual_stats
from characters.models import Character, Holder, Item
from characters.models.possessions import items_of
from characters.sheet_edits import move_coins, purse
from database.saving import Update, save
from rules import gear_phrases, money
from rules.errors import Refused
from rules.gear_names import Goods, comes_with, is_plain, recognise
from rules.ruleset import AnyRuleset
from rules.sheets import Gear, Ware

MOST_ITEMS = 500
MOST_OF_ONE_ITEM = 999_999
COLUMNS = ("name", "quantity", "notes")


def affordable_kit(character: Character) -> dict[str, int]:
    """The prices of as much of the usual kit as the character lacks and can pay for."""
    rules = character.campaign.rules
    wares, left = rules.wares(), money.value_of(purse(character), rules.coin_worth)
    carried, kit = {item.tag for item in character.items.all()}, {}
    for key in rules.kit(character.as_sheet()):
        if key not in carried and wares[key].price <= left:
            kit[key] = wares[key].price
            left -= kit[key]
    return kit


def _listed(write: Write, keys: Sequence[str]) -> list[Ware]:
    listed = write.campaign.rules.wares()
    if not keys or any(key not in listed for key in keys):
        raise Refused("That is not on the price list.")
    return [listed[key] for key in keys]


@player_change
def get_wares(write: Write, *, character_id: int, keys: Sequence[str], pay: bool = True) -> Event:
    character, rules, wares = controlled(write, character_id), write.campaign.rules, _listed(write, keys)
    price = sum(ware.price for ware in wares) if pay else 0
    held = money.value_of(purse(character), rules.coin_worth)
    if price > held:
        raise Refused(
            f"That takes {rules.price_text(price)}, and {character.name} has {rules.price_text(held)}."
        )
    left = money.pay(purse(character), price, rules.coin_worth, rules.main_coin)
    character.coins = {coin: count for coin, count in left.items() if count}
    character.save(update_fields=["coins"])
    with noting(character) as deltas:
        for ware in wares:
            stow(character, ware.gear, paid=[ware.price if pay else 0])
            for extra in ware.contents[1:]:
                stow(character, extra)
    names = "; ".join(ware.gear.name for ware in wares)
    if pay:
        paid = f"pays {rules.price_text(price)} for" if price else "gains"
        return tell(write, character, f"{paid}: {names}")
    found = Loot.of_goods(Goods(tuple(ware.gear for ware in wares)))
    return tell_undoable(write, character, f"gains: {names}", deltas, found)


def returnable(items: Sequence[Item], ware: Ware) -> Item | None:
    """The latest that came from the shop, and is still whole."""
    theirs = (item for item in reversed(items) if item.tag == ware.gear.tag and item.paid)
    return next((item for item in theirs if item.quantity >= ware.gear.quantity), None)


@player_change
def put_back(write: Write, *, character_id: int, key: str) -> Event:
    """For a slip of the thumb in the shop. The refund is what was paid, whatever the price is now."""
    character, rules, [ware] = controlled(write, character_id), write.campaign.rules, _listed(write, [key])
    item = returnable(list(character.items.all()), ware)
    if item is None:
        raise Refused(f"That is used up or gone, or did not come from the shop: {ware.gear.name}.")
    price = item.paid.pop()
    take_from(item, ware.gear.quantity)
    for extra in ware.contents[1:]:
        pile = character.items.filter(tag=extra.tag, quantity__gte=extra.quantity).last()
        if pile is None:
            raise Refused(f"Some of that is used up or gone: {extra.name}.")
        take_from(pile, extra.quantity)
    for coin, count in money.in_coins(price, rules.coin_worth, rules.main_coin).items():
        move_coins(character, coin, count)
    refunded = f", for {rules.price_text(price)}" if price else ""
    returned = () if price else (Loot(name=item.name, count=-ware.gear.quantity),)
    return tell(write, character, f"puts back{refunded}: {item.name}", loot=returned)


def take_from(item: Item, count: int = 1) -> None:
    item.quantity -= count
    if item.quantity > 0:
        item.save(update_fields=["quantity", "paid"])
    else:
        item.delete()


def stow(holder: Holder, gear: Gear, notes: str = "", paid: Sequence[int] = ()) -> None:
    """Supplies join their pile. Something to wear or hold goes into use, if nothing of its kind is."""
    gear = placed(gear, holder.campaign.rules)
    usable = bool(holder.campaign.rules.gear_kinds[gear.kind].in_use)
    alike = holder.items.filter(kind=gear.kind, tag=gear.tag, name=gear.name) if not usable else ()
    # More arrows join arrows that have a note, but an unknown potion is not one marked "Healing".
    same = (each for each in alike if notes == each.notes or not (notes or is_plain(gear)))
    pile = next((each for each in same if stated(each.as_gear()) == stated(gear)), None)
    if gear.quantity + (pile.quantity if pile else 0) > MOST_OF_ONE_ITEM:
        raise Refused(f"A pile holds at most {MOST_OF_ONE_ITEM:,}.")
    if pile:
        pile.quantity += gear.quantity
        pile.paid += paid
        pile.save()
        return
    if holder.items.count() >= MOST_ITEMS:
        raise Refused(f"A sheet holds at most {MOST_ITEMS} items.")
    wanted = usable and isinstance(holder, Character)
    equipped = wanted and not holder.items.filter(kind=gear.kind, equipped=True).exists()
    holder.items.create(**asdict(gear) | {"id": None, "equipped": equipped, "notes": notes, "paid": [*paid]})


def recognised_for(holder: Holder, written: str, quantity: int | None = None, kind: str = "") -> Goods:
    """Where the list sells several kinds of arrow, "Arrows" are those for the holder's bow."""
    rules = holder.campaign.rules
    wanted = rules.ammunition_for(item.as_gear() for item in holder.items.filter(kind="weapon"))
    return recognise(written, rules, quantity=quantity, kind=kind, wanted=wanted)


def receive(holder: Holder, goods: Goods, notes: str = "") -> None:
    """Whatever is new to the party, as `rules.gear_names` has recognised it."""
    for coin, count in goods.coins.items():
        move_coins(holder, coin, count)
    for gear in goods.gear:
        stow(holder, gear, notes)
        for extra in comes_with(gear, holder.campaign.rules):
            stow(holder, extra)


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


@player_change
def add_item(write: Write, *, character_id: int, gear: Gear, notes: str = "") -> Event:
    character = controlled(write, character_id)
    with noting(character) as deltas:
        what, loot = add_typed(character, gear, notes)
    return tell_undoable(write, character, what, deltas, loot)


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


@player_change
def edit_item(write: Write, *, character_id: int, item_id: int, edits: Edits) -> Event:
    character, item = _item(write, character_id, item_id)
    what, loot = apply_edits(item, edits)
    if what:
        return tell(write, character, what, loot=loot)
    return write.record(SheetTouched(character_id=character.pk))


@player_change
def equip(write: Write, *, character_id: int, item_id: int, equipped: bool) -> Event:
    character, item = _item(write, character_id, item_id)
    kind = write.campaign.rules.gear_kinds[item.kind]
    if not kind.in_use:
        raise Refused(f"{item.name} cannot be worn or wielded.")
    if equipped and kind.one_at_a_time:
        character.items.filter(kind=item.kind).update(equipped=False)
    item.equipped = equipped
    item.save()
    return write.record(SheetTouched(character_id=character.pk))


@player_change
def drop_item(write: Write, *, character_id: int, item_id: int) -> Event:
    character, item = _item(write, character_id, item_id)
    with noting(character) as deltas:
        item.delete()
    gone = Loot(name=item.name, count=-item.quantity)
    return tell_undoable(write, character, f"no longer has: {item.name}", deltas, (gone,))


@player_change
def use_one(write: Write, *, character_id: int, item_id: int) -> Event:
    character, item = _item(write, character_id, item_id)
    if not item.quantity:
        raise Refused(f"{character.name} has none left.")
    item.quantity -= 1
    item.save()
    return tell(write, character, f"uses one, and has left: {item.name} × {item.quantity:,}")


def use_up(character: Character, tag: str) -> None:
    if item := next((each for each in items_of(character.pk) if each.tag == tag and each.quantity), None):
        item.quantity -= 1
        save(Update(item, "quantity"))


def _item(write: Write, character_id: int, item_id: int) -> tuple[Character, Item]:
    character = controlled(write, character_id)
    return character, existing(character.items.all(), "item", pk=item_id)
