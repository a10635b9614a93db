"""XP, levels and skill points. They change only through `post`, so a sheet always agrees with its ledger."""

from typing import Any

from django.db.models import QuerySet, Sum
from django.dispatch import Signal

from campaigns.models import Event
from campaigns.writes import Write, existing, gm_change
from characters.access import controlled, tell
from characters.models import Character, LedgerEntry
from characters.sheet_edits import hit_points_now
from rules.errors import Refused

Kind = LedgerEntry.Kind
MOST_XP = 100_000_000
BALANCES = {"quarters": "xp_quarters", "points": "xp_points", "skill_points": "skill_points"}

_FOR_LEVEL = "For being level"
"""How the reason begins, where classic XP is moved to fit a level that was reached without it."""

corrected = Signal()
"""Sent with the `write` and the `entry` when a GM corrects a ledger, so that what rests on it can follow."""


def post(character: Character, kind: Kind, **columns: Any) -> LedgerEntry:
    entry = LedgerEntry(character=character, kind=kind, **columns)
    if entry.points or entry.quarters:
        entry.in_points = bool(entry.points)
    else:
        entry.in_points = (entry.reverses or character).counts_points
    for column, balance in BALANCES.items():
        after = getattr(character, balance) + getattr(entry, column)
        if not 0 <= after <= MOST_XP:
            held = (
                f"{character.skill_points} skill points" if column == "skill_points" else f"{character.xp} XP"
            )
            limit = "" if after < 0 else f", and the most is {MOST_XP:,}"
            raise Refused(f"{character.name} has {held} banked{limit}.", field="amount")
        setattr(character, balance, after)
    if entry.trait:
        raised = {entry.trait: character.traits[entry.trait] - entry.skill_points}
        character.traits = character.campaign.rules.traits.read(character.traits | raised).model_dump()
    entry.hit_points = max(entry.hit_points, 1 - character.max_hit_points)
    if entry.reverses:
        can_lose = max(0, character.hit_points - 1)
        entry.spared = max(0, -entry.hit_points - can_lose)
    character.level += entry.levels
    character.max_hit_points += entry.hit_points
    character.hit_points += entry.hit_points + entry.spared
    character.save()
    entry.xp_after = character.xp_points if entry.in_points else character.xp_quarters
    entry.level_after = character.level
    entry.save()
    return entry


def in_own_unit(character: Character, amount: int) -> dict[str, int]:
    """The column for an amount of XP, as this campaign counts it."""
    return {"points" if character.counts_points else "quarters": amount}


@gm_change
def adjust_xp(write: Write, *, character_id: int, amount: int, reason: str) -> Event:
    character = controlled(write, character_id)
    entry = post(character, Kind.ADJUSTMENT, reason=reason, **in_own_unit(character, amount))
    verb = "gains" if amount > 0 else "loses"
    event = tell(write, character, f"{verb} {entry.xp.lstrip('−')} XP: {reason}")
    corrected.send(LedgerEntry, write=write, entry=entry)
    return event


def standing(character: Character) -> QuerySet[LedgerEntry]:
    return character.ledger.exclude(kind=Kind.REVERSAL).filter(reversal=None).order_by("id")


def fit_to_level(character: Character, points: int) -> None:
    if points:
        post(character, Kind.ADJUSTMENT, points=points, reason=f"{_FOR_LEVEL} {character.level}")


def worth_of(character: Character, level: int) -> int:
    """In classic XP. 0 where there is no such level."""
    return character.campaign.rules.xp_for_level(character.as_sheet(), level) or 0


def classic_xp_lacking(character: Character, level: int) -> int:
    if character.campaign.rules.tables.advancement != "classic":
        return 0
    return max(0, worth_of(character, level) - character.xp_points)


@gm_change
def undo_entry(write: Write, *, character_id: int, entry_id: int) -> Event:
    character = controlled(write, character_id)
    entry = existing(character.ledger.exclude(kind=Kind.REVERSAL), "entry", pk=entry_id)
    if entry.is_undone:
        raise Refused("That has been undone already.")
    if blockers := _resting_on(entry, character):
        raise Refused(
            f"{_why_it_stands(entry, blockers[-1])} First undo: {'; then '.join(map(str, blockers))}."
        )
    before = _figures(character)
    opposite = {column: -getattr(entry, column) for column in (*BALANCES, "levels", "hit_points")}
    reversal = post(
        character, Kind.REVERSAL, trait=entry.trait, session=entry.session, reverses=entry, **opposite
    )
    if entry.levels and not entry.in_points:
        _unwind_classic_xp(character, entry)
    changes = [
        f"{now} (was {was})" for was, now in zip(before, _figures(character), strict=True) if was != now
    ]
    effect = f". Now {', '.join(changes)}" if changes else ""
    event = tell(write, character, f"has an entry undone: {entry}{effect}")
    corrected.send(LedgerEntry, write=write, entry=reversal)
    return event


def _figures(character: Character) -> list[str]:
    return [
        f"level {character.level}",
        hit_points_now(character),
        f"{character.xp} XP",
        f"{character.skill_points} skill points",
    ]


def _why_it_stands(entry: LedgerEntry, first_blocker: LedgerEntry) -> str:
    if entry.levels and first_blocker.levels:
        return "A later level rests on that one."
    if first_blocker.needs_points:
        return "A level rests on that XP."
    return "Those skill points have been spent." if entry.skill_points else "That XP has been spent."


def _resting_on(entry: LedgerEntry, character: Character) -> list[LedgerEntry]:
    """What has to be undone before this entry can be, newest first."""
    later = list(standing(character).filter(pk__gt=entry.pk).select_related("session"))
    # Replay what followed as if it had never been. Later awards do not make up for XP that was spent
    # before they came, and a level that has to go takes every later level with it.
    held = {
        column: getattr(character, balance) - sum(getattr(each, column) for each in (entry, *later))
        for column, balance in BALANCES.items()
    }
    blockers: list[LedgerEntry] = []
    for each in later:
        after = {column: amount + getattr(each, column) for column, amount in held.items()}
        unfounded = each.levels and any(earlier.levels for earlier in (entry, *blockers))
        if unfounded or min(after.values()) < 0 or after["points"] < each.needs_points:
            blockers.insert(0, each)
        else:
            held = after
    return blockers


def _unwind_classic_xp(character: Character, undone: LedgerEntry) -> None:
    """A level that was gained or lost without classic XP is undone, and so is what was moved to fit it."""
    since = standing(character).filter(kind=Kind.ADJUSTMENT, reason__startswith=_FOR_LEVEL, pk__gt=undone.pk)
    moved = since.aggregate(points=Sum("points", default=0))["points"]
    floor, ceiling = worth_of(character, character.level), worth_of(character, character.level + 1)
    if undone.levels > 0:
        fit_to_level(character, -max(0, min(moved, ceiling - floor, character.xp_points - floor)))
    elif moved < 0 and not 0 < ceiling <= character.xp_points - moved:
        fit_to_level(character, -moved)
    fit_to_level(character, classic_xp_lacking(character, character.level))
