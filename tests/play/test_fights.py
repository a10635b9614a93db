"""Rounds, monsters and aim."""

import re

import pytest

from campaigns.models import Role
from tests.cast import Table
from tests.characters.pages import OpenForm, accepted, errors_in, fresh, main_part, read, refusal, text
from tests.play.evening import frames, last_card, monsters, roll, start, what_players_get

RULESETS = ["bx", "bfrpg", "throw", "wasteland"]


def show(table, foe):
    accepted(table.gm.post("show_target", foe.pk))


def foe_roll(table, foe, action, **data):
    accepted(table.gm.post("roll_for_foe", foe.pk, action, data=data))
    return table.campaign.events.latest("number").card


def wound(table, foe, amount):
    OpenForm(table.gm, "shift_target", foe.pk).save(amount=abs(amount), sign=-1 if amount > 0 else 1)
    return table.campaign.events.latest("number").card


def aims(person, character):
    """The address of each foe's button on the sheet."""
    return re.findall(r'hx-post="([^"]+/aim/[^"]+)"', main_part(person, "sheet", character.pk).text)


def test_sides_roll_each_round_and_act_in_order_or_together(table, dice):
    dice.load(2, 5, 3, 3)

    accepted(table.gm.post("begin_round", 1))
    assert "Round 1 Their foes · 5 The party · 2" in read(table.spectator, "table")
    accepted(table.gm.post("pass_turn"))
    assert re.search(r'aria-current="step">The party', main_part(table.player, "table").text)
    refusal(table.gm.post("pass_turn"))

    accepted(table.gm.post("begin_round", 2))
    assert "Round 2 The party, Their foes together · 3" in read(table.spectator, "table")


def test_one_gms_taps_each_begin_a_round_before_the_page_has_caught_up_but_restart_no_fight(table):
    for number in (1, 2, 2, 2):
        accepted(table.gm.post("begin_round", number))

    assert "It is round 4" in refusal(table.gm.post("begin_round", 1))


def test_a_second_gms_tap_skips_no_round_and_restarts_no_fight(table):
    other_gm = table.other_player
    table.campaign.members.filter(pk=other_gm.member.pk).update(role=Role.GM)
    for number in (1, 2):
        accepted(table.gm.post("begin_round", number))
        assert f"It is round {number}" in refusal(other_gm.post("begin_round", number))

    accepted(table.gm.post("end_fight"))

    assert "It took 2 rounds" in last_card(table.player)
    assert "over" in refusal(table.gm.post("begin_round", 3))


def test_in_basic_fantasy_each_who_stands_rolls_with_dexterity_and_each_kind_once(db, dice):
    table = Table("bfrpg")
    table.player.create("Wren", dex=16)
    OpenForm(table.gm, "shift_hit_points", table.fighter.pk).save(amount=8, sign=-1)
    monsters(table, "Goblin", count=3, hit_points=3, shown="on")
    wound(table, *monsters(table, "Wolf", hit_points=3, shown="on"), 3)
    dice.load(3, 4)

    accepted(table.gm.post("begin_round", 1))

    assert last_card(table.player) == "Round 1 Initiative Wren +2 Dexterity 5 Goblin 4"


@pytest.mark.parametrize("ruleset", RULESETS)
def test_hidden_monsters_leave_no_trace_in_a_fight(db, dice, ruleset):
    table = Table(ruleset)
    hero = table.player.create("Wren")
    start(table)

    def evening(lurkers):
        def scene():
            hidden = monsters(table, "Lurker", count=lurkers, hit_points=5) if lurkers else []
            monsters(table, "Rat", hit_points=2, shown="on")
            for foe in hidden:
                for action in table.campaign.rules.foe_actions:
                    card = foe_roll(table, foe, action.id, victim_id=hero.pk, way=0)
                    accepted(table.gm.post("void_loose_roll", card))
                accepted(table.gm.post("undo_wound", wound(table, foe, 1)))
                OpenForm(table.gm, "edit_target", foe.pk).save(hit_points=4)
            if hidden:
                wound(table, hidden[0], 9)
                accepted(table.gm.post("clear_the_fallen"))
            dice.seeded.seed(1)
            accepted(table.gm.post("begin_round", 1))

        return what_players_get(table, hero, scene)

    assert evening(2) == evening(0)


