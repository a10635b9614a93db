"""A dungeon scene and a fight: the GM's laptop, two phones and the table display, none of them reloaded."""

import re
from dataclasses import dataclass
from datetime import date

import pytest
from playwright.sync_api import Page, expect

from campaigns.models import DisplayLink
from characters import creation, spells
from play.sessions import actions as sessions
from tests.browser.steps import (
    LAPTOP,
    button,
    cards,
    gear,
    hit_points,
    latest,
    link,
    open_options,
    say,
    skill,
    submit,
    until_live,
)
from tests.cast import AVERAGE
from tests.characters.pages import OpenForm, accepted

pytestmark = pytest.mark.browser


@dataclass
class Screens:
    gm: Page
    wren: Page
    osric: Page
    tv: Page

    @property
    def all(self):
        return [self.gm, self.wren, self.osric, self.tv]


@pytest.fixture
def at(table, visit, new_page):
    table.player.create("Wren", wares=["thieves_tools", "dagger", "torches"])
    osric = table.other_player.create("Osric", "cleric", level=2, hit_points=12, wares=["mace"])
    by = table.other_player.actor
    spells.learn_spell(by, character_id=osric.pk, name="Cure Light Wounds", level=1)
    spells.prepare_spell(by, character_id=osric.pk, spell_id=osric.spells.get().pk, by=1)
    hired = {"name": "Tam", "level": 1, "traits": AVERAGE | {"class": "fighter"}, "hit_points": 5, "money": 0}
    creation.create_character(by, **hired, is_retainer=True, employer_id=osric.pk)
    OpenForm(table.gm, "edit_panel", "options").save(real_dice="on")
    sessions.start_session(table.gm.actor, played_on=date(2025, 3, 1))
    accepted(table.gm.post("renew_display"))
    tv = new_page("Television", LAPTOP)
    tv.goto(DisplayLink.objects.get().get_absolute_url())
    until_live(tv)
    gm = visit(table.gm, "campaign", screen=LAPTOP)
    gm.on("dialog", lambda question: question.accept())
    return Screens(gm, visit(table.player, "campaign"), visit(table.other_player, "campaign"), tv)


def test_a_dungeon_scene_and_a_fight_need_no_reload(at, dice):
    loads = []
    for page in at.all:
        page.on("load", lambda page: loads.append(page.url))

    light_a_torch(at)
    pay_for_two_tries_at_a_lock(at, dice)
    listen_unseen(at)
    wait_for_a_ruling(at, dice)
    save_against_the_gas(at, dice)
    fall_and_take_it_back(at, dice)
    meet_the_skeletons(at, dice)
    turn_them_in_vain(at, dice)
    cut_one_down(at, dice)
    take_a_blow(at, dice)
    break_their_morale(at, dice)
    heal_with_a_spell(at, dice)
    divide_the_loot(at)
    rest_as_the_torch_dies(at)
    write_it_down(at)

    assert loads == []


def row(gm, name):
    return gm.locator("#party li, #monsters li").filter(has_text=name)


def light_a_torch(at):
    button(at.gm, "Start the clock").click()
    button(at.wren.locator("#clock"), "Light a torch").tap()
    for page in at.all:
        expect(page.locator("#clock")).to_contain_text("Wren’s torch: 6 turns")
    expect(gear(at.wren, "Torches")).to_contain_text("× 5")


def pay_for_two_tries_at_a_lock(at, dice):
    dice.load(2, 3)
    skill(at.wren, "Open Locks").tap()
    expect(at.gm.locator("#clock")).to_contain_text("Wren: Open Locks")
    open_options(at.wren, "Open Locks")
    submit(at.wren, "Roll", {"Your own dice": "6 5"})
    expect(cards(at.tv, "The lock gives way.")).to_contain_text("Real dice")

    dice.load(4)
    button(at.gm, "Advance 2 turns").click()
    expect(cards(at.gm, "Wandering monsters")).to_contain_text("Nothing comes")
    for page in (at.wren, at.tv):
        expect(page.locator("#clock")).to_contain_text("Wren’s torch: 4 turns")
        expect(cards(page, "Wandering")).to_have_count(0)


