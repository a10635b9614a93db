"""What a player can do with a sheet’s gear, and in the shop."""

from collections.abc import Sequence

from campaigns.edits import Edits
from campaigns.models import Event
from campaigns.writes import Write, existing, player_change
from characters.access import controlled, tell, tell_undoable
from characters.deltas import noting
from characters.happenings import Loot, SheetTouched
from characters.item_entry import add_typed, apply_edits
from characters.models import Character, Item
from characters.piles import stow, take_from
from characters.sheet_edits import move_coins, purse
from rules import money
from rules.errors import Refused
from rules.gear_names import Goods
from rules.sheets import Gear, Ware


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


@player_change
def add_item(write: Write, *, character_id: int, gear: Gear, notes: str = "") -> Event:
    character = controlled(write, character_id)
    with noting(character) as deltas:
        what, loot = add_typed(character, gear, notes)
    return tell_undoable(write, character, what, deltas, loot)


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


def _item(write: Write, character_id: int, item_id: int) -> tuple[Character, Item]:
    character = controlled(write, character_id)
    return character, existing(character.items.all(), "item", pk=item_id)
