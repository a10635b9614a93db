"""The feed through sleep, dead sockets and restarts."""

import pytest
from django.db import OperationalError
from django.db.backends.utils import CursorWrapper
from playwright.sync_api import expect

from campaigns.live import hub
from tests.browser.steps import cards, gm_rolls, gm_wounds, hit_points, skill, until_live

pytestmark = pytest.mark.browser

SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
ANIMATED_CARDS = """() => {
  window.animated = new Set();
  feed.addEventListener("animationstart", ({ target }) => animated.add(target.closest("article")));
}"""

COUNT_ANSWERS = """() => {
  let answers = 0;
  document.addEventListener("caught-up", () => (document.documentElement.dataset.answers = ++answers));
}"""


class Line:
    """Stands between a page and its socket, as a proxy or a phone's radio does."""

    def __init__(self):
        self.sockets = []
        self.dead = []

    def attach(self, page):
        page.route_web_socket("**/live?*", self._connect)

    def die_silently(self):
        self.dead = list(self.sockets)

    def _connect(self, socket):
        self.sockets.append(socket)
        socket.connect_to_server().on_message(lambda frame: socket in self.dead or socket.send(frame))


def subjects(page):
    return cards(page, "Remove Traps").locator("h3 i")


def test_thirty_missed_rolls_arrive_once_in_order_and_unanimated(table, sheet):
    line = Line()
    page = sheet(prepare=line.attach, motion="no-preference")
    page.evaluate(ANIMATED_CARDS)
    page.evaluate(SET_HIDDEN, True)
    line.die_silently()
    missed = [f"Trap {number}" for number in range(30)]
    for subject in missed:
        gm_rolls(table, subject)

    page.evaluate(SET_HIDDEN, False)
    until_live(page)
    gm_rolls(table, "Seen live")

    expect(subjects(page)).to_have_text(["Seen live", *reversed(missed)])
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert page.evaluate("[...animated].map((card) => card.querySelector('h3 i').textContent)") == [
        "Seen live"
    ]


def test_a_socket_that_died_silently_is_replaced(table, sheet):
    line = Line()
    page = sheet(prepare=lambda page: (page.clock.install(), line.attach(page)))
    line.die_silently()
    gm_rolls(table, "Missed")

    page.clock.fast_forward("20:00")
    page.clock.fast_forward("00:05")

    expect(subjects(page)).to_have_text(["Missed"])


def test_a_quiet_feed_is_never_idle_for_as_long_as_a_proxy_allows(table, sheet):
    line = Line()

    def prepare(page):
        page.clock.install(time="2025-03-01T20:00:00")
        page.clock.pause_at("2025-03-01T21:00:00")
        line.attach(page)

    page = sheet(prepare=prepare)
    page.evaluate(COUNT_ANSWERS)
    for half_minutes in range(1, 41):
        page.clock.fast_forward("00:30")
        expect(page.locator("html")).to_have_attribute("data-answers", str(half_minutes))
    gm_rolls(table, "After the lull")

    expect(subjects(page)).to_have_text(["After the lull"])
    assert len(line.sockets) == 1


def test_a_roll_made_while_the_feed_is_down_is_still_put_before_its_roller(sheet):
    line = Line()
    page = sheet(prepare=line.attach)
    line.die_silently()
    with page.expect_response("**/roll/open_locks/"):
        skill(page, "Open Locks").click()

    page.evaluate(SET_HIDDEN, False)

    expect(page.locator("#tray").get_by_text("Open Locks")).to_be_in_viewport()
    expect(page.locator("#announcer")).to_contain_text("Open Locks")


def test_a_restart_loses_nothing_and_needs_no_reload(table, sheet, server):
    page = sheet()
    page.evaluate("window.neverReloaded = true")
    gm_rolls(table, "Before")
    expect(subjects(page)).to_have_text(["Before"])

    server.stop()
    expect(page.locator("#connection")).to_contain_text("Offline")
    gm_rolls(table, "During")
    gm_wounds(table, 3)
    server.start()
    until_live(page)
    gm_rolls(table, "After")

    expect(subjects(page)).to_have_text(["After", "During", "Before"])
    expect(hit_points(page)).to_have_text("5 / 8")
    assert page.evaluate("window.neverReloaded")


def test_the_feed_says_who_is_here_and_when_it_is_offline(table, visit):
    page = visit(table.player, "table")
    present = page.locator("#present")
    expect(present).to_have_text("Here now: Paul")
    other = visit(table.other_player, "table")
    expect(present).to_have_text("Here now: Paul, Olga")
    other.close()
    expect(present).to_have_text("Here now: Paul")

    page.context.set_offline(True)
    expect(page.locator("#connection")).to_contain_text("Offline")
    expect(present).to_have_text("Offline")

    page.context.set_offline(False)
    expect(present).to_have_text("Here now: Paul")
    expect(page.locator("#connection")).to_have_text("Live")


@pytest.fixture
def _quick_sweeps(monkeypatch):
    monkeypatch.setattr(hub, "SWEEP_SECONDS", 0.05)


@pytest.mark.usefixtures("_quick_sweeps")
def test_the_badge_says_that_the_database_is_down_until_it_is_back(table, sheet, monkeypatch):
    def refuse(*args):
        raise OperationalError("connection refused")

    page = sheet()
    badge = page.locator("#connection")
    with monkeypatch.context() as outage:
        outage.setattr(CursorWrapper, "execute", refuse)
        expect(badge).to_have_text("Database down, retrying")
        with page.expect_websocket():
            page.evaluate(SET_HIDDEN, False)
        page.wait_for_event("websocket")  # The first was hung up on, and this is the retry.
        expect(badge).to_have_text("Database down, retrying")

    expect(badge).to_have_text("Live")
    gm_wounds(table, 3)
    expect(hit_points(page)).to_have_text("5 / 8")
