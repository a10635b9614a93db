"""One short evening, over plain HTTP at a name that the browser does not trust, as on a table's Wi-Fi."""

import pytest
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from campaigns.models import Role
from characters.wounds import shift_hit_points
from tests.cast import Person
from tests.other_browsers.proxy import NAME
from tests.serving import PATIENCE_SECONDS

# Selenium's own WebKitGTK class sets this off.
pytestmark = pytest.mark.filterwarnings("ignore:setting .* in RemoteConnection:DeprecationWarning")

NOTE_ERRORS = """
window.errors = [];
addEventListener("error", ({ message }) => errors.push(message));
addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
addEventListener("securitypolicyviolation", ({ blockedURI }) => errors.push(blockedURI));
"""


class Tab:
    def __init__(self, browser):
        self.browser = browser
        self.wait = WebDriverWait(browser, PATIENCE_SECONDS, 0.1, [StaleElementReferenceException])

    def find(self, selector):
        return self.wait.until(lambda browser: browser.find_element(By.CSS_SELECTOR, selector), selector)

    def press(self, selector):
        control = self.find(selector)
        self.browser.execute_script("arguments[0].scrollIntoView({ block: 'center' })", control)
        control.click()

    def await_text(self, selector, words):
        self.wait.until(lambda _: words in self.find(selector).text, f"{selector} never said “{words}”")


def test_a_player_joins_rolls_follows_edits_and_reconnects(table, server, browser):
    tab, site = Tab(browser), f"http://{NAME}:{server.port}"

    browser.get(site + table.campaign.invites.get(role=Role.PLAYER).get_absolute_url())
    assert browser.execute_script("return isSecureContext") is False
    tab.find("[name=name]").send_keys("Nadia")
    tab.press("main .primary")
    tab.await_text("#connection", "Live")
    seat = table.campaign.members.get(name="Nadia")
    nadia = Person(table.campaign, seat.user, seat)
    thief = nadia.create("Moss", wares=["thieves_tools"])

    browser.get(site + thief.get_absolute_url())
    browser.execute_script(NOTE_ERRORS)
    tab.await_text("#connection", "Live")
    tab.press("[hx-post$='/roll/open_locks/']")
    tab.await_text("#feed", "Open Locks")

    shift_hit_points(table.gm.actor, character_id=thief.pk, by=-3)
    tab.await_text(".hit-points b", "5")
    tab.press("[aria-label='Heal 1']")
    tab.await_text(".hit-points b", "6")

    tab.press("#notes a[hx-get]")
    tab.find("#notes textarea").send_keys("The idol is hollow.")
    tab.press("#notes .primary")
    tab.await_text("#notes .prose", "The idol is hollow.")

    server.stop()
    tab.await_text("#connection", "Offline")
    shift_hit_points(table.gm.actor, character_id=thief.pk, by=-4)
    server.start()
    tab.await_text("#connection", "Live")
    tab.await_text(".hit-points b", "2")

    # Still there, so the page was never reloaded.
    assert browser.execute_script("return window.errors") == []
