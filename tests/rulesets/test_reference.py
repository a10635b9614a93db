import re
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from rules.catalogue import ruleset_for
from rules.dice import RandomDice
from rules.errors import Refused
from rules.results import SITUATION
from tests.cast import Table
from tests.characters.pages import main_part, read, text

CAMPAIGNS = [
    ("bx", {}, "Jovial Priest"),
    ("bx", {"advancement": "classic", "percentile_thief": True}, "Jovial Priest"),
    ("bx", {"graded_throws": True}, "Anarea"),
    ("bfrpg", {}, "emptyz.com"),
    ("bfrpg", {"advancement": "roll", "graded_throws": True}, "Anarea"),
    ("throw", {}, "Anarea"),
    ("throw", {"advancement": "classic", "percentile_thief": True}, "Anarea"),
    ("wasteland", {}, "Papers & Pencils"),
    ("wasteland", {"barter": "exact", "melee_aim_scales_damage": True}, "Papers & Pencils"),
    ("wasteland", {"barter": "off"}, "Papers & Pencils"),
]


@pytest.mark.parametrize(("ruleset", "options", "author"), CAMPAIGNS)
def test_the_rules_page_covers_every_skill_in_finished_words(db, ruleset, options, author):
    page = main_part(Table(ruleset, **options).spectator, "rules").text

    words, anchors = text(page), re.findall(r'<section class="chapter" id="([^"]+)"', page)
    assert re.findall(r".{0,30}(?:[{}]|\bNone\b|[a-z]_[a-z]).{0,30}", words) == []
    assert author in words
    assert 'class="ruling"' in page
    assert len(anchors) == len(set(anchors))
    assert set(anchors) == set(re.findall(r'chip" href="#([^"]+)"', page))
    assert {action.id for action in ruleset_for(ruleset, options).skills} <= set(anchors)


def variations(action, tables):
    """Its facts with each changed in turn, alone and together with each switch."""
    changes = [{}]
    for key, info in action.facts.declared().items():
        if key == "edge" and not tables.graded_throws:
            continue  # Only a graded throw gives an attack one.
        values = action.facts.options(key, tables) or (
            [True, False] if info.annotation is bool else [1, 6, 18]
        )
        changes += [{key: value} for value in values]
    switches = [{}, *(change for change in changes if any(value is True for value in change.values()))]
    # A level and a modifier with which most things can be tried, and come off.
    usual = {key: 10 for key in ("level", "range_modifier") if key in action.facts.declared()}
    return [usual | switch | change for switch in switches for change in changes]


def modifiers_in(checks):
    named = {each.reason for check in checks for each in check.modifiers if each.value}
    return {reason.casefold() for reason in named - {SITUATION}}


def modifiers_of(action, tables):
    dice, found = RandomDice(Random(0)), set()
    for given in variations(action, tables):
        with suppress(Refused):
            facts = action.facts.read(given)
            for _ in range(4):
                found |= modifiers_in(action.resolve(facts, tables, dice).checks)
    return found


def modifiers_outside_actions(rules):
    """Those of initiative and of a new level's hit points."""
    dice, checks = RandomDice(Random(0)), []
    for specimen in rules.specimens() if rules.class_names else ():
        gifted = replace(specimen, traits={**specimen.traits, "dex": 18, "con": 18})
        checks.append(rules.roll_initiative(dice, gifted))
        for level in range(1, rules.top_level(gifted) + 1):
            checks.append(rules.hit_points_for_level(replace(gifted, level=level), dice).check)
    return modifiers_in(checks)


@pytest.mark.parametrize(("ruleset", "options"), [each[:2] for each in CAMPAIGNS])
def test_every_modifier_and_outcome_that_a_roll_can_show_is_on_the_page(db, ruleset, options):
    rules, page = ruleset_for(ruleset, options), main_part(Table(ruleset, **options).spectator, "rules").text
    sections = dict(re.findall(r'<section class="chapter" id="([^"]+)">(.*?)</section>', page, re.S))
    own = {action.id: sections.pop(action.id) for action in rules.skills}
    chapters = text(" ".join(sections.values())).casefold()
    unlisted = [*rules.foe_actions, *([rules.advance] if rules.tables.advancement == "roll" else [])]
    unlisted += [rules.action("substitute")] if "filch" in own else []

    missing = [name for name in modifiers_outside_actions(rules) if name not in chapters]
    for action in (*rules.skills, *unlisted):
        html = own.get(action.id, page)
        about_it = text(html).casefold() + chapters
        missing += [(action.id, name) for name in modifiers_of(action, rules.tables) if name not in about_it]
        explained = set(map(text, re.findall(r"<li><b>([^<]*)\.</b> \w", html)))
        happen = action.words.outcomes.keys() - {*action.words.never, "double_one"}
        missing += [(action.id, key) for key in happen if action.words.label_of(key) not in explained]

    assert missing == []


