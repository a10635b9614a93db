"""What a theft takes. The GM lists it, and a pickpocket then chooses without learning the throw."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from campaigns.models import Event
from campaigns.writes import Write, gm_change, player_change
from characters.access import controlled
from play.rolls.actions import stored_roll, tell
from play.rolls.consequences import take_haul
from play.rolls.resolution import can_list_goods, resolve
from rules.errors import Refused


@gm_change
def list_goods(write: Write, *, roll_id: UUID, goods: Sequence[dict[str, Any]]) -> Event:
    roll = stored_roll(write, roll_id)
    if not can_list_goods(roll):
        raise Refused("That roll has nothing to take, or it is too late to say what.")
    roll.goods = list(goods)
    if roll.released:
        roll.chosen = list(range(len(goods)))
        take_haul(roll)
        return tell(write, roll, "amended")
    return tell(write, roll, "felt" if roll.awaits_choice else "amended", gm_only=not roll.awaits_choice)


@player_change
def choose_goods(write: Write, *, roll_id: UUID, names: Sequence[str]) -> Event:
    """By name, so that a list which the GM has changed meanwhile cannot swap one thing for another."""
    roll = stored_roll(write, roll_id)
    controlled(write, roll.character_id)
    if not roll.awaits_choice:
        raise Refused("That choice has been made.")
    roll.chosen = [index for index, good in enumerate(roll.goods) if good["name"] in names]
    if len(roll.chosen) != len(set(names)):
        raise Refused("The GM has changed what is there. Close this, and choose again.")
    roll.facts["weight"] = sum(roll.goods[index]["weight"] for index in roll.chosen)
    roll.facts["takes_nothing"] = not roll.chosen
    resolve(roll, write.dice)
    return tell(write, roll, "chosen")
