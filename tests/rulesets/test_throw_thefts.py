import pytest

from play.models import Roll
from tests.cast import Table
from tests.characters.pages import OpenForm, accepted, errors_in, fresh, read, refusal
from tests.play.evening import last_card, name_target, roll
from tests.rulesets.throwers import POCKET, carried, choose, list_goods, pluses, release, set_modifier


@pytest.fixture
def table(db, dice):
    return Table("throw")


@pytest.fixture
def wren(table):
    return table.player.create("Wren", wares=["dagger"])


@pytest.fixture
def hand_in_pocket(table, wren, dice):
    """With a throw of 7."""
    dice.load(7)
    made = roll(table.player, wren, "pickpocket")
    accepted(list_goods(table, made, POCKET))
    return made


@pytest.mark.parametrize(
    ("names", "outcome", "gear", "gold"),
    [
        ((), "failure_1", [], 100),
        (("12 gp", "Brass key"), "success", ["Brass key"], 112),
        (("Ledger",), "failure_1", [], 100),
        (("Ledger", "12 gp"), "failure_2", ["Ledger"], 112),
    ],
)
def test_the_weight_chosen_decides_what_leaves_the_pocket(
    table, wren, hand_in_pocket, names, outcome, gear, gold
):
    accepted(choose(table.player, hand_in_pocket, *names))
    release(table, hand_in_pocket)

    assert fresh(hand_in_pocket).result.outcome == outcome
    assert (carried(wren), fresh(wren).coins["gp"]) == (["Dagger", *gear], gold)
    assert pluses(wren, "pickpocket") == (outcome == "success")


def test_a_pickpocket_who_is_noticed_taking_nothing_has_no_goods(table, wren, dice):
    dice.load(60)
    made = roll(table.player, wren, "pickpocket")
    accepted(list_goods(table, made, POCKET))
    accepted(choose(table.player, made))
    release(table, made)

    assert "Wren gets nothing, and the victim knows" in last_card(table.player)


def test_goods_land_on_release_and_never_again(table, wren, hand_in_pocket):
    accepted(choose(table.player, hand_in_pocket, "Brass key"))
    assert (carried(wren), pluses(wren, "pickpocket")) == (["Dagger"], 0)

    release(table, hand_in_pocket)
    refusal(table.gm.post("release_roll", hand_in_pocket.pk))
    accepted(table.gm.post("reveal_roll", hand_in_pocket.pk))

    assert (carried(wren), pluses(wren, "pickpocket")) == (["Dagger", "Brass key"], 1)


def test_the_outcome_waits_for_the_thiefs_choice(table, hand_in_pocket):
    assert "has not chosen" in refusal(table.gm.post("release_roll", hand_in_pocket.pk))


def test_only_the_thief_feels_and_chooses_and_only_once(table, hand_in_pocket):
    assert "Brass key (weight 1)" in last_card(table.player)
    assert "Brass key" not in last_card(table.other_player)

    refusal(choose(table.other_player, hand_in_pocket, "Ledger"), 403)
    accepted(choose(table.player, hand_in_pocket, "Ledger"))

    assert errors_in(choose(table.player, hand_in_pocket, "Brass key"))
    assert errors_in(list_goods(table, hand_in_pocket, {"Lint": 0}))


def test_a_failed_first_throw_has_nothing_to_list(table, wren, dice):
    dice.load(21)

    assert errors_in(list_goods(table, roll(table.player, wren, "pickpocket"), POCKET))


@pytest.mark.parametrize(("activity", "seen"), [("pickpocket", "blind"), ("cutpurse", "veiled")])
def test_a_theft_from_a_target_rolled_openly_still_waits_for_its_goods(table, wren, dice, activity, seen):
    name_target(table, "Guard", visibility="open")
    dice.load(5, 5)

    made = roll(table.player, wren, activity, subject="Guard")

    assert made.visibility == seen
    accepted(list_goods(table, made, POCKET))


