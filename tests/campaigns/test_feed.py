import re
from datetime import date
from html import unescape

import pytest

from campaigns.feed import PAGE_SIZE, Feed
from play.rolls import rulings
from play.rolls.prepare import Ruling
from play.sessions import actions as sessions
from rules.tables import Visibility
from tests.campaigns.steps import rename_campaign, roll_for_thief


def cards(html):
    return re.findall(r'data-card="([^"]+)"', html)


def shown(person):
    """Without the spare button that a long feed is given when it drops its oldest cards."""
    return re.sub(r"<template.*?</template>", "", person.get("people").text, flags=re.S)


def read_back(person, html=None):
    """The cards of a page's feed and of every earlier page, newest first."""
    html = html or shown(person)
    earlier = re.search(r'hx-get="([^"]+/before/[^"]+)"', html)
    return cards(html) + (read_back(person, person.client.get(unescape(earlier[1])).text) if earlier else [])


def fill(table, count):
    return [str(rename_campaign(table, f"Keep {n}").card) for n in range(count)]


@pytest.mark.parametrize("total", [PAGE_SIZE, PAGE_SIZE + 1, 2 * PAGE_SIZE + 3])
def test_paging_back_shows_every_card_once_newest_first(table, total):
    first = read_back(table.player)
    later = fill(table, total - len(first))

    page = shown(table.player)

    assert len(cards(page)) == PAGE_SIZE
    assert ("Show earlier" in page) == (total > PAGE_SIZE)
    assert read_back(table.player) == later[::-1] + first


def test_news_that_arrives_between_pages_makes_no_gap_or_repeat(table):
    fill(table, PAGE_SIZE)
    everything, page = read_back(table.player), table.player.get("people").text

    fill(table, 3)

    assert read_back(table.player, page) == everything


def test_a_replaced_card_shows_once_in_its_new_place(table):
    roll = roll_for_thief(table, Visibility.BLIND).card
    fill(table, PAGE_SIZE)

    rulings.reveal_roll(table.gm.actor, roll_id=roll)

    feed = read_back(table.player)
    assert (feed[0], feed.count(str(roll))) == (str(roll), 1)


def test_a_card_replaced_for_the_gm_alone_keeps_its_place_for_a_player(table):
    roll = roll_for_thief(table, Visibility.BLIND).card
    fill(table, 2)
    before = read_back(table.player)

    rulings.amend_roll(table.gm.actor, roll_id=roll, facts={}, ruling=Ruling(modifier=1))

    assert read_back(table.gm)[0] == str(roll)
    assert read_back(table.player) == before


def test_an_unseen_roll_changes_neither_a_players_cards_nor_their_cursor(table):
    roll_for_thief(table, Visibility.OPEN)
    before = read_back(table.player), table.player.get("people").context["feed"].cursor

    unseen = roll_for_thief(table, Visibility.UNSEEN)

    assert read_back(table.gm)[0] == str(unseen.card)
    assert (read_back(table.player), table.player.get("people").context["feed"].cursor) == before
    assert table.player.get("older_events", unseen.public_id).status_code == 404


def test_a_page_stops_at_its_cursor_when_news_arrives_as_it_is_drawn(table):
    last = rename_campaign(table, "The Tomb")
    table.player.member.refresh_from_db()
    feed = Feed(table.player.member)
    assert feed.viewer.campaign.last_event_number == last.number

    rename_campaign(table, "The Caves")

    assert feed.cursor == str(last.public_id)
    assert "The Tomb" in feed.cards[0]


def test_a_sessions_record_pages_back_to_its_own_start_only(table):
    start = sessions.start_session(table.gm.actor, played_on=date(2026, 1, 1))
    during = fill(table, PAGE_SIZE + 1)
    page = table.player.client.get(table.player.url("session", 1), headers={"HX-Request": "true"}).text

    assert read_back(table.player, page) == [*during[::-1], str(start.card)]