@pytest.mark.parametrize(
    ("ruleset", "house_rules", "shown"),
    [
        ("bx", {"thief": {"1": {"favoured": 6, "other": 7}}}, "Hear, in 6 1 6 7 "),
        ("bx", {"classes": {"elf": {"advance_on": 9}}}, "Elf 9+"),
        ("bx", {"awards": [0, 4, 8]}, "XP awards: 0, 1, 2."),
        ("bx", {"advancement": "classic", "prime_bonuses": {"16": 25}}, "+25% from 16"),
        ("bfrpg", {"hidden_armour_bonus": 6}, "has +6 armour class"),
        ("bfrpg", {"from_behind": 7}, "Strength and +7"),
        ("bfrpg", {"thief": {"1": {"open_locks": 44}}}, "Listen 1 44 20 "),
        ("bfrpg", {"races": {"human": {"xp_bonus_percent": 15}}}, "+15%"),
        ("bx", {"ranges": {"long": -3}}, "−3 at long"),
        ("bx", {"halfling_missile_bonus": 3}, "keen eye: +3"),
        ("bx", {"halfling_initiative_bonus": 2}, "nimble, and adds +2"),
        ("bx", {"classes": {"fighter": {"hear_noise_in_6": 3}}}, "Fighter 3 in 6"),
        ("bx", {"double_one_stays": True}, "Double 1. The character stays"),
        ("bx", {"dungeon": {"wander_in_6": 4}}, "4 in 6 of a wandering monster"),
        ("bfrpg", {"races": {"elf": {"missile_bonus": 2, "initiative_bonus": 3}}}, "Elf +2 +3"),
        ("bx", {"sundries_weigh": 55}, "counts as 55 in all"),
        ("bx", {"turning": {"needs": {"1": [5, 6, 7, 8, 9, 10, 11, 12]}}}, "1 5 6 7 8 9 10 11 12 2 T"),
        ("bfrpg", {"falling": {"most_dice": 12}}, "up to 12 dice"),
        ("bfrpg", {"loads": {"3": {"light": 26}}}, "3 26 60 20 40"),
        ("throw", {"throws": {"per_difficulty": 7}}, "plus 7 for each"),
        ("wasteland", {"difficulties": {"hard": -17}}, "17"),
    ],
)
def test_the_numbers_follow_the_house_rules(db, ruleset, house_rules, shown):
    table = Table(ruleset)
    assert shown not in read(table.player, "rules")

    table.campaign.house_rules = house_rules
    table.campaign.save(update_fields=["house_rules"])

    assert shown in read(table.player, "rules")


def test_selling_has_its_rounding_and_its_options(db):
    page = main_part(Table("wasteland").player, "rules").text

    selling = page.partition('id="sell"')[2].partition("</section>")[0]
    assert all(words in selling for words in ("nearest 10", "exact", "no barter", "rounds down"))


BX_FIGURES = [
    "+1 at short range, −1 at long range. Bare hands do d2",
    "Wisdom against magic",
    "at or under the score",
    "2* HD",
    "6 to 8 Uncertain",
    "first d6 comes at 10 ft",
    "Each side rolls a d6",
    "7 8 9 10 10 12",
    "600 90′ (30′)",
    "A torch burns 6 turns",
    "heals d3 hit points",
]
BASIC_FANTASY_FIGURES = [
    "+1 at short range, −2 at long range. Bare hands do d3",
    "thrown weapon or a sling",
    "Constitution against poison",
    "natural 20 always saves",
    "1 17+ 2 16+",
    "Skeleton Zombie",
    "3 to 7 Hostile 8 to 11 Willing",
    "first d6 comes at 5 ft",
    "0 13 14 15 16 18",
    "9 60 150 50 100",
    "A torch burns d4+4 turns",
    "heals 1 hit point.",
]


@pytest.mark.parametrize(
    ("ruleset", "own", "foreign"),
    [
        ("bx", BX_FIGURES, BASIC_FANTASY_FIGURES),
        ("throw", BX_FIGURES, BASIC_FANTASY_FIGURES),
        ("bfrpg", BASIC_FANTASY_FIGURES, BX_FIGURES),
        ("wasteland", [], BX_FIGURES + BASIC_FANTASY_FIGURES),
    ],
)
def test_the_rules_page_gives_the_ordinary_rules_of_its_own_game(db, ruleset, own, foreign):
    page = read(Table(ruleset).player, "rules")

    assert [each for each in own + foreign if each in page] == own
