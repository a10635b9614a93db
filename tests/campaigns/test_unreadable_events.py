"""An event of an unknown kind, or one that lacks a key, costs its own card and nothing else."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns import events
from campaigns.writes import Actor
from characters.models import Character
from chronicle import index
from exchange import purging
from jobs.working import work_through
from play.deleting import delete_character
from rules.tables import Visibility
from tests.campaigns.steps import rename_campaign, roll_for_thief
from tests.cast import Person, account
from tests.characters.pages import refusal, text
from tests.exchange.api.programs import Program
from tests.exchange.archives.files import addresses, exported, imported
from tests.exchange.archives.played import played
from tests.exchange.discord.conftest import channel, discord, work  # noqa: F401 (fixtures)
from tests.play.evening import roll, start

# ruff: noqa: F811
PLAIN = "Something happened here that cannot be shown."


@pytest.fixture(params=[{"kind": "from_the_future"}, {"data": {}}], ids=["unknown kind", "missing keys"])
def damage(request):
    events._log_once.cache_clear()
    return lambda rows: rows.update(**request.param)


def test_it_is_one_plain_card_and_one_line_in_the_log(table, damage, caplog):
    event = roll_for_thief(table, Visibility.OPEN)
    damage(table.campaign.events.filter(pk=event.pk))
    rename_campaign(table, "The Tomb")

    for person in (table.gm, table.player, table.spectator):
        page = text(person.get("table"))
        assert page.count(PLAIN) == 1
        assert "now called The Tomb" in page

    assert caplog.text.count(f"Event {event.number} of campaign {table.campaign.pk} ") == 1


def test_its_card_is_only_for_those_who_knew_of_the_original(table, damage):
    damage(table.campaign.events.filter(pk=roll_for_thief(table, Visibility.UNSEEN).pk))

    for person, sees in ((table.gm, True), (table.player, False)):
        assert (PLAIN in text(person.get("table"))) is sees
        assert (PLAIN in person.get("download_log").getvalue().decode()) is sees
        assert (PLAIN in str(Program(person).get("events"))) is sees


def test_a_button_that_needs_it_is_refused_in_words(table):
    table.player.post("say", data={"line": "1d6"})
    event = table.campaign.events.latest("number")
    table.campaign.events.filter(pk=event.pk).update(data={})

    assert "cannot be read" in refusal(table.gm.post("void_loose_roll", event.card))


def test_the_timeline_lists_who_came_without_it(table, damage):
    start(table)
    newcomers = table.thief, table.fighter
    damage(table.campaign.events.filter(data__character_id=newcomers[0].pk))

    assert "Wren, Brand" in text(table.gm.get("timeline"))


def test_discord_passes_over_it(table, damage, channel, work):
    damage(table.campaign.events.filter(pk=roll_for_thief(table, Visibility.OPEN).pk))
    roll(table.player, table.thief, "open_locks")

    work()

    assert "Open Locks" in str(channel.posted)


def test_a_campaign_with_no_readable_event_is_still_shown_indexed_moved_and_purged(db, dice, damage):
    campaign = played(user := account("Greta"), "bx")
    gm = Person(campaign, user, campaign.members.get(user=user))

    def every_page_opens(person):
        for address in (*addresses(person), person.url("people"), person.url("new_character")):
            response = person.client.get(address)
            assert response.status_code == 200, address
            assert response.getvalue()

    index.catch_up(campaign)
    damage(campaign.events.all())
    every_page_opens(gm)
    index.rebuild(campaign)
    every_page_opens(gm)

    copy = imported(exported(campaign), account("Otto"))
    assert PLAIN in text(copy.get("table"))

    doomed = campaign.characters.filter(retainers=None).first()
    delete_character(Actor(gm.member), character_id=doomed.pk)
    Character.with_deleted.filter(pk=doomed.pk).update(deleted_at=timezone.now() - timedelta(days=400))
    purging.purge.later()
    work_through()
    assert not Character.with_deleted.filter(pk=doomed.pk).exists()
