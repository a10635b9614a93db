"""On a phone the feed is out of sight, so what matters rises above the tabs."""

from datetime import date

import pytest
from playwright.sync_api import expect

from play.sessions import actions as sessions
from play.sessions import advancement
from tests.browser.steps import button, cards, gm_rolls, link
from tests.play.evening import roll

pytestmark = pytest.mark.browser

SUMMONS = "To the advancement round"


@pytest.fixture
def close_session(table):
    sessions.start_session(table.gm.actor, played_on=date(2025, 3, 1))
    awards = {table.thief.pk: 4, table.fighter.pk: 4}
    return lambda: sessions.close_session(table.gm.actor, number=1, awards=awards)


@pytest.fixture
def summoned(close_session, sheet):
    """The phone of a player who was reading their gear when the session closed."""
    page = sheet(prepare=lambda page: page.clock.install())
    scroll_to(page.locator("#gear"))
    close_session()
    expect(link(tray(page), SUMMONS)).to_be_in_viewport()
    return page


def tray(page):
    return page.locator("#tray")


def scroll_to(element):
    element.evaluate("element => element.scrollIntoView({block: 'center', behavior: 'instant'})")


def fighter_rolls(table, dice):
    dice.load(6, 6)
    advancement.roll_to_advance(table.other_player.actor, advancement_id=table.fighter.advancements.get().pk)


def test_a_player_scrolled_down_their_sheet_is_summoned_when_the_session_closes(summoned):
    link(tray(summoned), SUMMONS).click()
    expect(summoned.get_by_role("heading", name="Roll to advance")).to_be_in_viewport()


def test_a_player_reading_the_feed_is_summoned_too(close_session, sheet):
    page = sheet()
    scroll_to(page.locator("#feed article").first)
    close_session()
    expect(link(tray(page), SUMMONS)).to_be_in_viewport()


def test_a_player_who_sees_the_round_open_is_not_summoned(close_session, sheet):
    page = sheet()
    close_session()
    expect(cards(page, "The session is over.")).to_have_count(1)
    expect(button(page, "Roll to advance")).to_be_in_viewport()
    assert tray(page).is_hidden()


def test_the_summons_ends_when_the_player_rolls(summoned, dice):
    dice.load(6, 6)
    scroll_to(button(summoned, "Roll to advance"))
    button(summoned, "Roll to advance").click()
    expect(summoned.locator("#stage")).to_contain_text("Level 2!")
    expect(tray(summoned)).to_be_hidden()


def test_a_card_that_asks_something_waits_while_others_come_and_go(table, summoned):
    summoned.clock.fast_forward("00:15")
    assert link(tray(summoned), SUMMONS).is_visible()

    gm_rolls(table)
    expect(tray(summoned)).to_contain_text("Remove Traps")
    summoned.clock.fast_forward("00:15")
    expect(link(tray(summoned), SUMMONS)).to_be_visible()

    button(summoned, "Dismiss").click()
    expect(tray(summoned)).to_be_hidden()


def test_anothers_advancement_shows_when_their_tile_is_off_screen(table, close_session, visit, dice):
    close_session()
    page = visit(table.player, "table")
    tile = page.locator(".turn").filter(has_text="Brand")
    page.set_viewport_size({"width": 360, "height": 320})
    scroll_to(page.locator("#party li").last)
    expect(tile.get_by_role("heading")).not_to_be_in_viewport()

    fighter_rolls(table, dice)

    expect(tray(page)).to_contain_text("Brand Roll to Advance")


def test_anothers_advancement_does_not_cover_their_tile(table, close_session, visit, dice):
    close_session()
    page = visit(table.player, "table")
    tile = page.locator(".turn").filter(has_text="Brand")
    scroll_to(tile)

    fighter_rolls(table, dice)

    expect(tile).to_contain_text("Level 2!")
    assert tray(page).is_hidden()


def test_dismiss_stays_where_it_is_as_cards_of_other_heights_arrive(table, sheet):
    page = sheet()
    places, heights = set(), set()

    for action, name in (("open_locks", "Open Locks"), ("hide_in_shadows", "Hide in Shadows")):
        roll(table.player, table.thief, action)
        expect(tray(page)).to_contain_text(name)
        places.add(tuple(button(tray(page), "Dismiss").bounding_box().values()))
        heights.add(tray(page).locator(".card").bounding_box()["height"])

    assert len(places) == 1 < len(heights)
