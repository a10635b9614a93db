import pytest
from playwright.sync_api import expect

from characters.gear import add_item
from rules.sheets import Gear
from tests.browser.steps import button, field, gear, latest

pytestmark = pytest.mark.browser


def test_choosing_another_kind_shows_its_figures(table, sheet):
    add_item(table.player.actor, character_id=table.thief.pk, gear=Gear("Moonblade", "gear"))
    page = sheet()
    row = gear(page, "Moonblade")
    row.get_by_role("link").click()
    field(row, "Notes").fill("Glows")

    field(row, "Kind").select_option("weapon")
    field(row, "Damage die (sides)").fill("8")
    button(row, "Save").click()

    expect(row).to_contain_text("d8 · Glows")


def test_the_usual_kit_is_free_when_it_is_found_or_given(table, visit):
    page = visit(table.other_player, "shop", table.fighter.pk)

    page.get_by_label("Found or given").check()
    page.locator("#kit").get_by_role("button").click()

    expect(latest(page)).to_contain_text("Brand gains:")
    expect(page.locator(".purse-bar")).to_contain_text("100 gp")