def test_several_are_numbered_after_their_kind_and_each_rolls_its_hit_points(table, dice):
    dice.load(3, 4, 8, 8)
    first = monsters(table, "Gnoll", count=2, hit_dice="2+1")
    more = monsters(table, "gnoll", count=9, hit_points=5)

    assert [(each.name, each.hit_points) for each in first] == [("Gnoll 1", 8), ("Gnoll 2", 17)]
    assert {each.hit_points for each in more} == {5}
    assert re.findall(r"Hidden: [Gg]noll (\d+)", read(table.gm, "table")) == [str(n) for n in range(1, 12)]


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({}, "hit_points"),
        ({"hit_dice": "lots"}, "hit_dice"),
        ({"hit_dice": "1", "attacks": "bite"}, "attacks"),
        ({"hit_dice": "1", "count": 51}, "count"),
    ],
)
def test_a_stat_block_that_cannot_be_used_is_refused_beside_its_field(table, typed, field):
    assert field in errors_in(OpenForm(table.gm, "add_monster").send(name="Orc", **typed))
    assert not table.campaign.targets.exists()


def test_showing_gives_players_the_names_of_one_or_of_all_its_kind(table):
    goblins = monsters(table, "Goblin", count=3, hit_points=3)
    monsters(table, "Goblin king", hit_points=9)

    show(table, goblins[1])
    assert "In sight Goblin 2 The party" in read(table.player, "table")
    accepted(table.gm.post("show_kind", goblins[0].pk))
    accepted(table.gm.post("hide_target", goblins[2].pk))
    assert re.search("In sight Goblin 1 ?, Goblin 2 The party", read(table.player, "table"))


def test_a_band_that_flees_is_hidden_in_one_tap(table):
    goblins = monsters(table, "Goblin", count=3, hit_points=3, shown="on")
    monsters(table, "Ogre", hit_points=9, shown="on")
    assert "Hide all 3" in read(table.gm, "table")

    accepted(table.gm.post("hide_kind", goblins[0].pk))

    assert "In sight Ogre The party" in read(table.player, "table")


def test_wounds_are_relative_and_each_is_undone_once(table):
    [orc] = monsters(table, "Orc", hit_points=6, shown="on")
    first, _ = wound(table, orc, 4), wound(table, orc, 3)
    assert "Orc (down)" in read(table.player, "table")

    accepted(table.gm.post("undo_wound", first))
    refusal(table.gm.post("undo_wound", first))
    assert (fresh(orc).damage, "(down)" in read(table.player, "table")) == (3, False)

    accepted(table.gm.post("undo_wound", wound(table, orc, -50)))
    assert fresh(orc).damage == 3


