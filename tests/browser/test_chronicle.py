from datetime import date

import pytest
from playwright.sync_api import expect

from tests.browser.steps import LAPTOP, PHONE, button, field, go_to, link, submit, until_live
from tests.characters.pages import OpenForm
from tests.chronicle.pages import throw
from tests.play.evening import start

pytestmark = pytest.mark.browser


def test_a_secret_reaches_a_players_recap_and_search_only_when_the_gm_reveals_it(table, dice, visit):
    assert table.thief
    start(table)
    OpenForm(table.gm, "edit_gm_log", 1).save(gm_log="Xyzzy did it")
    hidden = {"hidden_modifier": -1, "hidden_reason": "Xyzzy’s curse"}
    throw(table, dice, "hide_in_shadows", 1, 1, by=table.gm, **hidden)
    throw(table, dice, "hear_noise", 1)
    player, gm = visit(table.player, "table"), visit(table.gm, "close_session", 1, screen=LAPTOP)
    go_to(player, "Chronicle")
    link(player, "Search").click()
    field(player, "Words").fill("xyzzy")
    button(player, "Search").click()
    expect(player.locator("#results")).to_contain_text("Nothing that you can see")
    until_live(player)
    recap = visit(table.other_player, "recap", 1)
    expect(recap.locator("#recap")).not_to_contain_text("double 1")

    link(gm, "Reveal secret rolls").click()
    gm.get_by_role("checkbox", name="Hide in Shadows").check()
    submit(gm, "Reveal ticked", {})

    expect(recap.locator("#recap")).to_contain_text("Hide in Shadows: double 1")
    expect(player.locator("#results article")).to_have_count(1)
    link(gm, "Reveal secret rolls").click()
    submit(gm, "Reveal all 1", {})
    expect(recap.locator("#feed article").first).to_contain_text("Revealed by the GM")
    assert table.campaign.rolls.filter(revealed=True).count() == 2


def test_the_gm_edits_the_recap_copies_it_and_goes_back(table, visit):
    assert table.thief
    start(table)
    gm = visit(table.gm, "recap", 1, screen=LAPTOP)
    link(gm, "Edit the recap").click()
    submit(gm, "Save", {"Recap": "A **rout**."})
    expect(gm.locator("#recap strong")).to_have_text("rout")

    gm.get_by_text("Copy as Markdown").click()
    button(gm, "Copy").click()
    link(gm, "Edit the recap").click()
    field(gm, "Recap").clear()
    field(gm, "Recap").press("ControlOrMeta+v")
    assert field(gm, "Recap").input_value().endswith("*\n\nA **rout**.\n")

    gm.on("dialog", lambda dialog: dialog.accept())
    submit(gm, "Go back to the built recap", {})
    expect(gm.locator("#recap")).to_contain_text("Who came")


def test_the_next_session_is_typed_in_one_zone_and_read_in_another(table, visit):
    gm = visit(table.gm, "table", screen=LAPTOP | {"timezone_id": "Europe/London", "locale": "en-GB"})
    player = visit(table.player, "table", screen=PHONE | {"timezone_id": "Asia/Tokyo", "locale": "en-GB"})

    link(gm, "Set the next session’s date").click()
    expect(field(gm, "Time zone")).to_have_value("Europe/London")
    submit(gm, "Save", {"Date": f"{date.today().year + 1}-07-10", "Time": "19:30"})

    for shown in (player.locator("#next-session time"), player.locator("#feed [data-in-own-zone]")):
        expect(shown).to_contain_text(f"11 July {date.today().year + 1}")
        expect(shown).to_contain_text("3:30")
    button(player, "Maybe").click()
    expect(gm.locator("#next-session")).to_contain_text("Maybe: Paul")
    expect(gm.locator("#next-session time")).to_contain_text("19:30")