def listen_unseen(at):
    button(at.gm, "Listen").click()
    expect(cards(at.gm, "Hear Noise")).to_have_count(3)
    say(at.gm, "All is quiet.")
    for page in (at.wren, at.osric, at.tv):
        expect(latest(page)).to_contain_text("All is quiet.")
        expect(cards(page, "Hear Noise")).to_have_count(0)


def wait_for_a_ruling(at, dice):
    link(row(at.gm, "Wren"), "Remove Traps").click()
    at.gm.get_by_role("radio", name="Veiled").check()
    dice.load(4, 4)
    submit(at.gm, "Roll", {"Hidden modifier": 5})
    expect(latest(at.wren)).to_contain_text("The GM will say how it went.")
    button(at.gm.locator("#waiting"), "Tell the outcome").click()
    expect(latest(at.wren).locator(".outcome.good")).to_be_attached()
    expect(latest(at.wren)).not_to_contain_text("+5")
    expect(at.gm.locator("#waiting")).to_have_count(0)


def save_against_the_gas(at, dice):
    link(at.gm, "Ask for a roll").click()
    submit(at.gm, "Ask", {"Breath": True})
    request = at.gm.locator("#requests")
    dice.load(19)
    button(at.wren.locator("#page, #tray"), "Save: breath").last.tap()
    expect(request.locator("li").filter(has_text="Wren")).to_contain_text("Saved")

    dice.load(2, 2)
    button(request, "Roll for the 2 still out").click()
    expect(request.locator("li").filter(has_text="Osric")).to_contain_text("Failed")
    expect(button(at.osric, "Save: breath")).to_have_count(0)
    button(request, "Clear").click()
    expect(request).to_have_count(0)


def fall_and_take_it_back(at, dice):
    dice.load(20)
    skill(at.osric, "Ability Check: Dexterity").tap()
    expect(latest(at.tv)).to_contain_text(re.compile("Osric.*dexterity", re.IGNORECASE))
    link(at.osric, "Falling Damage").tap()
    dice.load(4)
    submit(at.osric, "Roll", {})
    expect(hit_points(at.osric)).to_have_text("8 / 12")

    button(cards(at.gm, "Falling Damage"), "Void").click()
    expect(hit_points(at.osric)).to_have_text("12 / 12")
    expect(cards(at.tv, "Falling Damage")).to_contain_text("Voided by the GM")


def meet_the_skeletons(at, dice):
    link(at.gm, "New monster").click()
    stats = {"Armour class": 7, "Hit Dice": "1", "Damage": "1d6", "Morale": 8, "Hit points": 3}
    submit(at.gm, "Save", {"Name": "Skeleton", "How many": 2, "Undead": True, **stats})
    dice.load(6, 6)
    button(row(at.gm, "Osric").first, "Reaction").click()
    expect(latest(at.gm)).to_contain_text("Reaction")
    expect(at.tv.locator("body")).not_to_contain_text("Skeleton")

    button(at.gm, "Show all 2").click()
    expect(at.tv.locator("#foes")).to_contain_text("Skeleton 1, Skeleton 2")
    dice.load(5, 2)
    button(at.gm, "Start a fight").click()
    for page in at.all:
        expect(page.locator("#fight [aria-current]")).to_have_text("The party · 5")


def turn_them_in_vain(at, dice):
    dice.load(1, 1)
    skill(at.osric, "Turn Undead").tap()
    button(at.osric.get_by_role("dialog"), "Skeleton 2").tap()
    button(at.osric.get_by_role("dialog"), "Roll").tap()
    expect(latest(at.tv)).to_contain_text("Osric Turn Undead")


def cut_one_down(at, dice):
    aim = button(at.wren.locator("#aim"), "Skeleton 1")
    aim.tap()
    expect(aim).to_have_attribute("aria-pressed", "true")
    dice.load(12, 3)
    skill(at.wren, "Attack: Dagger").tap()
    button(at.gm, "Apply 3 damage").click()
    expect(row(at.gm, "Skeleton 1")).to_contain_text("0 / 3")
    expect(at.tv.locator("#foes")).to_contain_text("Skeleton 1 (down)")
    expect(aim).to_have_count(0)


