"""The logs save themselves while they are typed."""

from datetime import date

import pytest
from playwright.sync_api import expect

from campaigns.models import Role
from play.sessions import actions as sessions
from play.sessions.log_forms import LONGEST_LOG
from tests.browser.steps import LAPTOP, button, field, gm_rolls, go_to, link, submit, until_live
from tests.characters.pages import OpenForm

pytestmark = pytest.mark.browser

OFFLINE = "Not saved: no connection, will retry"
HIDE = """Object.defineProperty(document, "hidden", { value: true });
document.dispatchEvent(new Event("visibilitychange"))"""


@pytest.fixture
def gm(table, visit):
    """Has the shared log open."""
    sessions.start_session(table.gm.actor, played_on=date(2025, 3, 1))
    page = visit(table.gm, "session", 1, screen=LAPTOP)
    link(page, "Edit the shared log").click()
    expect(log(page)).to_be_focused()
    return page


def log(page):
    return field(page, "Shared log")


def status(page):
    return page.locator("#log [data-status]")


def stored(table):
    return table.campaign.sessions.get().log


def drafts(page):
    return [key for key in page.evaluate("Object.keys(sessionStorage)") if key.startswith("draft:")]


def cut_off_saves(page, arriving=False):
    """With `arriving`, only the replies are lost."""

    def lose(route):
        if route.request.method != "POST":
            return route.continue_()
        if arriving:
            route.fetch()
        return route.abort()

    page.route("**/log/", lose)


def another_gm_writes(table, text):
    table.other_player.member.role = Role.GM
    table.other_player.member.save(update_fields=["role"])
    OpenForm(table.other_player, "edit_log", 1).save(log=text)


def test_a_pause_saves_and_leaves_the_typing_as_it_was(table, gm, visit):
    reader = visit(table.player, "session", 1)
    gm.keyboard.type("They went down. ")
    for _ in "down. ":
        gm.keyboard.press("ArrowLeft")
    expect(status(gm)).to_have_text("Saved")
    expect(reader.locator("#log")).to_contain_text("They went down.")
    gm_rolls(table, "A chest")
    expect(gm.locator("#record")).to_contain_text("A chest")

    gm.keyboard.type("far ")
    expect(log(gm)).to_have_value("They went far down. ")
    expect(reader.locator("#log")).to_contain_text("They went far down.")
    gm.keyboard.press("ControlOrMeta+z")
    expect(log(gm)).not_to_have_value("They went far down. ")

    submit(gm, "Done", {"Shared log": "The end."})
    expect(gm.locator("#log .prose")).to_have_text("The end.")


def test_hiding_the_tab_saves_without_waiting_for_a_pause(table, gm):
    gm.clock.install(time=0)
    gm.clock.pause_at(1)
    log(gm).fill("Quick.")
    gm.evaluate(HIDE)

    expect(status(gm)).to_have_text("Saved")
    assert stored(table) == "Quick."


def test_leaving_the_page_saves(table, gm, visit):
    reader = visit(table.player, "session", 1)
    log(gm).fill("Quick.")
    go_to(gm, "Screen")

    expect(reader.locator("#log")).to_contain_text("Quick.")


def test_a_lost_reply_is_retried_and_is_no_conflict(table, gm):
    cut_off_saves(gm, arriving=True)
    log(gm).fill("One.")
    expect(status(gm)).to_have_text(OFFLINE)
    with gm.expect_event("requestfailed"):
        log(gm).fill("One. Two.")
    gm.unroute_all(behavior="wait")

    expect(status(gm)).to_have_text("Saved")
    assert stored(table) == "One. Two."


def test_a_save_that_came_too_fast_is_retried(table, gm):
    gm.route("**/log/", lambda route: route.fulfill(status=429), times=1)
    log(gm).fill("One.")
    expect(status(gm)).to_contain_text("too many changes")

    expect(status(gm)).to_have_text("Saved")
    assert stored(table) == "One."


def test_text_that_never_arrived_reopens_and_saves_itself_and_then_is_no_draft(table, gm):
    cut_off_saves(gm)
    log(gm).fill("One.")
    expect(status(gm)).to_have_text(OFFLINE)
    gm.reload()
    expect(log(gm)).to_have_value("One.")
    gm.unroute_all(behavior="wait")

    expect(status(gm)).to_have_text("Saved")
    assert stored(table) == "One."
    assert drafts(gm) == []


def test_another_gms_edit_is_replaced_only_by_a_press_after_it_was_shown(table, gm):
    another_gm_writes(table, "They went up.")
    log(gm).fill("They went down.")
    expect(status(gm)).to_contain_text("someone else changed this log")
    expect(log(gm)).to_be_focused()

    button(gm, "Done").click()
    expect(gm.get_by_role("alert")).to_contain_text("They went up.")
    log(gm).fill("They went up, and down.")
    gm.reload()
    until_live(gm)
    expect(status(gm)).to_contain_text("Save replaces someone else’s edit")
    gm.wait_for_timeout(1500)
    assert stored(table) == "They went up."

    submit(gm, "Save", {})
    assert stored(table) == "They went up, and down."


def test_text_that_cannot_be_saved_can_be_discarded(table, gm):
    expect(button(gm, "Discard unsaved text")).to_be_hidden()
    log(gm).fill("x " * LONGEST_LOG)
    expect(status(gm)).to_contain_text("and the most is 100,000")

    submit(gm, "Discard unsaved text", {})
    assert (stored(table), drafts(gm)) == ("", [])
