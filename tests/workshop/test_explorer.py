import pytest

from rules.catalogue import RULESETS
from rules.comparisons import THIEF_SKILLS
from tests.cast import Table
from tests.characters.pages import text
from tests.chronicle.pages import fetch, figures
from tests.rulesets.single_cases import answer
from tests.workshop.pages import FORAGE, add_check, edit


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_roll_has_its_charts(db, dice, ruleset):
    table = Table(ruleset)
    forage = add_check(table, FORAGE | {"ability": ""})
    rolls = [action.id for action in table.campaign.rules.skills if not action.dice_free]

    bare = [each for each in (*rolls, forage) if not figures(table.spectator, "odds_of_a_roll", roll=each)]

    assert bare == []


def test_a_characters_roll_has_exact_outcomes_and_follows_what_is_supposed(table):
    query = {"roll": "open_locks", "for": table.thief.pk}

    outcomes, throw, by_level = figures(table.player, "odds_of_a_roll", **query)
    helped, *_ = figures(table.player, "odds_of_a_roll", modifier=3, **query)

    assert [row[::2] for row in outcomes[1:]] == [
        ["Opened", "1/6"],
        ["Still locked", "29/36"],
        ["A pick snaps", "1/36"],
    ]
    assert ["7", "16.7%", "58.3%", "1/6"] in throw
    assert (by_level[1], len(by_level)) == (["1", "16.7%"], 15)
    assert helped[1] == ["Opened", "58.3%", "7/12"]


def test_any_dice_have_their_exact_distribution(table):
    [rows] = figures(table.player, "odds_of_dice", expression="4d6dl1")

    assert (rows[1], rows[-1]) == (["3", "0.1%", "100%", "1/1296"], ["18", "1.6%", "1.6%", "7/432"])
    assert "On average 12.24" in text(fetch(table.player, "odds_of_dice", expression="4d6dl1"))


@pytest.mark.parametrize(("expression", "odds"), [("2d6>=9", "28% 5/18"), ("d20>20", "0%")])
def test_dice_with_a_target_have_their_chance_of_success(table, expression, odds):
    assert f"Success {odds}" in text(fetch(table.player, "odds_of_dice", expression=expression))


@pytest.mark.parametrize("expression", ["d10000", "3d6!", "d20*1000-5000", "7", "4dF", "100d6"])
def test_wide_sparse_and_endless_dice_are_drawn_in_bounded_tables(table, expression):
    [rows] = figures(table.player, "odds_of_dice", expression=expression)

    assert rows[1][2] == "100%"
    assert len(rows) <= 1001


@pytest.mark.parametrize(
    ("expression", "cause"),
    [("100d100", "to work out"), ("50d20kh25", "to work out"), ("6/(d2-1)", "zero"), ("2d", "Dice:")],
)
def test_what_cannot_be_worked_out_is_refused_with_its_cause(table, expression, cause):
    page = fetch(table.player, "odds_of_dice", expression=expression)

    assert cause in text(page)
    assert "<figure" not in page


def test_three_thieves_stand_side_by_side_with_the_campaigns_own_changes(table):
    edit(table, "thief", {"thief.1.other": 7})

    [rows] = figures(table.player, "odds_of_thieves", skill="locks", score=10)

    assert rows[:2] == [["Level", "2d6", "Percentile", "Basic Fantasy"], ["1", "58.3%", "15%", "25%"]]


@pytest.mark.parametrize("ruleset", ["bx", "bfrpg", "throw"])
def test_every_skill_of_every_thief_has_a_chance_at_every_level(db, dice, ruleset):
    table = Table(ruleset)

    for skill in THIEF_SKILLS:
        [rows] = figures(table.player, "odds_of_thieves", skill=skill, favoured="on")
        assert all(cell.endswith("%") for row in rows[1:] for cell in row[1:]), skill


@pytest.mark.parametrize("ruleset", ["bx", "throw"])
def test_the_forecast_for_an_elf_on_three_quarters_a_night_is_that_of_resolve(db, dice, ruleset):
    elf = {"class": "elf", "sessions": 20}

    by_session, _ = figures(Table(ruleset).player, "odds_forecast", award="¾", **elf)

    assert by_session[-1][:2] == ["20", f"{answer('bx', 'forecast', award=0.75, **elf)['mean_level']:.2f}"]


def test_rules_with_no_classes_have_no_forecast_and_no_thieves(db):
    player = Table("wasteland").player

    assert "Any dice" in (page := fetch(player, "odds_of_dice"))
    for route in ("odds_forecast", "odds_of_thieves"):
        assert player.url(route) not in page
        assert player.get(route).status_code == 404


def test_a_forecast_that_makes_no_sense_says_why(table):
    assert "top level for the elf" in fetch(table.player, "odds_forecast", level=12, **{"class": "elf"})
    assert "XP a night: This must be 100 or less." in fetch(table.player, "odds_forecast", award=101)


def test_the_largest_check_that_a_gm_can_make_has_its_charts(table):
    huge = add_check(table, FORAGE | {"dice": "10d100", "targets.1": 500, "targets.4": 400})

    assert len(figures(table.player, "odds_of_a_roll", roll=huge)) == 3
