"""Taking a change back. Every step is relative, so whatever has happened since still stands."""

from collections import Counter
from collections.abc import Sequence
from uuid import UUID

from campaigns.events import readable_as
from campaigns.models import Campaign, Event
from campaigns.writes import Forbidden, Write, latest_on_card
from characters.access import controlled, on_behalf
from characters.deltas import Delta, ItemRow
from characters.happenings import SheetShifted, StashShifted
from characters.marks import set_mark
from characters.models import Character, Holder
from characters.piles import take_from
from characters.sheet_edits import move_coins, shift_hit_points_of
from characters.stash import stash_of
from rules.errors import Refused


class AlreadyUndone(Refused):
    pass


def undo_shift(write: Write, card: UUID) -> Event:
    if write.campaign.events.filter(card=card, kind=StashShifted.kind).exists():
        return _undo_in_stash(write, card)
    event, shifted = latest_on_card(write, SheetShifted, card)
    character = controlled(write, shifted.character_id)
    if shifted.undone:
        raise AlreadyUndone("That has been undone already.")
    if _slot_was_refilled(event, shifted):
        raise Refused(f"{character.name} has rested since, and had that spell back.")
    reverse(write.campaign, shifted.deltas)
    undone = shifted.model_copy(update={"undone": True, "deltas": (), "by": on_behalf(write, character)})
    return write.record(undone, owner_id=character.player_id, card=card, session=event.session)


def _undo_in_stash(write: Write, card: UUID) -> Event:
    event, shifted = latest_on_card(write, StashShifted, card)
    if not (write.member.is_gm or event.owner_id == write.member.pk):
        raise Forbidden("Only whoever made that change, or a GM, can undo it.")
    if shifted.undone:
        raise AlreadyUndone("That has been undone already.")
    reverse(write.campaign, shifted.deltas)
    undone = shifted.model_copy(update={"undone": True, "deltas": (), "by": write.member.name})
    return write.record(undone, owner_id=event.owner_id, card=card, session=event.session)


def _slot_was_refilled(event: Event, shifted: SheetShifted) -> bool:
    """Undoing such a casting would give back one that was made after the rest."""
    cast = {pk for delta in shifted.deltas for pk, by in delta.spells_spent.items() if by > 0}
    if not cast:
        return False
    later = Event.objects.filter(
        campaign=event.campaign_id,
        number__gt=event.number,
        kind=SheetShifted.kind,
        data__character_id=shifted.character_id,
    )
    standing = {each.card: shift for each, shift in readable_as(SheetShifted, later.order_by("number"))}
    deltas = (delta for each in standing.values() for delta in each.deltas)
    return any(delta.spells_spent.get(pk, 0) < 0 for delta in deltas for pk in cast)


def reverse(campaign: Campaign, deltas: Sequence[Delta]) -> None:
    for delta in reversed(deltas):
        if delta.character_id is None:
            _reverse_goods(stash_of(campaign), delta)
        # A deleted one may yet be brought back, and a purged one has nothing left to change.
        elif character := campaign.characters(manager="with_deleted").filter(pk=delta.character_id).first():
            _reverse_condition(character, delta)
            _reverse_goods(character, delta)


def _reverse_condition(character: Character, delta: Delta) -> None:
    shift_hit_points_of(character, -delta.hit_points)
    for key, by in delta.marks.items():
        value = max(0, character.marks.get(key, 0) - by)
        set_mark(character, key, min(value, 1) if key in character.campaign.rules.states() else value)
    for spell in character.spells.filter(pk__in=delta.spells_spent):
        spell.spent = min(max(0, spell.spent - delta.spells_spent[spell.pk]), spell.prepared)
        spell.save()


def _reverse_goods(holder: Holder, delta: Delta) -> None:
    for coin, by in delta.coins.items():
        move_coins(holder, coin, -by)
    for before, after in delta.items:
        _reverse_item(holder, before, after)


def _reverse_item(holder: Holder, before: ItemRow | None, after: ItemRow | None) -> None:
    row = before or after
    assert row, "A change has at least one side."
    gained = (after["quantity"] if after else 0) - (before["quantity"] if before else 0)
    item = holder.items.filter(pk=row["id"]).first()
    if item is None and gained > 0:
        # What is handed over and handed back is a new row.
        namesakes = holder.items.filter(name=row["name"], kind=row["kind"], quantity__gte=gained)
        item = next((each for each in namesakes if each.stats == row["stats"]), None)
    if gained > (item.quantity if item else 0):
        raise Refused(f"{holder.name} no longer has what that gave: {row['name']}. Get it back first.")
    if item is None:
        if gained < 0 or after is None:
            equipped = row["equipped"] and not holder.items.filter(kind=row["kind"], equipped=True).exists()
            holder.items.create(**{**row, "id": None, "quantity": -gained, "equipped": equipped})
        return
    if before and after:
        for stat, was in before["stats"].items():
            if (
                isinstance(was, int)
                and was != after["stats"].get(stat, was)
                and item.stats.get(stat) is not None
            ):
                item.stats[stat] = _within_bounds(holder, stat, item.stats[stat] + was - after["stats"][stat])
        if before["equipped"] > after["equipped"]:
            item.equipped = (
                not holder.items.filter(kind=item.kind, equipped=True).exclude(pk=item.pk).exists()
            )
        lots = Counter(after.get("paid", [])) - Counter(before.get("paid", []))
        item.paid = list((Counter(item.paid) - lots).elements())
        item.save()
    if gained:
        take_from(item, gained)


def _within_bounds(holder: Holder, stat: str, value: int) -> int:
    bounds = holder.campaign.rules.gear_stats.bounds(stat)
    return min(max(value, bounds["ge"]), bounds["le"])
