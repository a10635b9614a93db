"""Gaining and losing levels, and spending the skill points that some bring."""

from dataclasses import replace
from typing import Any

from django.db.models import Max
from django.db.models.functions import Coalesce

from campaigns.models import Event
from campaigns.writes import Write, gm_change, player_change
from characters.access import controlled, tell
from characters.happenings import LevelGain, LevelGained
from characters.ledger import Kind, classic_xp_lacking, fit_to_level, post, standing, worth_of
from characters.models import Character, LedgerEntry
from rules.dice import Dice
from rules.errors import Refused
from rules.results import Check
from rules.sheets import Change, HitPoints


def gain_level(
    character: Character, dice: Dice, *, hit_points: int | None = None, **columns: Any
) -> tuple[LedgerEntry, LevelGain]:
    """Hit points are rolled unless given. A level that was undone comes back with those that it had."""
    rules, before = character.campaign.rules, character.as_sheet()
    if character.level >= rules.top_level(before):
        raise Refused(f"{character.name} is at the top level already.")
    after = replace(before, level=before.level + 1)
    reached = character.ledger.filter(kind=Kind.LEVEL, levels=1, level_after=after.level)
    earlier = reached.order_by(Coalesce("reversal", "pk")).last()  # The last to be gained or undone.
    if earlier and earlier.is_undone:
        hit_points = earlier.hit_points if hit_points is None else hit_points
        # What the undo did not take is not given a second time, unless they have healed since.
        character.hit_points -= min(earlier.reversal.spared, hit_points, before.missing_hit_points)
    gained = (
        rules.hit_points_for_level(after, dice) if hit_points is None else HitPoints(hit_points, Check(()))
    )
    entry = post(character, Kind.LEVEL, levels=1, hit_points=gained.amount, **columns)
    improvements = list(rules.improvements(before, after))
    if entry.skill_points:
        held = character.skill_points
        improvements.append(Change("Skill points", str(held - entry.skill_points), str(held)))
    return entry, LevelGain(
        level=after.level, hit_points=gained.amount, hit_die=gained.check, improvements=tuple(improvements)
    )


@gm_change
def grant_level(
    write: Write, *, character_id: int, reason: str, hit_points: int | None = None, skill_points: int = 0
) -> Event:
    character = controlled(write, character_id)
    points = classic_xp_lacking(character, character.level + 1)
    _, gain = gain_level(
        character, write.dice, hit_points=hit_points, skill_points=skill_points, points=points, reason=reason
    )
    how = "is granted a level"
    return write.record(
        LevelGained(character_id=character.pk, name=character.name, how=how, reason=reason, gain=gain)
    )


@player_change
def take_level(write: Write, *, character_id: int, level: int) -> Event:
    """The level that classic XP has earned. It is named, so that a second tap cannot take another."""
    character = controlled(write, character_id)
    if not character.level_is_due or level != character.level + 1:
        raise Refused(
            f"{character.name} is level {character.level}, with {character.xp} XP. No level {level} is due."
        )
    _, gain = gain_level(character, write.dice, needs_points=character.xp_for_next_level)
    how, reason = "has earned a level", f"{character.xp} XP."
    return write.record(
        LevelGained(character_id=character.pk, name=character.name, how=how, reason=reason, gain=gain)
    )


@gm_change
def drain_level(write: Write, *, character_id: int, reason: str) -> Event:
    """Takes the hit points that the level gave, or rolls them if it was never gained in play."""
    character, rules = controlled(write, character_id), write.campaign.rules
    if character.level == 1:
        raise Refused(f"{character.name} has no level to lose.")
    if character.level_is_due:
        # The XP that goes would take that level too.
        raise Refused(f"{character.name} has earned level {character.level + 1}. Take it first.")
    sheet = character.as_sheet()
    if gained := standing(character).filter(levels=1, level_after=character.level).last():
        lost = gained.hit_points
    elif rules.tables.advancement == "granted":
        lost = 0
    else:
        lost = rules.hit_points_for_level(sheet, write.dice).amount
    # Classic XP goes too, or the level would be offered again at once.
    floor = rules.xp_for_level(sheet, character.level - 1) if rules.tables.advancement == "classic" else None
    points = 0 if floor is None else min(0, floor - character.xp_points)
    entry = post(character, Kind.LEVEL, levels=-1, hit_points=-lost, points=points, reason=reason)
    return tell(
        write, character, f"drops to level {character.level}, and loses {-entry.hit_points} hp: {reason}"
    )


def open_classic_account(character: Character) -> None:
    """Someone who starts above level 1, or whose campaign turns to classic XP, has their level's worth."""
    needed = character.xp_for_next_level
    if needed is not None and character.xp_points >= needed and _drained_since_classic_xp(character):
        fit_to_level(character, worth_of(character, character.level) - character.xp_points)
    else:
        fit_to_level(character, classic_xp_lacking(character, character.level))


def _drained_since_classic_xp(character: Character) -> bool:
    last_gain = standing(character).filter(points__gt=0).aggregate(pk=Max("pk", default=0))["pk"]
    return standing(character).filter(levels=-1, in_points=False, pk__gt=last_gain).exists()


@gm_change
def give_skill_points(write: Write, *, character_id: int, amount: int, reason: str) -> Event:
    character = controlled(write, character_id)
    post(character, Kind.ADJUSTMENT, skill_points=amount, reason=reason)
    return tell(
        write, character, f"{'gains' if amount > 0 else 'loses'} {abs(amount)} skill points: {reason}"
    )


@player_change
def train(write: Write, *, character_id: int, trait: str, amount: int) -> Event:
    character, rules = controlled(write, character_id), write.campaign.rules
    if trait not in rules.trainable or amount < 1:
        raise Refused("Skill points cannot be spent on that.", field="trait")
    name, now = rules.traits.declared()[trait].title, character.traits[trait]
    if now + amount > (most := rules.traits.bounds(trait)["le"]):
        raise Refused(f"{name} is {now}, and goes no higher than {most}.", field="amount")
    reason = f"{name} from {now} to {now + amount}"
    post(character, Kind.TRAINING, skill_points=-amount, trait=trait, reason=reason)
    return tell(write, character, f"raises {reason}")
