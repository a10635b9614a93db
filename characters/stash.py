"""Passing items and coins between characters, and the party's common stash."""

from collections.abc import Sequence
from dataclasses import replace

from campaigns.edits import Edits
from campaigns.models import Campaign, Event
from campaigns.writes import Write, existing, player_change
from characters.access import controlled, on_behalf
from characters.deltas import Delta, noting
from characters.happenings import GoodsMoved, Loot, StashShifted
from characters.item_entry import add_typed, apply_edits
from characters.models import Character, Holder, Stash, Status
from characters.piles import stow, take_from
from characters.sheet_edits import move_coins, purse
from rules.errors import Refused
from rules.sheets import Gear

STASH = 0
"""Stands where a character's id would."""


def stash_of(campaign: Campaign) -> Stash:
    stash, _ = Stash.objects.get_or_create(campaign=campaign)
    stash.campaign = campaign
    return stash


def _parties(write: Write, giver_id: int, receiver_id: int) -> tuple[Holder, Holder]:
    """Anyone who plays may take from the stash, and give to anyone."""
    if giver_id == receiver_id:
        raise Refused("They have it already.", field="to")
    party = write.campaign.characters.filter(status=Status.ACTIVE)
    return (
        stash_of(write.campaign) if giver_id == STASH else controlled(write, giver_id),
        stash_of(write.campaign) if receiver_id == STASH else existing(party, "character", pk=receiver_id),
    )


def _tell(write: Write, subject: Holder, what: str, *others: Holder, loot: tuple[Loot, ...] = ()) -> Event:
    by = on_behalf(write, subject) if isinstance(subject, Character) else write.member.name
    ids = tuple(each.pk for each in (subject, *others) if isinstance(each, Character))
    return write.record(GoodsMoved(name=subject.name, what=what, by=by, character_ids=ids, loot=loot))


def _tell_undoable(write: Write, what: str, deltas: Sequence[Delta], loot: tuple[Loot, ...]) -> Event:
    """Whoever made the change can undo it, and so can a GM."""
    told = StashShifted(
        name=Stash.name, what=what, by=write.member.name, character_ids=(), deltas=tuple(deltas), loot=loot
    )
    return write.record(told, owner_id=write.member.pk)


def _tell_of_gift(write: Write, giver: Holder, receiver: Holder, goods: str) -> Event:
    if isinstance(giver, Stash):
        return _tell(write, receiver, f"takes from the stash: {goods}")
    deed = "puts in the stash" if isinstance(receiver, Stash) else f"gives {receiver}"
    return _tell(write, giver, f"{deed}: {goods}", receiver)


@player_change
def give_item(write: Write, *, character_id: int, item_id: int, to: int, count: int) -> Event:
    giver, receiver = _parties(write, character_id, to)
    item = existing(giver.items.all(), "item", pk=item_id)
    if not 0 < count <= item.quantity:
        raise Refused(f"{giver.name} has {item.quantity:,}.", field="count")
    stow(receiver, replace(item.as_gear(), quantity=count), item.notes)
    take_from(item, count)
    return _tell_of_gift(write, giver, receiver, str(Loot(name=item.name, count=count)))


@player_change
def give_coins(write: Write, *, character_id: int, to: int, coin: str, amount: int) -> Event:
    giver, receiver = _parties(write, character_id, to)
    if amount < 1:
        raise Refused("Give at least 1.", field="amount")
    move_coins(giver, coin, -amount)
    move_coins(receiver, coin, amount)
    return _tell_of_gift(write, giver, receiver, f"{amount:,} {coin}")


@player_change
def add_to_stash(write: Write, *, gear: Gear, notes: str = "") -> Event:
    stash = stash_of(write.campaign)
    with noting(stash) as deltas:
        what, loot = add_typed(stash, gear, notes)
    return _tell_undoable(write, what, deltas, loot)


@player_change
def edit_in_stash(write: Write, *, item_id: int, edits: Edits) -> Event:
    stash = stash_of(write.campaign)
    item = existing(stash.items.all(), "item", pk=item_id)
    what, loot = apply_edits(item, edits)
    return _tell(write, stash, what or f"has a change to: {item}", loot=loot)


@player_change
def discard_from_stash(write: Write, *, item_id: int) -> Event:
    stash = stash_of(write.campaign)
    item = existing(stash.items.all(), "item", pk=item_id)
    with noting(stash) as deltas:
        item.delete()
    what = f"no longer has: {Loot(name=item.name, count=item.quantity)}"
    return _tell_undoable(write, what, deltas, (Loot(name=item.name, count=-item.quantity),))


@player_change
def shift_stash_coins(write: Write, *, coin: str, by: int) -> Event:
    stash = stash_of(write.campaign)
    with noting(stash) as deltas:
        move_coins(stash, coin, by)
    what = f"{'gains' if by > 0 else 'spends'} {abs(by):,} {coin}"
    return _tell_undoable(write, what, deltas, Loot.of_coins(coin, by))


@player_change
def share_out(write: Write) -> Event:
    """Equally among the party, retainers aside. What does not divide stays."""
    stash = stash_of(write.campaign)
    party = list(write.campaign.characters.filter(status=Status.ACTIVE, is_retainer=False))
    shares = {coin: count // len(party) for coin, count in purse(stash).items() if 0 < len(party) <= count}
    if not shares:
        raise Refused("There is not enough to go round.")
    for coin, share in shares.items():
        move_coins(stash, coin, -share * len(party))
        for character in party:
            move_coins(character, coin, share)
    each = ", ".join(f"{share:,} {coin}" for coin, share in shares.items())
    return _tell(write, stash, f"is shared out: {each} each, to {', '.join(map(str, party))}", *party)
