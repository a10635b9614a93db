"""Picking a foe, when the last one has fallen and two share a name."""

import pytest
from playwright.sync_api import expect

from play.scene import targets
from tests.browser.steps import LAPTOP, button, cards, latest, link, skill
from tests.characters.pages import fresh
from tests.play.evening import monsters, roll

pytestmark = pytest.mark.browser


def test_a_tap_after_a_kill_asks_for_a_foe_and_strikes_the_one_picked(table, dice, visit):
    brand, _ = table.fighter, table.player.create("Wolf")
    [goblin], [wolf] = (monsters(table, name, hit_points=5, shown="on") for name in ("Goblin", "Wolf"))
    targets.take_aim(table.gm.actor, character_id=brand.pk, foe=goblin.public_id)
    targets.shift_target(table.gm.actor, target_id=goblin.pk, by=-5)
    page = visit(table.other_player, "sheet", brand.pk)

    skill(page, "Attack").click()
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("Goblin is down. Pick another foe.")
    button(dialog, "Wolf (not in the party)").click()
    button(dialog, "Roll").click()

    expect(dialog).to_be_hidden()
    expect(cards(page, "Attack Wolf")).to_have_count(1)
    expect(button(page.locator("#aim"), "Wolf")).to_have_attribute("aria-pressed", "true")
    assert brand.rolls.get().target == wolf


def test_the_gm_names_the_foe_on_the_card_and_applies_the_blow(table, dice, visit):
    brand = table.fighter
    dice.load(20, 2)
    roll(table.other_player, brand, "attack")
    [ogre] = monsters(table, "Ogre", hit_points=9)
    page = visit(table.gm, "table", screen=LAPTOP)

    link(latest(page), "Name the foe").click()
    button(page.get_by_role("dialog"), "Ogre").click()
    button(latest(page), "Apply 2 damage").click()

    expect(latest(page)).to_contain_text("Applied to Ogre")
    assert fresh(ogre).damage == 2
