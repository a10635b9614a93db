"""The GM's screen, and its requests as they reach a phone."""

from datetime import date

import pytest
from playwright.sync_api import expect

from play.rolls.prepare import Circumstances
from play.scene import clock, fights, requests
from play.sessions import actions as sessions
from tests.browser.steps import LAPTOP, PHONE, button, cards, composer, latest, link, skill, submit
from tests.characters.pages import OpenForm
from tests.play.evening import roll

pytestmark = pytest.mark.browser


@pytest.fixture
def gm(table, visit):
    assert table.thief
    assert table.fighter
    sessions.start_session(table.gm.actor, played_on=date(2025, 3, 1))
    return visit(table.gm, "campaign", screen=LAPTOP)


def start_a_fight(table):
    OpenForm(table.gm, "add_monster").save(name="Drowned monk", count=3, hit_dice="2", shown="on")
    clock.start_clock(table.gm.actor)
    fights.begin_round(table.gm.actor, number=1)


def ask_for_a_save(table):
    requests.ask_for_roll(
        table.gm.actor, action_id="save", circumstances=Circumstances(facts={"against": "breath"})
    )


def in_reach(control):
    """Wholly on screen, with nothing over it."""
    expect(control).to_be_in_viewport(ratio=0.99)
    assert control.evaluate("""(control) => {
      const { left, width, bottom } = control.getBoundingClientRect();
      return control.contains(document.elementFromPoint(left + width / 4, bottom - 3));
    }""")
    return control


@pytest.mark.parametrize("screen", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_asking_the_party_for_a_save_is_three_taps_and_answering_is_one(table, visit, dice, screen):
    assert table.thief
    assert table.fighter
    gm, player = visit(table.gm, "campaign", screen=screen), visit(table.player, "campaign")

    in_reach(link(gm, "Ask for a roll")).click()
    in_reach(gm.get_by_role("dialog").locator("label").filter(has_text="Breath")).click()
    in_reach(button(gm.get_by_role("dialog"), "Ask")).click()

    dice.load(20)
    in_reach(button(player.get_by_role("main"), "Save: breath")).tap()
    expect(player.locator("#tray").get_by_text("Saved")).to_be_in_viewport()
    expect(gm.locator("#requests li")).to_contain_text(["Saved", "still out"])


def test_a_request_has_one_button_in_sight_wherever_the_player_is(table, sheet):
    page = sheet()
    ask_for_a_save(table)
    in_reach(button(page.get_by_role("main"), "Save: breath"))
    assert page.locator("#tray").is_hidden()

    page.locator("#gear").scroll_into_view_if_needed()
    requests.ask_for_roll(table.gm.actor, action_id="climb")
    expect(page.locator("#page .ask")).to_have_count(2)
    in_reach(button(page.locator("#tray"), "Climb"))
    page.evaluate("scrollTo(0, 0)")
    expect(page.locator("#tray")).to_be_hidden()


def test_in_a_fight_a_foe_and_a_weapon_are_in_reach_on_a_small_phones_landing_page(table, visit):
    table.player.create("Brand", "fighter", wares=["sword"])
    start_a_fight(table)
    page = visit(table.player, "campaign")
    foe = in_reach(button(page.locator("#aim"), "Drowned monk 1"))
    foe.tap()
    expect(foe).to_have_attribute("aria-pressed", "true")

    in_reach(skill(page, "Attack: Sword")).tap()

    expect(page.locator("#tray")).to_contain_text("Brand Attack")
    assert page.evaluate("Math.max(document.documentElement.scrollWidth, innerWidth)") == 360


def test_a_fight_fits_a_laptop_and_what_players_do_moves_none_of_its_buttons(table, gm):
    for name in ("Ilvane", "Osric"):
        table.other_player.create(name, "cleric")
    start_a_fight(table)
    names = ["Wren: Take 1 damage", "Drowned monk 3: take 1 damage", "Next round", "Advance"]
    places = [in_reach(button(gm, name)).bounding_box() for name in names]

    ask_for_a_save(table)
    roll(table.player, table.thief, "open_locks")
    roll(table.player, table.thief, "pick_pockets")
    expect(gm.locator("#waiting")).to_contain_text("Pick Pockets")

    assert [button(gm, name).bounding_box() for name in names] == places


def test_the_gms_keys_make_the_common_moves(table, gm, dice):
    press = gm.keyboard.press
    press("t")
    expect(gm.locator("#advance")).to_be_visible()
    press("t")
    expect(gm.locator("#clock")).to_contain_text("Turn 1")

    press("l")
    expect(cards(gm, "Hear Noise")).to_have_count(2)
    press("s")
    expect(cards(gm, "Find Traps")).to_have_count(2)

    dice.load(6, 1)
    press("f")
    expect(gm.locator("#fight [aria-current]")).to_contain_text("The party")
    press("n")
    expect(gm.locator("#fight [aria-current]")).to_contain_text("Their foes")
    press("n")
    expect(gm.locator("#fight")).to_contain_text("Round 2")

    for subject in ("The first guard", "The second guard"):
        roll(table.player, table.thief, "pick_pockets", subject=subject)
    expect(gm.locator("#waiting article")).to_have_count(2)
    press("r")
    expect(latest(gm)).to_contain_text("Told by the GM")
    expect(latest(gm)).to_contain_text("The first guard")

    for key, title in {"a": "Ask for a roll", "m": "New monster", "d": "Free dice"}.items():
        press(key)
        expect(gm.get_by_role("dialog").get_by_role("heading", name=title)).to_be_visible()
        press("Escape")
        expect(gm.locator(".editor")).to_have_count(0)

    press("/")
    expect(composer(gm)).to_be_focused()
    composer(gm).blur()
    press("g")
    expect(gm.locator("#gm-log textarea")).to_be_focused()


def test_a_monsters_hit_points_can_be_typed_while_the_screen_changes(table, gm):
    OpenForm(table.gm, "add_monster").save(name="Ogre", hit_points=20)
    gm.get_by_title("Damage or heal").click()
    gm.get_by_label("Amount").fill("7")
    ask_for_a_save(table)
    expect(gm.locator("#requests")).to_be_visible()

    submit(gm, "Damage", {})

    expect(gm.locator("#monsters")).to_contain_text("13 / 20")


def test_one_character_is_asked_without_unticking_the_others(table, gm):
    gm.keyboard.press("a")
    dialog = gm.get_by_role("dialog")
    dialog.get_by_label("Wands").check()
    button(dialog, "Tick none").click()
    submit(gm, "Ask", {"Wren": True})

    assert (table.thief.asks.count(), table.fighter.asks.count()) == (1, 0)


def test_on_a_laptop_a_form_opens_ready_for_typing(gm):
    gm.keyboard.press("m")
    expect(gm.get_by_role("textbox", name="Name")).to_be_focused()
