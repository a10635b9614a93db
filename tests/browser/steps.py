"""What a person does, and where they look."""

import re

from playwright.sync_api import expect

from characters.wounds import shift_hit_points
from play.rolls.actions import Circumstances, make_roll

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
LAPTOP = {"viewport": {"width": 1440, "height": 900}}
ABILITIES = ["Strength", "Intelligence", "Wisdom", "Dexterity", "Constitution", "Charisma"]


def until_live(page):
    expect(page.locator("#connection")).to_have_attribute("data-state", "live")


def button(within, name):
    return within.get_by_role("button", name=name)


def link(within, name):
    return within.get_by_role("link", name=name)


def field(within, label):
    return within.get_by_label(label, exact=True)


def skill(page, name):
    return button(page.get_by_role("main"), re.compile(f"^{name}"))


def cards(page, text):
    return page.locator("#feed article").filter(has_text=text)


def latest(page):
    return page.locator("#feed article").first


def gear(page, name):
    return page.locator("#gear li").filter(has_text=name)


def hit_points(page):
    return page.get_by_title("Damage, heal or set")


def open_options(page, name):
    link(page, f"Options for {name}").click()
    dialog = page.get_by_role("dialog")
    expect(dialog).to_be_visible()
    return dialog


def go_to(page, tab):
    link(page.get_by_role("navigation", name="Campaign"), tab).click()
    until_live(page)


def submit(page, name, answers):
    """Fills in the form that is open, by its labels, and sends it."""
    form = page.locator(".editor")
    fill_in(form, answers)
    form.get_by_role("button", name=name, exact=True).click()
    expect(form).to_have_count(0)


def fill_in(within, answers):
    """True ticks a box or a radio button."""
    for label, answer in answers.items():
        if answer is True:
            field(within, label).check()
        else:
            field(within, label).fill(str(answer))


def begin_character(page, name, answers):
    link(page, "Make a character").click()
    expect(page.get_by_role("heading", name="New character")).to_be_visible()
    until_live(page)
    fill_in(page, {"Character’s name": name, **answers})


def finish_with_the_kit(page):
    button(page, "Create, and buy gear").click()
    expect(button(page, "Buy the kit")).to_be_visible()
    until_live(page)
    button(page, "Buy the kit").click()
    expect(button(page, "Buy the kit")).to_be_hidden()
    link(page, "Go to the sheet").click()
    expect(page.locator("#gear")).to_contain_text("Backpack")
    until_live(page)


def stop_the_clock(page):
    """So that the machine's speed cannot decide whether two taps are a double tap."""
    page.clock.set_fixed_time("2025-03-01T20:00:00")


def gm_rolls(table, subject=""):
    """An open roll by someone else, away from the browser."""
    circumstances = Circumstances(subject)
    make_roll(
        table.gm.actor, character_id=table.thief.pk, action_id="remove_traps", circumstances=circumstances
    )


def gm_wounds(table, damage):
    shift_hit_points(table.gm.actor, character_id=table.thief.pk, by=-damage)


def composer(page):
    return field(page.locator("#composer"), "Dice, or a message")


def say(page, line, whisper=False):
    field(page.locator("#composer"), "Only the GM sees it").set_checked(whisper)
    composer(page).fill(line)
    composer(page).press("Enter")
    expect(composer(page)).to_have_value("")
