import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns import seating
from tests.cast import Person
from tests.characters.pages import OpenForm, accepted, fresh, read, refusal, text, values_in
from tests.play.evening import last_card, night, roll
from tests.rules.test_house_files import SAMPLE
from tests.workshop.pages import FORAGE, add_check, add_class, edit

EASIER = "Thief skills on 2d6: Level 1, Favoured 10 → 7"


def upload(gm, content):
    return gm.post("upload_rules", data={"file": SimpleUploadedFile("rules.toml", content)})


def test_a_change_is_announced_and_players_see_how_their_table_differs(table):
    edit(table, "thief", {"thief.1.favoured": 7})

    assert "The rules change Version 1" in last_card(table.player)
    assert EASIER in last_card(table.player)
    assert f"How this table differs {EASIER}" in read(table.player, "house_rules")
    assert "Add a check" not in read(table.player, "house_rules")


def test_going_back_makes_a_new_version_and_loses_none(table):
    edit(table, "thief", {"thief.1.favoured": 7})
    edit(table, "thief", {"thief.1.favoured": 5})
    assert "Favoured 5 → 7" in read(table.gm, "revert_rules", 1)

    for version, target in [(1, 7), (0, 10), (2, 5)]:
        accepted(table.gm.post("revert_rules", version))
        assert fresh(table.campaign).rules.tables.thief[1].favoured == target

    assert fresh(table.campaign).rules_version == 5
    assert "Back to version 2." in last_card(table.player)
    assert "Nothing has changed" in text(table.gm.post("revert_rules", 2))
    assert table.gm.get("revert_rules", 6).status_code == 404


def test_an_old_roll_is_amended_under_the_rules_that_it_was_made_under(table, dice):
    wren = table.thief
    dice.load(4, 4)
    made = roll(table.player, wren, "hide_in_shadows")
    edit(table, "thief", {"thief.1.other": 7})

    OpenForm(table.gm, "amend_roll", made.pk).save(hidden_modifier=1, hidden_reason="Smoke")

    check = fresh(made).result.own_check
    assert (check.total, check.target) == (9, 11)
    assert roll(table.player, wren, "hide_in_shadows").result.own_check.target == 7


def test_a_roll_to_advance_is_bought_up_to_the_target_that_it_missed(table, dice):
    owed = night(table, table.thief)
    dice.load(4, 5)
    accepted(table.player.post("roll_to_advance", owed.pk))
    edit(table, "advancement", {"classes.thief.advance_on": 20})

    accepted(table.player.post("spend_to_advance", owed.pk))

    assert (fresh(table.thief).level, fresh(table.thief).xp) == (2, "0")


def test_another_campaign_takes_them_from_a_file_after_a_preview(table):
    add_class(table, "Ranger", "fighter")
    add_check(table)
    edit(table, "thief", {"thief.1.favoured": 7})
    seat = seating.found_campaign(user=table.gm.user, name="The Isle", ruleset="bx")
    other = Person(seat.campaign, seat.user, seat)

    offer = upload(other, table.player.get("download_rules").content)
    assert EASIER in text(offer)
    assert fresh(seat.campaign).house_rules == {}
    accepted(other.post("upload_rules", data=values_in(offer)))

    assert fresh(seat.campaign).house_rules == fresh(table.campaign).house_rules


def test_a_files_check_does_not_take_the_place_of_another_with_its_number(table, dice):
    wren, carouse = table.thief, add_check(table, FORAGE | {"name": "Carouse", "visibility": "blind"})
    assert f"checks.{carouse}]" in SAMPLE
    made = roll(table.player, wren, carouse)

    offer = upload(table.gm, SAMPLE.encode())
    accepted(table.gm.post("upload_rules", data=values_in(offer)))

    assert "The Carouse check 2d6, needs 9+, 7+ from level 4 → removed The Forage check added" in text(offer)
    assert "Carouse, with a score of 10, before it is removed" in text(offer)
    assert "Carouse 28% (needs 9) → none" in text(offer)
    assert "no longer in the house rules" in refusal(table.player.post("roll", wren.pk, carouse))
    accepted(table.gm.post("reveal_roll", made.pk))
    assert "Wren Carouse" in last_card(table.player)


def test_a_files_check_replaces_the_one_of_its_name_and_the_preview_says_what_differs(table):
    accepted(table.gm.post("remove_check", add_check(table, FORAGE | {"name": "Carouse"})))
    forage = add_check(table, FORAGE | {"dice": "d12"})

    offer = upload(table.gm, SAMPLE.encode())
    accepted(table.gm.post("upload_rules", data=values_in(offer)))

    assert "The Forage check: dice 1d12 → 2d6" in text(offer)
    assert list(fresh(table.campaign).house_rules["checks"]) == [forage]


def test_the_number_of_a_check_from_a_file_is_never_given_to_another(table):
    accepted(table.gm.post("upload_rules", data={"text": SAMPLE.replace("house_1", "house_3")}))
    accepted(table.gm.post("remove_check", "house_3"))

    for name in ("Carouse", "Gamble", "Pray"):
        add_check(table, FORAGE | {"name": name})

    assert "house_3" not in fresh(table.campaign).house_rules["checks"]


def test_a_files_class_that_began_as_another_is_a_change_to_the_class_of_its_name(table):
    add_class(table, "Ranger", "thief")

    assert "The ranger class like the thief → like the fighter" in text(upload(table.gm, SAMPLE.encode()))


def test_a_file_saved_on_windows_is_read(table):
    assert "The Forage check added" in text(
        upload(table.gm, SAMPLE.replace("\n", "\r\n").encode("utf-8-sig"))
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (SAMPLE.encode("utf-16"), "Save it as UTF-8"),
        (SAMPLE.encode("cp1252"), "Save it as UTF-8"),
        (b"", "empty"),
        (b"#" * 1_000_001, "far too large"),
        (SAMPLE.replace('"bx"', '"bfrpg"').encode(), "are for “Basic Fantasy"),
    ],
    ids=["utf-16", "cp1252", "empty", "large", "other rules"],
)
def test_a_file_that_cannot_be_used_says_why(table, content, cause):
    response = upload(table.gm, content)

    assert (response.status_code, cause in text(response)) == (422, True)