@pytest.mark.parametrize(
    ("faces", "declared", "gear", "tally"),
    [
        ([10, 10], {"weight": 15}, ["Ring"], 1),
        ([10, 10], {"weight": 16}, ["Ring"], 0),
        ([10, 11], {"weight": 15}, [], 0),
        ([10], {"inches": 2}, [], 0),
    ],
)
def test_a_cutpurse_declares_and_then_throws_for_the_cut_and_the_grab(
    table, wren, dice, faces, declared, gear, tally
):
    dice.load(*faces)
    made = roll(table.player, wren, "cutpurse", **declared)
    list_goods(table, made, {"Ring": 1})

    release(table, made)

    assert [die.face for die in made.kept_dice] == faces
    assert (carried(wren), pluses(wren, "cutpurse")) == (["Dagger", *gear], tally)


def test_a_cutpurse_needs_a_blade(table):
    finch = table.player.create("Finch")
    OpenForm(table.player, "add_item", finch.pk, "gear").save(name="Sword-shaped brooch")
    form = OpenForm(table.player, "roll_with_options", finch.pk, "cutpurse")

    assert errors_in(form.send()) == {"has_blade": "Cutting a purse needs a blade."}


@pytest.mark.parametrize(("size", "gear"), [(1, ["Idol"]), (2, [])])
def test_a_filch_takes_its_subject_if_the_throw_is_low_enough_for_the_size(table, wren, dice, size, gear):
    set_modifier(table.player, wren, "filch", 60)
    dice.load(35)
    made = roll(table.player, wren, "filch", subject="Idol", size=size)
    assert carried(wren) == ["Dagger"]

    release(table, made)

    assert carried(wren) == ["Dagger", *gear]
    assert ("Leave a Substitute" in last_card(table.player)) == bool(gear)


def test_what_is_filched_works_and_voiding_takes_it_back(table, dice):
    finch = table.player.create("Finch")
    set_modifier(table.player, finch, "filch", 60)
    thefts = []
    for subject in ("Thieves’ tools", "Short sword", "Torch", "5 gold pieces", "Torch bearer’s hat"):
        dice.load(1)
        thefts.append(roll(table.player, finch, "filch", subject=subject))
        release(table, thefts[-1])

    sheet = read(table.player, "sheet", finch.pk)
    assert "Short sword d6" in sheet
    assert "Torch bearer’s hat plain gear" in sheet
    assert finch.items.filter(tag__startswith="picks").count() == 3
    assert fresh(finch).coins["gp"] == 105
    assert 'aria-label="Light: Torch"' in table.player.get("sheet", finch.pk).text

    for theft in thefts:
        accepted(table.gm.post("void_roll", theft.pk))
    assert (carried(finch), fresh(finch).coins["gp"]) == ([], 100)


def test_a_substitute_is_a_second_throw_at_the_same_size_and_difficulty(table, wren, dice):
    set_modifier(table.player, wren, "filch", 60)
    dice.load(20, 25)
    made = roll(table.player, wren, "filch", subject="Idol", size=1)
    OpenForm(table.gm, "amend_roll", made.pk).save(difficulty=1)
    refusal(table.player.post("follow_up", made.pk))
    release(table, made)

    accepted(table.player.post("follow_up", made.pk))
    swap = Roll.objects.get(action="substitute")
    release(table, swap)

    assert (swap.result.details["throw"], swap.result.own_check.target) == (-25, -25)
    assert (carried(wren), pluses(wren, "filch")) == (["Dagger", "Idol"], 2)


def test_a_gm_cannot_roll_a_pickpocket_openly_and_so_skip_its_goods(table, wren):
    response = table.gm.post("roll_with_options", wren.pk, "pickpocket", data={"visibility": "open"})

    assert "list what is there" in response.text
    assert not Roll.objects.exists()


def test_goods_can_still_be_listed_if_the_outcome_was_told_without_them(table, wren, dice):
    dice.load(7)
    made = roll(table.player, wren, "pickpocket")
    release(table, made)

    OpenForm(table.gm, "list_goods", made.pk).save(name_0="Brass key")

    assert carried(wren) == ["Dagger", "Brass key"]
    assert errors_in(OpenForm(table.gm, "list_goods", made.pk).send(name_1="Second helping"))
