"""Things that people do in several of these tests."""

from campaigns import seating
from campaigns.edits import Edits
from campaigns.models import SeatLink
from play.rolls import actions as rolls
from play.rolls.prepare import Ruling


def opened(person, route, *args):
    """What an editor would send if it were opened now and saved untouched."""
    form = person.get(route, *args).context["form"]
    return {field.name: "" if field.value() is None else field.value() for field in form}


def edit_seat(by, whose, **typed):
    pk = whose.member.pk
    return by.post("edit_member", pk, data=opened(by, "edit_member", pk) | typed)


def seat_link(table, person):
    table.gm.post("issue_seat_links", person.member.pk)
    return SeatLink.objects.get(member=person.member).get_absolute_url()


def rename_campaign(table, name):
    table.campaign.refresh_from_db()
    return seating.rename_campaign(table.gm.actor, edits=Edits.over(vars(table.campaign), name=name))


def roll_for_thief(table, visibility):
    ruling = Ruling(visibility=visibility)
    return rolls.make_roll(table.gm.actor, character_id=table.thief.pk, action_id="hear_noise", ruling=ruling)
