from io import BytesIO

import pytest
from pypdf import PdfReader

from characters import gear
from rules.sheets import Gear
from tests.browser.steps import LAPTOP
from tests.characters.pages import OpenForm

pytestmark = pytest.mark.browser

ITEMS = {
    f"Relic {number:02}": f"{'worn and much mended, ' * (number % 8)}mark {number:02}" for number in range(40)
}
UNBROKEN = "Wolfeschlegelsteinhausenbergerdorff" * 5
LINES = [f"Entry {number:02}: {'the stair goes down and down. ' * 6}End {number:02}." for number in range(40)]
NOTES = "\n\n".join([*LINES, UNBROKEN, f"    map {UNBROKEN} ends"])
PALEST_INK = """() => Math.max(...[...document.querySelectorAll("main *")]
  .filter((each) => each.checkVisibility())
  .flatMap((each) => getComputedStyle(each).color.match(/\\d+/g).slice(0, 3)))"""
PAPER = "getComputedStyle(document.documentElement).backgroundColor"


def squeezed(text):
    return "".join(text.split())


@pytest.mark.parametrize(("paper", "theme"), [("A4", "light"), ("Letter", "dark")])
def test_a_full_sheet_prints_in_black_with_nothing_cut_off(table, sheet, paper, theme):
    for name, notes in ITEMS.items():
        gear.add_item(table.player.actor, character_id=table.thief.pk, gear=Gear(name, "gear"), notes=notes)
    OpenForm(table.player, "edit_notes", table.thief.pk).save(notes=NOTES)
    page = sheet(screen=LAPTOP)
    page.emulate_media(media="print", color_scheme=theme)

    pages = PdfReader(BytesIO(page.pdf(format=paper))).pages

    # Chromium leaves out of a PDF the letters that fall off its page.
    printed = squeezed("".join(each.extract_text() for each in pages))
    wanted = ["Wren", "Open Locks", "Breath", *ITEMS, *ITEMS.values(), *NOTES.split("\n\n")]
    assert [text for text in wanted if squeezed(text) not in printed] == []
    assert [text for text in ("At the table", "Edit notes", "Sessions") if squeezed(text) in printed] == []
    assert len(pages) <= 5
    assert page.evaluate(PALEST_INK) < 100
    assert page.evaluate(PAPER) == "rgb(255, 255, 255)"
    # Anything wider than the paper would make Chromium shrink the whole sheet to fit.
    page.set_viewport_size({"width": 680, "height": 900})
    assert page.evaluate("document.documentElement.scrollWidth") <= 680


def test_a_sheet_that_the_gm_prints_is_the_one_that_its_player_would(table, visit):
    wren = table.thief
    OpenForm(table.gm, "edit_gm_notes", wren.pk).save(gm_notes="Secretly a changeling")
    tabs = [visit(person, "sheet", wren.pk, screen=LAPTOP) for person in (table.gm, table.player)]
    assert all(
        secret in tabs[0].inner_text("main").lower() for secret in ("changeling", "unseen, for the gm")
    )

    gms, players = ([each.extract_text() for each in PdfReader(BytesIO(tab.pdf())).pages] for tab in tabs)

    assert gms == players
