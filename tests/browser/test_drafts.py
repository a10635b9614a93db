"""What is typed and not saved yet outlives a visit to another page."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import LAPTOP, button, composer, field, go_to, link, submit
from tests.cast import account
from tests.characters.pages import OpenForm, fresh
from tests.exchange.imports.pages import upload

pytestmark = pytest.mark.browser

DRAFT = "They went down,\nand down."


@pytest.fixture
def player(sheet):
    """Has begun a note, and left it unsaved."""
    page = sheet(screen=LAPTOP)
    link(page, "Write a note").click()
    field(page, "Notes").fill(DRAFT)
    go_to(page, "Table")
    return page


def test_an_unsaved_note_reopens_by_itself(player):
    go_to(player, "Sheet")
    expect(field(player, "Notes")).to_have_value(DRAFT)
    expect(field(player, "Notes")).to_have_accessible_description(
        "This is your unsaved draft. Cancel discards it."
    )


@pytest.mark.parametrize(("way_out", "notes"), [("Save", DRAFT), ("Cancel", "")])
def test_a_draft_ends_when_its_editor_is_closed(player, way_out, notes):
    go_to(player, "Sheet")
    submit(player, way_out, {})
    go_to(player, "Table")
    go_to(player, "Sheet")

    player.locator("#notes").get_by_role("link").click()
    expect(field(player, "Notes")).to_have_value(notes)
    expect(player.locator("#notes")).not_to_contain_text("unsaved draft")


def test_a_draft_conflicts_with_what_the_gm_wrote_meanwhile(table, player):
    OpenForm(table.gm, "edit_notes", table.thief.pk).save(notes="They went up.")
    go_to(player, "Sheet")

    button(player, "Save").click()
    expect(player.get_by_role("alert")).to_contain_text("They went up.")
    expect(field(player, "Notes")).to_have_value(DRAFT)

    submit(player, "Save", {})
    expect(player.locator("#notes .prose")).to_contain_text("They went down")


def test_edits_to_a_class_outlive_its_link_to_the_target_and_are_pointed_to(table, visit):
    page = visit(table.gm, "edit_panel", "class-thief", screen=LAPTOP)
    cell = page.locator("#workbench input.number").first
    typed = str(int(cell.input_value()) + 2)
    cell.fill(typed)

    link(page, "Its target to advance").click()
    expect(page.locator("#drafts")).to_contain_text("Not saved yet")
    page.locator("#drafts a").click()

    expect(cell).to_have_value(typed)
    expect(page.locator("#preview")).not_to_contain_text("Change something")
    button(page, "Save").click()
    expect(page.get_by_role("heading", name="House rules", exact=True)).to_be_visible()
    expect(page.locator("#drafts")).to_be_empty()
    assert fresh(table.campaign).house_rules


def test_a_new_character_keeps_its_words_and_choices_until_it_is_discarded(table, visit):
    page = visit(table.player, "new_character")
    field(page, "Character’s name").fill("Moss")
    page.get_by_role("radio", name="Dwarf").check()
    go_to(page, "Rules")
    page.locator("#drafts a").click()

    expect(field(page, "Character’s name")).to_have_value("Moss")
    expect(page.get_by_role("radio", name="Dwarf")).to_be_checked()
    button(page, "Discard").click()
    expect(field(page, "Character’s name")).to_have_value("")


def test_a_line_that_was_to_be_whispered_comes_back_as_a_whisper(sheet):
    page = sheet(screen=LAPTOP)
    field(page, "Only the GM sees it").check()
    composer(page).fill("I keep the ring")

    go_to(page, "Table")

    expect(composer(page)).to_have_value("I keep the ring")
    expect(field(page, "Only the GM sees it")).to_be_checked()


def test_a_plain_form_has_a_draft_too_but_never_of_a_password(new_page):
    account("Greta", is_host=True)
    page = new_page("Stranger")
    page.goto("/sign-in/")
    page.get_by_role("textbox").first.fill("greta")
    page.locator("[type=password]").fill("a ten-foot pole")

    page.goto("/sign-in/?again")

    expect(page.get_by_role("textbox").first).to_have_value("greta")
    assert "ten-foot" not in page.evaluate("JSON.stringify(sessionStorage)")


def test_a_draft_is_not_shown_to_the_next_person_in_the_tab(table, visit, server):
    page = visit(table.gm, "table", screen=LAPTOP)
    composer(page).fill("The idol is a mimic")
    [cookie] = (each for each in table.player.client.cookies.values() if "session" in each.key)
    page.context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": server.url}])

    go_to(page, "People")

    expect(composer(page)).to_have_value("")


def test_answers_about_one_import_are_not_given_for_the_next(table, visit):
    upload(table.gm, pasted="Name,Class,Level,HP\nPip,Fighter,1,5")
    page = visit(table.gm, "preview_import", screen=LAPTOP)
    field(page, "Player").select_option(label="Olga")
    field(page, "Import Pip").uncheck()
    page.reload()
    expect(field(page, "Import Pip")).not_to_be_checked()

    upload(table.gm, pasted="Name,Class,Level,HP\nMoss,Fighter,1,5")
    page.reload()

    expect(field(page, "Import Moss")).to_be_checked()
    expect(field(page, "Player").locator(":checked")).not_to_have_text("Olga")
