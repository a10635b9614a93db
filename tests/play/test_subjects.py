"""Whom a roll is against, when names are equal, vague or gone."""

import re

import pytest

from play.models import Roll, Target
from play.rolls.subjects import key_of
from tests.characters.pages import OpenForm, accepted, errors_in, fresh, main_part, read, refusal, text
from tests.exchange.api.programs import Program
from tests.play.evening import ask, last_card, monsters, roll


def aim_at(table, foe):
    accepted(table.other_player.post("take_aim", table.fighter.pk, foe.public_id))


def hit(table, dice, damage, **options):
    dice.load(20, damage)
    return roll(table.other_player, table.fighter, "attack", **options)


def apply(table, made):
    accepted(table.gm.post("land_blow", made.pk))


def attack_form(table):
    return OpenForm(table.other_player, "roll_with_options", table.fighter.pk, "attack")


class TestEqualNames:
    @pytest.fixture
    def wolves(self, table):
        return table.player.create("Wolf"), *monsters(table, "Wolf", hit_points=8, shown="on")

    @staticmethod
    def hit_points(wolves):
        return fresh(wolves[0]).hit_points, fresh(wolves[1]).hit_points_left

    @pytest.mark.parametrize("how", ["one tap", "options", "API", "API, by name"])
    def test_the_monster_that_is_aimed_at_is_hurt(self, table, dice, wolves, how):
        aim_at(table, wolves[1])
        if how.startswith("API"):
            dice.load(20, 2)
            named = {"subject": "Wolf"} if "name" in how else {}
            Program(table.other_player).roll(table.fighter, "attack", **named)
        else:
            hit(table, dice, 2, **{"modifier": 1} if how == "options" else {})

        apply(table, Roll.objects.get())

        assert self.hit_points(wolves) == (8, 6)

    @pytest.mark.parametrize(("label", "left"), [("Paul’s", (6, 8)), ("not in the party", (8, 6))])
    def test_the_options_tell_them_apart(self, table, dice, wolves, label, left):
        options = main_part(table.other_player, "roll_with_options", table.fighter.pk, "attack").text
        [key] = re.findall(rf'data-picks="([^"]+)">Wolf \({label}\)', options)

        apply(table, hit(table, dice, 2, subject="Wolf", picked=key))

        assert self.hit_points(wolves) == left

    def test_a_typed_name_is_not_guessed_at(self, table, wolves):
        assert "More than one" in errors_in(attack_form(table).send(subject="wolf"))["subject"]

    def test_a_request_keeps_to_the_one_that_was_picked_under_any_name(self, table, dice, wolves):
        ask(table, "attack", table.fighter, subject="Wolf", picked=key_of(wolves[1]))
        OpenForm(table.gm, "edit_target", wolves[1].pk).save(name="Warg")

        assert "Attack Warg Withdraw" in read(table.gm, "table")
        apply(table, hit(table, dice, 2))

        assert self.hit_points(wolves) == (8, 6)

    def test_a_hidden_namesake_makes_no_difference_to_a_player(self, table, dice, wolves):
        accepted(table.gm.post("hide_target", wolves[1].pk))

        assert hit(table, dice, 2, subject="Wolf", picked=key_of(wolves[1])).victim == wolves[0]


def test_a_name_typed_over_the_one_that_was_picked_wins(table, dice):
    [orc], [rat] = (monsters(table, name, hit_points=8, shown="on") for name in ("Orc", "Rat"))
    aim_at(table, orc)

    assert hit(table, dice, 2, subject="rat").target == rat


