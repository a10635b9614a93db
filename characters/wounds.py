"""Damage, healing and rest."""

from campaigns.models import Event
from campaigns.writes import Write, player_change
from characters.access import controlled, tell_undoable
from characters.deltas import noting
from characters.models import Character
from characters.sheet_edits import hit_points_now, shift_hit_points_of
from rules.errors import Refused


@player_change
def shift_hit_points(write: Write, *, character_id: int, by: int) -> Event:
    """Relative, so that two blows both land."""
    character = controlled(write, character_id)
    if by > 0 and character.hit_points == character.max_hit_points:
        raise Refused(f"{character.name} is unhurt already.")
    return wound(write, character, by)


def wound(write: Write, character: Character, by: int) -> Event:
    with noting(character) as deltas:
        shift = shift_hit_points_of(character, by)
    verb = f"heals {shift}" if by > 0 else f"takes {-shift} damage"
    return tell_undoable(write, character, f"{verb}, and is at {hit_points_now(character)}", deltas)


def rest(write: Write, character: Character, kind: str) -> Event:
    rule = write.campaign.rules.tables.rests.get(kind)
    if rule is None:
        raise Refused("These rules have no such rest.")
    with noting(character) as deltas:
        healed = shift_hit_points_of(
            character, rule.heals + (write.dice.roll(rule.die).face if rule.die else 0)
        )
        regained = character.spells.filter(spent__gt=0).update(spent=0)
    parts = [f"has {rule.label.lower()}"]
    parts += [f"heals {healed}, to {hit_points_now(character)}"] * bool(healed)
    parts += ["has their spells back"] * bool(regained)
    return tell_undoable(write, character, "; ".join(parts), deltas)
