"""Campaigns that differ only in how much history lies behind the same two nights."""

from datetime import timedelta
from uuid import uuid4

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from campaigns import seating
from campaigns.models import Campaign, Event, Member, Role
from chronicle import index
from chronicle.digests import STRETCH, digest
from chronicle.models import Bookmark, Step, Tally
from chronicle.writings import index_writings
from play.chat import actions as talk
from tools.benchmarks.copying import Career, Copy
from tools.benchmarks.nights import Party, by, seeded_dice
from tools.benchmarks.sizes import Size

PLAYERS = ("Paul", "Olga", "Ines", "Tom", "Yusuf")
RARE_WORD = "xebec"
"""Said once, before the first session."""


def generate(size: Size) -> Member:
    """Gives the GM's seat. A session is open, with a party that has played one night before it."""
    user = User.objects.create(name="Greta", username=f"greta-{size.careers}")
    gm = seating.found_campaign(user=user, name="The Keep", ruleset="bx")
    for name in PLAYERS:
        seating.join(invite=gm.campaign.invites.get(role=Role.PLAYER), name=name, user=None)
    talk.say(by(gm), line=f"You come ashore from a {RARE_WORD}.")
    if size.careers:
        _age(gm, size)
    with seeded_dice(2):
        party, today = Party(gm, seed=2), timezone.localdate()
        party.play(today - timedelta(weeks=1), _fresh(gm).last_event_number + size.events)
        party.close()
        party.play(today, _fresh(gm).last_event_number + size.events // 2)
    index.catch_up(_fresh(gm))
    return gm


def _fresh(gm: Member) -> Campaign:
    gm.campaign.refresh_from_db()
    return gm.campaign


def _age(gm: Member, size: Size) -> None:
    before, begun = _fresh(gm).last_event_number, timezone.now()
    index.catch_up(gm.campaign)
    with transaction.atomic(), seeded_dice(1):
        party = Party(gm, seed=1)
        for night in range(1, size.nights + 1):
            party.play(begun.date(), before + night * size.events)
            party.close()
        party.disband()
        index.catch_up(_fresh(gm))
        career, tallies = Career(gm.campaign_id, begun), list(Tally.objects.filter(campaign=gm.campaign_id))
        transaction.set_rollback(True)
    for each in range(size.careers):
        Copy(career, each, begun - timedelta(weeks=(size.careers - each) * size.nights + 2)).insert()
    last = before + size.careers * career.events
    Campaign.objects.filter(pk=gm.campaign_id).update(last_event_number=last)
    _complete_index(_fresh(gm), tallies, size.careers)


def _complete_index(campaign: Campaign, tallies: list[Tally], copies: int) -> None:
    """Its cards and steps were copied, which is several times quicker than reading the log again."""
    Tally.objects.bulk_create(tallies)
    Tally.objects.filter(campaign=campaign).update(**{name: F(name) * copies for name in index.SUMS})
    for stretch in range(campaign.last_event_number // STRETCH + 1):
        digest(campaign.pk, [stretch])
    sessions, characters = campaign.sessions.values_list("pk"), campaign.characters.values_list("pk")
    index_writings(campaign.pk, [pk for (pk,) in sessions], [pk for (pk,) in characters])
    Bookmark.objects.filter(campaign=campaign).update(
        event_number=campaign.last_event_number, ledger_id=Step.objects.latest("pk").pk
    )


def repeat(event: Event, times: int) -> None:
    """Adds the campaign's last event to its log again and again, each time on a new card."""
    columns = {each.attname: getattr(event, each.attname) for each in Event._meta.concrete_fields}
    Event.objects.bulk_create(
        Event(
            **columns
            | {"id": None, "number": number, "public_id": uuid4(), "card": uuid4(), "request_key": None}
        )
        for number in range(event.number + 1, event.number + 1 + times)
    )
    Campaign.objects.filter(pk=event.campaign_id).update(last_event_number=event.number + times)
