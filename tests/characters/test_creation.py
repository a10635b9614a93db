import pytest

from characters.models import Character
from tests.cast import AVERAGE
from tests.characters.pages import OpenForm, errors_in, read, text, values_in

TOP_LEVELS = {
    "cleric": 14, "dwarf": 12, "elf": 10, "fighter": 14, "halfling": 8, "magic-user": 14, "thief": 14,
}  # fmt: skip


def send(person, character_class, **typed):
    typed = AVERAGE | {"name": "Ash", "class": character_class, "favoured": "open_locks"} | typed
    return OpenForm(person, "new_character").send(**typed)


def create(person, character_class, **typed):
    response = send(person, character_class, **typed)
    character = Character.objects.latest("pk")
    assert response["HX-Redirect"] == person.url("shop", character.pk)
    return character


@pytest.mark.parametrize(("name", "top"), TOP_LEVELS.items())
def test_a_class_starts_at_any_level_up_to_its_top(table, name, top):
    for level in (1, top):
        character = create(table.player, name, level=level)
        assert f"Level {level} {name}, played by Paul" in read(table.player, "sheet", character.pk)

    assert f"is {top}." in errors_in(send(table.player, name, level=top + 1))["level"]


@pytest.mark.parametrize(
    ("name", "ability"), [("dwarf", "con"), ("elf", "int"), ("halfling", "dex"), ("halfling", "con")]
)
def test_a_class_minimum_is_met_by_9_and_not_by_8(table, name, ability):
    assert "9 or more, not 8" in errors_in(send(table.player, name, **{ability: 8}))["class"]

    assert create(table.player, name, **{ability: 9}).traits[ability] == 9


def test_a_thief_must_favour_a_skill_and_nobody_else_can(table):
    assert "favoured" in errors_in(send(table.player, "thief", favoured=""))

    assert create(table.player, "fighter").traits["favoured"] is None


@pytest.mark.parametrize(
    ("name", "level", "con", "faces", "hit_points"),
    [
        ("thief", 3, 3, [1, 1, 4], 3),
        ("fighter", 5, 13, [8, 1, 2, 3, 4], 18 + 5),
        ("fighter", 11, 18, [8] * 9, 9 * 11 + 2 * 2),
        ("magic-user", 10, 3, [4] * 9, 9 * 1 + 1),
    ],
    ids=["at least 1 a level", "5d8+5", "flat after 9 without the bonus", "flat without the penalty"],
)
def test_hit_points_are_rolled_level_by_level(table, dice, name, level, con, faces, hit_points):
    dice.load(*faces, 6, 5, 1)

    character = create(table.player, name, level=level, con=con)

    assert (character.hit_points, character.max_hit_points) == (hit_points, hit_points)
    assert character.coins == {"gp": 120}


def test_scores_are_rolled_in_order_and_the_rest_of_the_form_is_kept(table, dice):
    dice.load(*[face for face in (1, 2, 3, 4, 5, 6) for _ in range(3)])

    form = values_in(table.player.post("roll_scores", data={"name": "Ash", "class": "cleric", "level": "2"}))

    assert [form[key] for key in AVERAGE] == ["3", "6", "9", "12", "15", "18"]
    assert (form["name"], form["class"], form["level"]) == ("Ash", "cleric", "2")
    assert "Paul rolls up a character: Str 3, Int 6" in text(table.other_player.get("table"))


@pytest.mark.parametrize(("strength", "flagged"), [(9, False), (18, True)])
def test_the_table_is_told_when_scores_were_not_the_ones_rolled(table, dice, strength, flagged):
    dice.load(*[3] * 18)
    table.player.post("roll_scores")

    create(table.player, "fighter", **dict.fromkeys(AVERAGE, 9) | {"str": strength})

    assert ("scores typed in" in text(table.gm.get("table"))) == flagged


def test_bad_input_gets_a_message_beside_its_field_and_is_kept(table):
    response = send(table.player, "elf", dex="l2", wis="19", money="lots")

    assert set(errors_in(response)) == {"dex", "wis", "money"}
    kept = values_in(response)
    assert [kept[key] for key in ("name", "class", "dex", "wis", "money")] == [
        "Ash",
        "elf",
        "l2",
        "19",
        "lots",
    ]
    assert not Character.objects.exists()


def test_only_a_gm_chooses_the_player(table):
    olga = table.other_player.member

    assert create(table.gm, "cleric", player_id=olga.pk).player == olga
    assert create(table.player, "cleric", player_id=olga.pk).player == table.player.member


def test_a_resent_form_makes_one_character(table):
    first, second = (send(table.player, "cleric", key="the-same-tap") for _ in range(2))

    assert first["HX-Redirect"] == second["HX-Redirect"]
    assert Character.objects.count() == 1


def test_rolled_scores_wait_in_the_form_and_serve_one_character(table, dice):
    dice.load(*[4] * 18)
    table.player.post("roll_scores")
    rolled = dict.fromkeys(AVERAGE, "12")
    assert rolled.items() <= OpenForm(table.player, "new_character").values.items()

    create(table.player, "fighter", **rolled)
    assert "scores typed in" not in text(table.gm.get("table"))
    assert OpenForm(table.player, "new_character").values["str"] == ""

    create(table.player, "fighter", **rolled)
    assert "scores typed in" in text(table.gm.get("table"))


def test_an_error_leaves_the_rolled_dice_on_the_form(table, dice):
    dice.load(*[4] * 18)
    table.player.post("roll_scores")

    refused = OpenForm(table.player, "new_character").send(name="")

    assert "name" in errors_in(refused)
    assert refused.text.count('<span class="dice">') == 6
