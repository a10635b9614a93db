"""What the GM does with a roll after the dice have fallen."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from campaigns.models import Event
from campaigns.writes import Write, gm_change
from play.models import Roll
from play.rolls import consequences
from play.rolls.actions import release, stored_roll, tell
from play.rolls.prepare import Circumstances, Ruling, aim, require_source
from play.rolls.resolution import is_amendable, resolve
from play.scene.requests import ask_again
from rules.errors import Refused
from rules.facts import Source
from rules.tables import Visibility

MOST_SECRET_FIRST = (Visibility.UNSEEN, Visibility.BLIND, Visibility.VEILED, Visibility.OPEN)


@gm_change
def amend_roll(write: Write, *, roll_id: UUID, facts: Mapping[str, Any], ruling: Ruling) -> Event:
    """Resolve the same faces again, under other facts."""
    roll = stored_roll(write, roll_id)
    if not is_amendable(roll):
        raise Refused("The table has the outcome of that roll, so it stands.")
    require_source(roll.declared, facts, Source.PLAYER)
    require_source(roll.declared, ruling.facts, Source.GM)
    was_seen, was_released, earlier = roll.visibility, roll.released, roll.result
    _change_circumstances(roll, facts)
    if ruling.facts:
        roll.secrets = (roll.secrets or {}) | dict(ruling.facts)
    roll.hidden_modifier, roll.hidden_reason = ruling.modifier, ruling.reason
    resolve(roll, write.dice)
    if ruling.visibility:
        _widen(roll, ruling.visibility)
    if was_released:
        consequences.revise(roll, earlier)
        return tell(write, roll, "amended")
    if roll.visibility == Visibility.OPEN:
        _release_once_chosen(roll)
        return tell(write, roll, "released")
    if roll.visibility != was_seen:
        consequences.pay_up_front(roll)
        return tell(write, roll, "rolled")
    return tell(write, roll, "amended", gm_only=True)


def _change_circumstances(roll: Roll, facts: Mapping[str, Any]) -> None:
    """A circumstance can bring a fact of the sheet with it, as a lock's size does the picks that fit."""
    action = roll.declared
    chosen = {key: roll.facts[key] for key in action.facts.keys_from(Source.PLAYER)}
    if chosen | dict(facts) != chosen:
        sheet = roll.character.as_sheet(roll.character.items.all())
        old, new = action.facts_for(sheet, chosen), action.facts_for(sheet, chosen | dict(facts))
        roll.facts |= {key: value for key, value in new.items() if value != old[key]}


@gm_change
def name_foe(write: Write, *, roll_id: UUID, foe: Circumstances) -> Event:
    """For an attack that named nobody. If it could be amended, its dice are read again against this foe."""
    roll = stored_roll(write, roll_id)
    if not roll.lacks_a_foe:
        raise Refused("That roll has its foe already.")
    stands, facts, secrets, earlier = not is_amendable(roll), dict(roll.facts), roll.secrets, roll.result
    aim(roll, foe)
    if stands:
        roll.facts, roll.secrets = facts, secrets
    else:
        resolve(roll, write.dice)
    if roll.released:
        consequences.revise(roll, earlier)
    return tell(write, roll, "amended", gm_only=not roll.released)


@gm_change
def release_roll(write: Write, *, roll_id: UUID) -> Event:
    """Tell the table the outcome, which then takes effect."""
    roll = stored_roll(write, roll_id)
    if roll.released:
        raise Refused("The table has that outcome already.")
    if roll.visibility == Visibility.UNSEEN:
        roll.visibility = Visibility.BLIND
    _release_once_chosen(roll)
    return tell(write, roll, "released")


@gm_change
def reveal_roll(write: Write, *, roll_id: UUID) -> Event:
    """Show the table all of it: the dice, the outcome and the GM's facts."""
    return reveal(write, stored_roll(write, roll_id))


def reveal(write: Write, roll: Roll) -> Event:
    if roll.revealed:
        raise Refused("That roll has been revealed already.")
    roll.visibility, roll.revealed = Visibility.OPEN, True
    _release_once_chosen(roll)
    return tell(write, roll, "revealed")


@gm_change
def land_blow(write: Write, *, roll_id: UUID) -> Event:
    roll = stored_roll(write, roll_id)
    blow = roll.result.blow
    if not (roll.released and blow) or roll.acted_on:
        raise Refused("That roll has no blow left to land.")
    if not roll.has_someone_to_strike:
        raise Refused("That roll has no foe to land on.")
    roll.acted_on = True
    consequences.land(blow, roll)
    return tell(write, roll, "acted_on")


@gm_change
def void_roll(write: Write, *, roll_id: UUID) -> Event:
    """It stays in the feed, struck through, for whoever could see it. All that it changed is changed back."""
    return _void(write, roll_id)


def _void(write: Write, roll_id: UUID) -> Event:
    made = stored_roll(write, roll_id)
    follow_ups = Roll.objects.filter(number__gt=made.number, earned_by=made, voided=False)
    for later_id in follow_ups.values_list("pk", flat=True):
        _void(write, later_id)
    roll = stored_roll(write, roll_id)  # Afresh, since voiding a follow-up changes it.
    consequences.take_back(roll)
    roll.voided = True
    event = tell(write, roll, "voided")
    if roll.earned_by and not roll.earned_by.voided:
        earlier = stored_roll(write, roll.earned_by.pk)
        earlier.acted_on = False
        tell(write, earlier, "acted_on")
    ask_again(write, roll)
    return event


def _release_once_chosen(roll: Roll) -> None:
    if roll.awaits_choice and roll.takes_goods:
        raise Refused(f"{roll.character} has not chosen what to take. You can choose for them.")
    release(roll)


def _widen(roll: Roll, visibility: Visibility) -> None:
    if MOST_SECRET_FIRST.index(visibility) < MOST_SECRET_FIRST.index(Visibility(roll.visibility)):
        raise Refused("What the table has seen cannot be hidden again.", field="visibility")
    roll.visibility = visibility
