"""Kestrel's scene from the source, by clicking alone: the GM on a laptop, and her player on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    LAPTOP,
    begin_character,
    button,
    cards,
    field,
    fill_in,
    gear,
    hit_points,
    latest,
    link,
    submit,
    until_live,
)

pytestmark = pytest.mark.browser

KESTREL = {
    "Strength": 2,
    "Barter": 21,
    "Energy Weapons": 31,
    "Small Guns": 17,
    "Melee Weapons": 10,
    "Unarmed": 6,
    "Medicine": 30,
    "Repair": 51,
    "Lockpick": 40,
    "Hit points": 40,
    "Caps": 100,
}
MUTANT = "Super mutant"


@pytest.fixture
def ruleset():
    return "wasteland"


def test_kestrels_scene_gives_the_numbers_of_the_source(table, visit, dice):
    gm, kestrel = visit(table.gm, "table", screen=LAPTOP), visit(table.player, "table")
    begin_character(kestrel, "Kestrel", KESTREL)
    button(kestrel, "Create").click()
    expect(hit_points(kestrel)).to_have_text("40 / 40")
    until_live(kestrel)

    buy_and_sell_a_gun(kestrel)
    fight_the_mutant(gm, kestrel, dice)
    heal(kestrel)
    repair_the_rifle(kestrel)
    jam_a_lock_and_get_its_key(gm, kestrel, dice)


def begin(page, action):
    link(page.locator(".skills"), f"{action}…").click()
    dialog = page.get_by_role("dialog")
    expect(dialog).to_be_visible()
    return dialog


def pick(dialog, label, item):
    choice = dialog.get_by_role("combobox", name=label)
    choice.select_option(choice.locator("option").filter(has_text=item).get_attribute("value"))


def add(page, kind, name, stats):
    carried = gear(page, name).count()
    link(page.locator("#own-items"), kind).click()
    submit(page, "Add", {"Name": name, **stats})
    expect(gear(page, name)).to_have_count(carried + 1)


def buy_and_sell_a_gun(kestrel):
    caps = kestrel.locator("#coins dd")
    dialog = begin(kestrel, "Buy")
    fill_in(dialog, {"What to buy": "Old gun", "Its value in caps": 50, "Weapon": True})
    pick(dialog, "A weapon’s skill", "Small Guns")
    expect(dialog.locator(".prospect")).to_contain_text("90 caps")
    submit(kestrel, "Buy", {})
    expect(latest(kestrel)).to_contain_text("Kestrel pays 90 caps.")
    expect(caps).to_have_text("10")
    expect(gear(kestrel, "Old gun")).to_have_count(1)

    begin(kestrel, "Sell")
    submit(kestrel, "Sell", {})
    expect(latest(kestrel)).to_contain_text("Kestrel gets 10 caps.")
    expect(caps).to_have_text("20")
    expect(gear(kestrel, "Old gun")).to_have_count(0)


def fight_the_mutant(gm, kestrel, dice):
    add(kestrel, "Weapon", "10mm pistol", {"Damage": 4, "Ammunition": 12})
    add(kestrel, "Weapon", "Sawed-off shotgun", {"Damage": 18, "To hit at close range": 50})
    add(kestrel, "Weapon", "Knife", {"Damage": 6, "Melee weapons": True})
    link(gm, "New target").click()
    shown = "Players see this name, and can roll against it"
    submit(gm, "Save", {"Name": MUTANT, "Hit points": 36, shown: True})
    mutant = gm.locator("#monsters li").filter(has_text=MUTANT)

    for weapon, chance, choices, face, damage, left in [
        ("10mm pistol", 17, {"Arm": 27}, 20, 3, 33),
        ("Sawed-off shotgun", 17, {"Close": 67, "Head": 57}, 44, 23, 10),
        ("Knife", 10, {"Arm": 20}, 20, 8, 2),
        ("Bare hands", 6, {"Leg": 16}, 15, 2, 0),
    ]:
        take_aim(kestrel, weapon, chance, choices)
        dice.load(face)
        submit(kestrel, "Roll", {})
        expect(latest(kestrel)).to_contain_text(f"Kestrel does {damage} damage.")
        button(gm.locator("#feed"), f"Apply {damage} damage").click()
        expect(mutant).to_contain_text(f"{left} / 36")
    expect(mutant).to_contain_text("Down")
    expect(gear(kestrel, "10mm pistol")).to_contain_text("11 shots")


def take_aim(kestrel, weapon, chance, choices):
    """The odds follow each choice."""
    dialog = begin(kestrel, "Attack")
    odds = dialog.locator(".prospect .odds")
    button(dialog, MUTANT).click()
    pick(dialog, "Weapon", weapon)
    expect(odds).to_have_text(f"{chance}%")
    for choice, new_chance in choices.items():
        field(dialog, choice).check()
        expect(odds).to_have_text(f"{new_chance}%")


def heal(kestrel):
    hit_points(kestrel).click()
    submit(kestrel, "Damage", {"Amount": 22})
    expect(hit_points(kestrel)).to_have_text("18 / 40")
    add(kestrel, "Medicine", "Stimpak", {"Hit points it can restore": 50})

    begin(kestrel, "Heal")
    submit(kestrel, "Heal", {})
    expect(latest(kestrel)).to_contain_text("Kestrel restores 15 hit points.")
    expect(hit_points(kestrel)).to_have_text("33 / 40")
    expect(gear(kestrel, "Stimpak")).to_have_count(0)


def repair_the_rifle(kestrel):
    for durability in (30, 24):
        add(kestrel, "Weapon", "Hunting rifle", {"Durability": durability})
    dialog = begin(kestrel, "Repair Gear")
    pick(dialog, "Repair", "durability 30")
    pick(dialog, "By breaking up", "durability 24")
    submit(kestrel, "Repair Gear", {})
    expect(gear(kestrel, "Hunting rifle")).to_have_count(1)
    expect(gear(kestrel, "Hunting rifle")).to_contain_text("durability 51")


def jam_a_lock_and_get_its_key(gm, kestrel, dice):
    jam = kestrel.locator(".notice").filter(has_text="“Safe” is jammed")
    begin(kestrel, "Lockpick")
    dice.load(61)
    submit(kestrel, "Roll", {"Which lock": "Safe"})
    expect(jam).to_be_visible()
    expect(jam.get_by_role("button")).to_have_count(0)

    dialog = begin(kestrel, "Lockpick")
    field(dialog, "Which lock").fill("safe")
    button(dialog, "Roll").click()
    expect(dialog.get_by_role("alert")).to_contain_text("is jammed")

    button(gm, "Give the key").click()
    expect(jam).to_be_hidden()
    dice.load(40)
    submit(kestrel, "Roll", {"Which lock": "Safe"})
    expect(cards(gm, "The lock gives way.")).to_have_count(1)
