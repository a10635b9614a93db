"""What a person is typing is theirs, whatever else happens at the table."""

from datetime import date

import pytest
from playwright.sync_api import expect

from campaigns.edits import Edits
from characters import gear, sheet_edits
from play.sessions import actions as sessions
from tests.browser.steps import (
    LAPTOP,
    PHONE,
    button,
    cards,
    field,
    gm_rolls,
    gm_wounds,
    hit_points,
    link,
    open_options,
)

pytestmark = pytest.mark.browser


def top_of(locator):
    return pytest.approx(locator.bounding_box()["y"], abs=1)


def start_typing(box):
    """Leaves the caret in the middle, and returns where the box is on the screen."""
    box.fill("ten pole")
    for _ in "pole":
        box.press("ArrowLeft")
    return top_of(box)


def finish_typing(box, top):
    expect(box).to_be_focused()
    assert box.bounding_box()["y"] == top
    box.page.keyboard.type("foot ")
    expect(box).to_have_value("ten foot pole")


def test_rolls_and_edits_leave_an_inline_editor_alone(table, sheet):
    page = sheet()
    link(page, "Write a note").click()
    top = start_typing(field(page, "Notes"))

    gm_rolls(table)
    gm_wounds(table, 3)
    gear.get_wares(table.gm.actor, character_id=table.thief.pk, keys=["rope"], pay=False)
    expect(page.locator("#gear")).to_contain_text("Rope")

    finish_typing(field(page, "Notes"), top)
    assert not page.locator("#tray").is_visible(), "a card would cover what is being typed"
    button(page, "Save").click()
    expect(page.locator("#notes p")).to_have_text("ten foot pole")
    expect(link(page, "Edit notes")).to_be_focused()


def test_an_editor_outlasts_the_stage_appearing_above_it(table, sheet):
    sessions.start_session(table.gm.actor, played_on=date(2025, 3, 1))
    page = sheet()
    link(page, "Write a note").click()
    top = start_typing(field(page, "Notes"))

    sessions.close_session(table.gm.actor, number=1, awards={table.thief.pk: 4})
    expect(button(page, "Roll to advance")).to_be_attached()

    finish_typing(field(page, "Notes"), top)


def test_rolls_and_edits_leave_the_dialog_alone(table, sheet):
    page = sheet()
    reason = field(open_options(page, "Open Locks"), "Reason")
    top = start_typing(reason)

    gm_rolls(table)
    gm_wounds(table, 3)
    expect(hit_points(page)).to_have_text("5 / 8")

    finish_typing(reason, top)


def test_rolls_leave_the_creation_form_alone(table, visit):
    page = visit(table.other_player, "new_character")
    name = field(page, "Character’s name")
    top = start_typing(name)

    gm_rolls(table)
    expect(cards(page, "Remove Traps")).to_have_count(1)

    finish_typing(name, top)


@pytest.mark.parametrize("screen", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_news_does_not_move_what_is_being_read_even_without_scroll_anchoring(table, sheet, screen):
    for number in range(20):
        gm_rolls(table, f"Trap {number:02}")
    page = sheet(screen=screen)
    # As in Safari.
    page.evaluate(
        "for (const each of document.querySelectorAll('html, #side')) each.style.overflowAnchor = 'none'"
    )
    card = cards(page, "Trap 10")
    card.evaluate("card => card.scrollIntoView({block: 'center'})")
    top = top_of(card)

    gm_rolls(table)
    gear.get_wares(table.gm.actor, character_id=table.thief.pk, keys=["rope"], pay=False)
    expect(page.locator("#gear")).to_contain_text("Rope")

    assert card.bounding_box()["y"] == top


def test_edits_to_different_things_are_both_kept(table, sheet):
    page = sheet()
    link(page, "Edit coins").click()
    page.locator("#coins [name=sp]").fill("12")
    sheet_edits.shift_coins(table.gm.actor, character_id=table.thief.pk, coin="gp", by=50)
    gm_wounds(table, 3)

    button(page, "Save").click()

    expect(page.locator("#coins dl")).to_contain_text("sp12")
    expect(page.locator("#coins dl")).to_contain_text("gp150")
    expect(hit_points(page)).to_have_text("5 / 8")


def test_a_conflicting_edit_shows_theirs_and_keeps_mine(table, sheet):
    page = sheet()
    link(page, "Write a note").click()
    field(page, "Notes").fill("Mine")
    theirs = Edits.over({"notes": ""}, notes="Cursed by the idol")
    sheet_edits.edit_notes(table.gm.actor, character_id=table.thief.pk, edits=theirs)

    button(page, "Save").click()
    expect(page.get_by_role("alert")).to_contain_text("Cursed by the idol")
    expect(field(page, "Notes")).to_have_value("Mine")

    button(page, "Save").click()
    expect(page.locator("#notes .prose")).to_have_text("Mine")


def test_bad_input_is_explained_beside_its_field_and_kept(sheet):
    page = sheet()
    link(page, "Edit abilities").click()
    field(page, "Strength").fill("15")
    field(page, "Wisdom").fill("lots")
    button(page, "Save").click()

    expect(field(page, "Wisdom")).to_have_accessible_description("Enter a whole number, such as 12.")
    expect(field(page, "Wisdom")).to_be_focused()
    expect(field(page, "Wisdom")).to_have_value("lots")
    expect(field(page, "Strength")).to_have_value("15")

    button(page, "Cancel").click()
    expect(link(page, "Edit abilities")).to_be_focused()


def test_bad_input_keeps_the_dialog_open_until_it_is_put_right(sheet):
    page = sheet()
    dialog = open_options(page, "Open Locks")
    field(dialog, "Modifier").fill("a bit")
    field(dialog, "Reason").fill("Oiled")
    button(dialog, "Roll").click()

    expect(dialog.get_by_role("alert")).to_contain_text("Enter a whole number")
    expect(field(dialog, "Modifier")).to_have_value("a bit")
    field(dialog, "Modifier").fill("1")
    button(dialog, "Roll").click()

    expect(cards(page, "Oiled")).to_have_count(1)
    expect(dialog).to_be_hidden()