class TestTheFallen:
    @pytest.fixture
    def goblin(self, table):
        [goblin] = monsters(table, "Goblin", hit_points=2, armour_class=6, shown="on")
        aim_at(table, goblin)
        return goblin

    def test_a_late_blow_raises_no_ghost_and_a_void_brings_the_goblin_back(self, table, dice, goblin):
        first, second = hit(table, dice, 2), hit(table, dice, 1)
        apply(table, first)
        accepted(table.gm.post("clear_the_fallen"))
        apply(table, second)
        assert "Goblin" not in read(table.gm, "table") + read(table.player, "table")

        accepted(table.gm.post("void_roll", first.pk))

        assert [(each, each.hit_points_left) for each in Target.with_removed.all()] == [(goblin, 1)]
        assert "In sight Goblin" in read(table.player, "table")

    def test_one_that_was_removed_on_its_feet_stays_away(self, table, dice, goblin):
        blow = hit(table, dice, 2)
        accepted(table.gm.post("remove_target", goblin.pk))
        apply(table, blow)

        accepted(table.gm.post("void_roll", blow.pk))

        assert not Target.objects.exists()

    def test_one_whose_name_has_been_taken_comes_back_with_a_number(self, table, goblin):
        OpenForm(table.gm, "shift_target", goblin.pk).save(amount=5, sign=-1)
        wound = table.campaign.events.latest("number").card
        accepted(table.gm.post("clear_the_fallen"))
        monsters(table, "Goblin", hit_points=7)

        accepted(table.gm.post("undo_wound", wound))

        assert [(each.name, each.hit_points_left) for each in Target.objects.all()] == [
            ("Goblin", 7),
            ("Goblin 1", 2),
        ]

    def test_the_next_tap_asks_for_a_foe_and_the_one_after_remembers_it(self, table, dice, goblin):
        [orc] = monsters(table, "Orc", hit_points=9, shown="on")
        apply(table, hit(table, dice, 2))

        asked = table.other_player.post("roll", table.fighter.pk, "attack")

        assert errors_in(asked) == {None: "Goblin is down. Pick another foe."}
        assert (asked["HX-Retarget"], Roll.objects.count()) == ("#dialog", 1)
        hit(table, dice, 1, subject="Orc")
        assert hit(table, dice, 1).target == orc

    def test_rolling_at_nobody_lets_go_of_the_fallen_foe(self, table, dice, goblin):
        apply(table, hit(table, dice, 2))

        hit(table, dice, 1, subject="")

        assert hit(table, dice, 1).subject == ""

    def test_a_tap_that_is_sent_again_after_the_kill_is_not_asked(self, table, dice, goblin):
        dice.load(20, 2)
        accepted(table.other_player.post("roll", table.fighter.pk, "attack", key="the-same-tap"))
        apply(table, Roll.objects.get())

        accepted(table.other_player.post("roll", table.fighter.pk, "attack", key="the-same-tap"))

    def test_a_program_is_asked_for_a_foe_too(self, table, dice, goblin):
        apply(table, hit(table, dice, 2))

        reply = Program(table.other_player).send(
            "POST", f"characters/{table.fighter.pk}/rolls", {"action": "attack"}
        )

        assert (reply.status_code, "Goblin is down" in reply.text) == (409, True)


class TestAVagueName:
    def test_a_kind_finds_the_last_one_standing(self, table, dice):
        first, second = monsters(table, "Goblin", count=2, hit_points=2, shown="on")
        assert "More than one" in errors_in(attack_form(table).send(subject="goblin"))["subject"]
        apply(table, hit(table, dice, 2, subject=first.name))

        assert hit(table, dice, 2, subject="goblin").target == second

    def test_an_unknown_one_makes_no_target(self, table, dice):
        made = hit(table, dice, 2, subject="goblin")

        assert "Apply" not in last_card(table.gm)
        assert "no foe" in refusal(table.gm.post("land_blow", made.pk))
        assert not Target.with_removed.exists()

    @pytest.mark.parametrize(("armour_class", "outcome"), [(9, "hit"), (2, "miss")])
    def test_the_gm_names_the_foe_afterwards_and_its_armour_counts(self, table, dice, armour_class, outcome):
        dice.load(12, 2)
        made = roll(table.other_player, table.fighter, "attack")
        assert "Name the foe" in last_card(table.gm)
        assert "Name the foe" not in last_card(table.other_player)
        [ogre] = monsters(table, "Ogre", hit_points=9, armour_class=armour_class, shown="on")
        assert "Ogre" in text(main_part(table.gm, "name_foe", made.pk))

        OpenForm(table.gm, "name_foe", made.pk).save(foe=key_of(ogre))

        assert (fresh(made).target, fresh(made).result.outcome) == (ogre, outcome)
        assert ("Apply 2 damage" in last_card(table.gm)) == (outcome == "hit")
        assert "already" in errors_in(OpenForm(table.gm, "name_foe", made.pk).send(foe=key_of(ogre)))[None]

    def test_an_outcome_that_stands_is_not_read_again(self, table, dice):
        dice.load(12, 2)
        made = roll(table.gm, table.fighter, "attack", armour_class=9)
        [ogre] = monsters(table, "Ogre", hit_points=9, armour_class=2)

        OpenForm(table.gm, "name_foe", made.pk).save(foe=key_of(ogre))
        apply(table, made)

        assert fresh(ogre).damage == 2
