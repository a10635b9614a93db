"""A night or a day of rest, which heals characters and ends the party's weariness."""

from campaigns.models import Event
from campaigns.writes import Write, gm_change, player_change
from characters import wounds
from characters.access import adventuring
from characters.models import Status
from play.scene.clock import end_weariness
from rules.errors import Refused


@player_change
def rest(write: Write, *, character_id: int, kind: str) -> Event:
    event = wounds.rest(write, adventuring(write, character_id), kind)
    end_weariness(write, [event])  # Nobody marches on while one of the party sleeps.
    return event


@gm_change
def rest_party(write: Write, *, kind: str) -> Event:
    party = write.campaign.characters.filter(status=Status.ACTIVE)
    events = [wounds.rest(write, each, kind) for each in party]
    if not events:
        raise Refused("There is nobody to rest.")
    end_weariness(write, events)
    return events[0]