@pytest.mark.parametrize(
    ("ruleset", "weak", "strong"),
    [
        ("bx", {"hit_dice": "1", "armour_class": 9}, {"hit_dice": "6", "armour_class": 2}),
        ("bfrpg", {"hit_dice": "1", "morale": 5}, {"hit_dice": "6", "morale": 12}),
        ("wasteland", {"attack_skill": 30}, {"attack_skill": 90}),
    ],
)
def test_a_shown_monsters_rolls_and_wounds_tell_none_of_its_numbers(db, dice, ruleset, weak, strong):
    table = Table(ruleset)
    hero = table.player.create("Wren")
    start(table)

    def evening(hit_points, block):
        def scene():
            [foe] = monsters(table, "Brute", hit_points=hit_points, shown="on", **block)
            wound(table, foe, hit_points // 2)
            for action in table.campaign.rules.foe_actions:
                dice.faces.clear()
                dice.load(*() if action.id == "morale" else (20, 3))
                foe_roll(table, foe, action.id, victim_id=hero.pk, way=0)
            dice.faces.clear()
            assert "Brute Attack Wren" in text(table.spectator.get("table"))

        return what_players_get(table, hero, scene)

    assert evening(4, weak) == evening(40, strong)


def test_a_monster_strikes_against_the_sheets_armour_and_its_blow_lands_once_until_voided(table, dice):
    knight = table.player.create("Brand", "fighter", wares=["plate_mail"])
    [orc] = monsters(table, "Orc", hit_points=4, hit_dice="1", attacks="1d6+1", shown="on")
    dice.load(15, 16, 2)
    miss, hit = (foe_roll(table, orc, "monster_attack", victim_id=knight.pk) for _ in range(2))

    refusal(table.gm.post("land_loose_blow", miss))
    accepted(table.gm.post("land_loose_blow", hit))
    refusal(table.gm.post("land_loose_blow", hit))
    assert fresh(knight).hit_points == 5

    accepted(table.gm.post("void_loose_roll", hit))
    assert fresh(knight).hit_points == 8


def test_morale_and_loyalty_are_unseen_until_revealed(table, dice):
    [orc] = monsters(table, "Orc", hit_points=4, morale=6, shown="on")
    porter = table.player.create("Porter", "fighter")
    OpenForm(table.gm, "edit_identity", porter.pk).save(employer_id=table.thief.pk)
    heard = frames(table.player)
    dice.load(3, 4, 1, 1)

    card = foe_roll(table, orc, "morale")
    accepted(table.gm.post("check_loyalty", porter.pk))
    assert re.match("Porter Loyalty .*Holds", last_card(table.gm))
    assert frames(table.player) == heard

    accepted(table.gm.post("reveal_loose_roll", card))
    assert "Breaks" in last_card(table.player)


def test_a_monster_is_a_pickpockets_victim_and_a_listener(table, dice):
    wren = table.thief
    monsters(table, "Guard", hit_points=9, victim_level=4, listener_in_6=5, shown="on")
    dice.load(6, 5, 1, 2, 5)

    theft, creep = (
        roll(table.player, wren, each, subject="guard") for each in ("pick_pockets", "move_silently")
    )

    assert (theft.secrets["victim_level"], theft.result.success) == (4, False)
    assert creep.result.outcome == "heard"


def test_one_tap_attacks_whoever_is_aimed_at_while_they_stand_in_sight(table, dice):
    brand, player = table.fighter, table.other_player
    [orc] = monsters(table, "Orc", hit_points=4, armour_class=2, shown="on")
    [button] = aims(player, brand)
    player.client.post(button)

    made = roll(player, brand, "attack")
    assert (made.subject, made.secrets) == ("Orc", {"armour_class": 2})
    assert OpenForm(player, "roll_with_options", brand.pk, "attack").values["subject"] == "Orc"
    assert roll(player, brand, "hear_noise").subject == ""

    accepted(table.gm.post("hide_target", orc.pk))
    assert roll(player, brand, "attack").subject == ""
    refusal(player.client.post(button))
    show(table, orc)
    wound(table, orc, 4)
    assert errors_in(player.post("roll", brand.pk, "attack")) == {None: "Orc is down. Pick another foe."}


@pytest.mark.parametrize("ends", ["by the player", "with the fight"])
def test_aim_ends(table, ends):
    brand, player = table.fighter, table.other_player
    monsters(table, "Orc", hit_points=4, shown="on")
    accepted(table.gm.post("begin_round", 1))
    player.client.post(*aims(player, brand))

    accepted(player.post("take_aim", brand.pk) if ends == "by the player" else table.gm.post("end_fight"))

    assert errors_in(player.post("roll", brand.pk, "attack")) == {None: "Pick a foe."}


def test_turning_is_tried_on_the_foe_that_is_aimed_at(table, dice):
    cleric, player = table.player.create("Osric", "cleric", level=3), table.player
    assert "Certain Kind of undead: 1 HD (assumed)" in read(player, "sheet", cleric.pk)
    monsters(table, "Wraith", hit_dice="4", hit_points=18, is_undead="on", shown="on")
    player.client.post(*aims(player, cleric))
    dice.load(2, 2)

    made = roll(player, cleric, "turn_undead")

    assert (made.subject, made.result.outcome) == ("Wraith", "unmoved")


def test_a_players_odds_say_which_armour_class_they_assume(table):
    monsters(table, "Orc", hit_points=4, armour_class=2, shown="on")
    brand, player = table.fighter, table.other_player
    player.client.post(*aims(player, brand))

    assert "Armour class: 9 (assumed)" in read(player, "roll_with_options", brand.pk, "attack")


def test_a_backstabs_tile_says_which_armour_class_it_assumes(table):
    assert "Armour class: 9 (assumed)" in read(table.player, "sheet", table.thief.pk)


def test_in_a_fight_the_screen_rolls_a_characters_weapons_in_place_of_their_skills(table):
    sword = table.fighter.items.create(name="Old sword", kind="weapon")
    attack = table.gm.url("roll_with_options", table.fighter.pk, "attack", sword.pk)
    listen = table.gm.url("roll_with_options", table.fighter.pk, "hear_noise")
    assert [each in main_part(table.gm, "table").text for each in (attack, listen)] == [False, True]

    accepted(table.gm.post("begin_round", 1))

    assert [each in main_part(table.gm, "table").text for each in (attack, listen)] == [True, False]
