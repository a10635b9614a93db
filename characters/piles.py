"""Putting things among a character’s or the stash’s items, and taking them out."""

from collections.abc import Sequence
from dataclasses import asdict

from characters.item_kinds import placed, stated
from characters.models import Character, Holder, Item
from characters.models.possessions import items_of
from characters.sheet_edits import move_coins
from database.saving import Update, save
from rules.errors import Refused
from rules.gear_names import Goods, comes_with, is_plain, recognise
from rules.sheets import Gear

MOST_ITEMS = 500
MOST_OF_ONE_ITEM = 999_999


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


def use_up(character: Character, tag: str) -> None:
    if item := next((each for each in items_of(character.pk) if each.tag == tag and each.quantity), None):
        item.quantity -= 1
        save(Update(item, "quantity"))