def take_a_blow(at, dice):
    button(at.gm, "Next to act").click()
    expect(at.wren.locator("#fight [aria-current]")).to_have_text("Their foes · 2")
    link(at.gm, "Skeleton 2: Attack").click()
    dice.load(18, 5)
    submit(at.gm, "Wren", {})
    button(at.gm, "Apply 5 damage").click()
    expect(hit_points(at.wren)).to_have_text("3 / 8")

    button(at.wren, "Take 1 damage").tap()
    expect(at.tv.locator(".standing")).to_contain_text("2 / 8")
    button(cards(at.wren, "takes 1 damage"), "Undo").tap()
    expect(row(at.gm, "Wren")).to_contain_text("3 / 8")


def break_their_morale(at, dice):
    button(at.gm, "Next round").click()
    expect(at.tv.locator("#fight")).to_contain_text("Round 2")
    link(at.gm, "Skeleton 2: Morale").click()
    dice.load(6, 5)
    submit(at.gm, "Roll", {})
    button(cards(at.gm, "Breaks"), "Reveal all").click()
    expect(latest(at.tv)).to_contain_text("Skeleton 2 flees")
    dice.load(1, 1)
    button(at.gm, "Loyalty").click()
    expect(latest(at.gm)).to_contain_text("Tam stays.")

    button(at.gm, "End the fight").click()
    for page in at.all:
        expect(page.locator("#fight")).to_have_count(0)


def heal_with_a_spell(at, dice):
    link(at.osric, "Save a roll of your own").tap()
    submit(at.osric, "Save", {"Name": "Healing hands", "Dice": "1d6+1"})
    button(at.osric, "Cast Cure Light Wounds").tap()
    expect(at.osric.locator("#spells")).to_contain_text("1 cast")
    dice.load(3)
    skill(at.osric, "Healing hands").tap()
    link(cards(at.gm, "Healing hands"), "Damage or heal").click()
    submit(at.gm, "Apply", {"Healing": True, "Wren": True})
    expect(hit_points(at.wren)).to_have_text("7 / 8")


def divide_the_loot(at):
    load = at.osric.locator("#load").inner_text()
    link(gear(at.wren, "Dagger"), "Dagger").tap()
    link(at.wren.locator(".editor"), "Hand over").tap()
    submit(at.wren, "Hand over", {"Osric": True})
    expect(gear(at.osric, "Dagger")).to_be_visible()
    expect(at.osric.locator("#load")).not_to_have_text(load)

    link(at.wren.locator("#coins"), "Hand over").tap()
    at.wren.get_by_role("radio", name="stash").check()
    submit(at.wren, "Hand over", {"Amount": 40})
    expect(latest(at.gm)).to_contain_text("puts in the stash: 40 gp")
    say(at.wren, "I keep the ring", whisper=True)
    expect(latest(at.gm)).to_contain_text("I keep the ring")


def rest_as_the_torch_dies(at):
    at.gm.locator("#more-clock summary").click()
    link(at.gm, "Several turns").click()
    submit(at.gm, "Advance", {"Turns": 3})
    expect(at.osric.locator("#clock")).to_contain_text("Rest is due")
    expect(cards(at.osric, "I keep the ring")).to_have_count(0)
    button(at.gm, "Rest a turn").click()
    expect(at.tv.locator("#clock")).to_contain_text("Wren’s torch: out")

    button(at.gm, "A night’s sleep").click()
    expect(button(at.osric, "Cast Cure Light Wounds")).to_be_visible()


def write_it_down(at):
    link(at.gm, "Edit the shared log").click()
    at.gm.locator("#log textarea").fill("We held the **crypt**.")
    button(at.gm, "Done").click()
    expect(at.gm.locator("#log strong")).to_have_text("crypt")
