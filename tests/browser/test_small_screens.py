"""Every page fits a small phone, with the longest names that the forms allow."""

from datetime import date
from pathlib import Path

import pytest
from playwright.sync_api import expect

from campaigns import seating
from campaigns.edits import Edits
from play.demo import demo_for
from play.models import Roll
from play.rolls.actions import Circumstances, make_roll
from play.sessions import actions as sessions
from rules.catalogue import RULESETS
from tests.browser.steps import PHONE, button
from tests.cast import Person, account

pytestmark = pytest.mark.browser

LONG = "Wolfeschlegelsteinhausenbergerdorff"
OVERLAPS = Path(__file__).with_name("overlaps.js").read_text()
WIDTH = "Math.max(document.documentElement.scrollWidth, innerWidth)"


def too_wide(page, paths):
    widths = {}
    for path in paths:
        assert page.goto(path).ok, path
        page.evaluate("for (const each of document.querySelectorAll('details')) each.open = true")
        widths[path] = page.evaluate(WIDTH)
    return {path: width for path, width in widths.items() if width > PHONE["viewport"]["width"]}


def test_no_page_scrolls_sideways(table, visit, new_page):
    gm, thief = table.gm, table.thief
    elf = table.seat(LONG).create(LONG, "elf", level=5, wares=["sword", "leather"])
    seating.rename_campaign(gm.actor, edits=Edits.over({"name": table.campaign.name}, name=LONG))
    sessions.start_session(gm.actor, played_on=date(2025, 3, 1), title=LONG)
    make_roll(
        gm.actor,
        character_id=thief.pk,
        action_id="pick_pockets",
        circumstances=Circumstances(LONG, {}, 2, LONG),
    )
    sessions.edit_session(gm.actor, number=1, edits=Edits.over({}, log=f"{LONG * 2}\n\n    {LONG * 2}"))
    sessions.close_session(gm.actor, number=1, awards={thief.pk: 3, elf.pk: 4})
    sessions.start_session(gm.actor, played_on=date(2025, 3, 8))
    page = visit(gm, "people")
    invite = page.get_by_role("textbox", name="Invite for players").input_value()
    button(page, "Re-seat the whole party").click()
    seat_link = page.get_by_role("textbox", name=f"Seat link for {LONG}").input_value()

    routes = [
        *[
            (name,)
            for name in (
                "table",
                "people",
                "seat_links",
                "sessions",
                "departed",
                "new_character",
                "edit_target",
            )
        ],
        *[(name, elf.pk) for name in ("sheet", "shop", "spell_list", "ledger", "edit_traits", "edit_coins")],
        ("sheet", thief.pk),
        ("roll_with_options", thief.pk, "pick_pockets"),
        ("amend_roll", Roll.objects.get().pk),
        ("session", 1),
        ("session", 2),
        ("close_session", 2),
    ]
    wide = too_wide(page, ["/", "/new/", "/account/", *(gm.url(*route) for route in routes)])
    wide |= too_wide(new_page("Stranger"), ["/sign-in/", invite, seat_link])
    assert wide == {}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_no_page_of_a_ruleset_scrolls_sideways(server, visit, ruleset):
    user = account("Greta")
    campaign = demo_for(user, ruleset)
    gm = Person(campaign, user)
    party = list(campaign.characters.order_by("pk"))
    campaign.characters.filter(pk=party[0].pk).update(name=LONG)

    routes = [
        *[
            (name,)
            for name in ("table", "rules", "house_rules", "edit_check", "new_character", "edit_target")
        ],
        *[(name,) for name in ("odds_of_a_roll", "odds_of_dice")],
        *[("odds_of_thieves",), ("odds_forecast",)] * (campaign.ruleset != "wasteland"),
        *[("edit_panel", panel.id) for panel in list(campaign.rules.panels())[:6]],
        *[("sheet", character.pk) for character in party],
        *[("shop", party[0].pk)] * bool(campaign.rules.wares),
        ("close_session", campaign.sessions.get(closed_at=None).number),
    ]
    assert too_wide(visit(gm, "people"), [gm.url(*route) for route in routes]) == {}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_no_labels_overlap_on_the_narrowest_phone_or_in_large_type(server, visit, ruleset):
    user = account("Greta")
    campaign = demo_for(user, ruleset)
    gm = Person(campaign, user)
    page = visit(gm, "people", screen={"has_touch": True})
    devtools, faults = page.context.new_cdp_session(page), {}

    for route in [("table",), ("sheet", campaign.characters.earliest("pk").pk), ("new_character",)]:
        page.goto(gm.url(*route))
        for width, type_size in [(320, 16), (360, 24)]:
            page.set_viewport_size({"width": width, "height": 640})
            devtools.send("Page.setFontSizes", {"fontSizes": {"standard": type_size}})
            faults |= dict.fromkeys(page.evaluate(OVERLAPS), (route[0], width))

    assert faults == {}


def test_a_table_that_is_cut_off_says_so_for_as_long_as_it_is(table, visit):
    page = visit(table.gm, "edit_panel", "levels-thief")
    grid = page.locator(".grid.cells")
    cue = "grid => getComputedStyle(grid, '::before').content"
    expect(grid).to_have_attribute("data-more-to-the-right", "")
    assert "Scroll sideways" in grid.evaluate(cue)

    grid.evaluate("grid => (grid.scrollLeft = grid.scrollWidth)")
    expect(grid).not_to_have_attribute("data-more-to-the-right", "")

    page.set_viewport_size({"width": 2000, "height": 900})
    expect(grid).not_to_have_attribute("data-too-wide", "")
    assert grid.evaluate(cue) == "none"
