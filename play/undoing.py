"""The Undo on a card, with all that follows from it beyond the sheet or the monster."""

from uuid import UUID

from campaigns.models import Event
from campaigns.writes import Write, gm_change, player_change
from characters.undoing import undo_shift
from play.chat.free_rolls import forget_wound
from play.scene.clock import forget_light, forget_rest
from play.scene.targets import undo_wound_of_target


@player_change
def undo(write: Write, *, card: UUID) -> Event:
    event = undo_shift(write, card)
    forget_light(write, card)
    forget_rest(write, card)
    forget_wound(write, card)
    return event


@gm_change
def undo_wound(write: Write, *, card: UUID) -> Event:
    """Of a monster."""
    event = undo_wound_of_target(write, card)
    forget_wound(write, card)
    return event
