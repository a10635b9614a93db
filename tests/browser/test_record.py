"""A session's record stays current, however far back it has been read."""

from datetime import date

import pytest
from playwright.sync_api import expect

from campaigns.feed import PAGE_SIZE
from play.sessions import actions as sessions
from tests.browser.steps import LAPTOP, button, gm_rolls

pytestmark = pytest.mark.browser


def test_new_rolls_join_a_record_without_losing_the_earlier_ones_shown(table, visit):
    sessions.start_session(table.gm.actor, played_on=date(2025, 3, 1))
    traps = [f"Trap {number}" for number in range(PAGE_SIZE + 3)]
    for trap in traps:
        gm_rolls(table, trap)
    page = visit(table.player, "session", 1, screen=LAPTOP)
    record = page.locator("#record")
    record.get_by_text("Rolls and changes of this session").click()
    button(record, "Show earlier").click()
    expect(record.locator("h3 i")).to_have_text(traps[::-1])

    for trap in ("Pit", "Needle"):
        traps.append(trap)
        gm_rolls(table, trap)
        expect(record.locator("h3 i")).to_have_text(traps[::-1])
    expect(button(record, "Show earlier")).to_have_count(0)
