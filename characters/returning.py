"""Giving characters back to a player who left, or was removed, and has joined again."""

from campaigns.fields import same_name
from campaigns.models import Campaign, Event, Member, Role
from campaigns.writes import Write, gm_change
from characters.access import tell
from characters.models import Character
from rules.errors import Refused


def left_behind(campaign: Campaign) -> dict[Member, list[Character]]:
    """By the seat that seems to be their old player's. Anyone can type a name, so a GM decides."""
    characters = campaign.characters.filter(player__removed_at__isnull=False).select_related("player")
    seats = campaign.members.seated().exclude(role=Role.SPECTATOR)
    found: dict[Member, list[Character]] = {}
    for character in characters:
        former = character.player
        assert former
        same_account = (seat for seat in seats if seat.user_id and seat.user_id == former.user_id)
        namesakes = (seat for seat in seats if same_name(seat.name) == same_name(former.name))
        if seat := next(same_account, None) or next(namesakes, None):
            found.setdefault(seat, []).append(character)
    return found


@gm_change
def give_back(write: Write, *, member_id: int) -> Event:
    for seat, characters in left_behind(write.campaign).items():
        if seat.pk == member_id:
            Character.objects.filter(pk__in=[each.pk for each in characters]).update(player=seat)
            told = [tell(write, each, f"is played by {seat} again", roster=True) for each in characters]
            return told[0]
    raise Refused("There is no character to give back to that seat.")
