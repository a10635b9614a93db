import re

import pytest

from tests.campaigns.racing import taps_at_once
from tests.cast import Table
from tests.characters.pages import OpenForm, accepted, errors_in, fresh, read, refusal, text
from tests.play.evening import bank, start


@pytest.fixture
def table(db, dice):
    return Table("bfrpg")


def share_out(table, total, away=()):
    """Closes a session, and gives what each character gained. The preview must have said the same."""
    session, party = start(table), list(table.campaign.characters.all())
    form = OpenForm(table.gm, "close_session", session.number)
    typed = {"total": total} | {f"award_{character.pk}": "away" for character in away}
    preview = text(table.gm.post("preview_shares", session.number, data=form.values | typed))

    form.save(**typed)

    gained = [fresh(each).xp_points - each.xp_points for each in party if each not in away]
    assert [int(n.replace(",", "")) for n in re.findall(r"([\d,]+) XP", preview)] == gained
    return gained


def retainer(table, **traits):
    character = table.player.create("Hob", "fighter", **traits)
    OpenForm(table.gm, "edit_identity", character.pk).save(is_retainer="on")
    return character


def undo(table, entry):
    return table.gm.post("undo_entry", entry.character_id, entry.pk)


def test_a_human_gets_a_tenth_more_and_a_retainer_half_a_share(table):
    table.player.create("Ash", "fighter")
    table.player.create("Dain", "fighter", race="dwarf")
    retainer(table, race="dwarf")

    assert share_out(table, 1001) == [440, 400, 200]


def test_a_bx_retainer_counts_as_a_whole_head_and_keeps_half(db):
    table = Table("bx", advancement="classic")
    assert table.fighter
    retainer(table)

    assert share_out(table, 1000) == [500, 250]


def test_someone_who_was_away_takes_no_share(table):
    wren, brand = table.thief, table.fighter

    assert share_out(table, 1000, away=[brand]) == [1100]
    assert (fresh(brand).xp_points, fresh(wren).advancements.count()) == (0, 0)


def test_a_total_with_nobody_to_share_it_is_refused(table):
    away = {f"award_{table.thief.pk}": "away"}

    assert (
        "Nobody"
        in errors_in(OpenForm(table.gm, "close_session", start(table).number).send(total=9, **away))["total"]
    )


@pytest.mark.parametrize(
    ("name", "scores", "percent"),
    [
        *(
            ("fighter", {"str": n}, p)
            for n, p in {5: -20, 6: -10, 8: -10, 9: 0, 12: 0, 13: 5, 15: 5, 16: 10}.items()
        ),
        ("elf", {"int": 18, "str": 12}, 0),
        ("elf", {"int": 15, "str": 18}, 5),
        ("elf", {"int": 16, "str": 13}, 10),
        ("halfling", {"dex": 9, "str": 3}, 0),
        ("halfling", {"dex": 9, "str": 13}, 5),
        ("halfling", {"dex": 13, "str": 13}, 10),
    ],
)
def test_bx_prime_requisites_move_the_share(db, name, scores, percent):
    table = Table("bx", advancement="classic")
    table.player.create("Ash", name, **scores)

    assert share_out(table, 100) == [100 + percent]


def test_a_session_stops_one_short_of_a_second_level_even_with_a_level_untaken(table):
    assert table.fighter

    assert share_out(table, 50_000) == [3999]
    assert share_out(table, 50_000) == [4000]


def test_the_level_is_offered_at_the_threshold_and_not_before(table, dice):
    brand, olga = table.fighter, table.other_player
    bank(table, brand, 1999)
    assert "Take the level" not in read(olga, "sheet", brand.pk)
    assert "No level 2 is due" in refusal(olga.post("take_level", brand.pk, 2))

    bank(table, brand, 1)
    assert "Take the level" in read(olga, "sheet", brand.pk)
    assert "Take the level" not in read(table.player, "table")
    dice.load(7)
    accepted(olga.post("take_level", brand.pk, 2))

    assert (fresh(brand).level, fresh(brand).max_hit_points, fresh(brand).xp_points) == (2, 15, 2000)


@pytest.mark.django_db(transaction=True)
def test_taps_at_once_take_one_level_though_two_are_due(table):
    bank(table, table.fighter, 4000)

    assert taps_at_once(table.other_player, "take_level", table.fighter.pk, 2) == [204] + [409] * 7
    assert fresh(table.fighter).level == 2


def test_no_level_is_offered_past_the_top(table):
    veteran = table.player.create("Ash", "fighter", level=20)

    assert share_out(table, 1_000_000) == [1_100_000]
    refusal(table.player.post("take_level", veteran.pk, 21))


def test_xp_that_a_level_rests_on_is_undone_only_after_the_level(table):
    brand = table.fighter
    bank(table, brand, 50)
    share_out(table, 2000)
    accepted(table.gm.post("take_level", brand.pk, 2))
    spare, award, level = brand.ledger.order_by("pk")

    assert refusal(undo(table, award)) == "A level rests on that XP. First undo: Level 2."
    for entry in (spare, level, award):
        accepted(undo(table, entry))

    assert (fresh(brand).level, fresh(brand).max_hit_points, fresh(brand).xp_points) == (1, 8, 0)


def test_a_drained_level_takes_its_xp_and_undoing_the_drain_restores_both(table):
    ash = table.player.create("Ash", "fighter", level=3, hit_points=20)
    bank(table, ash, 500)

    OpenForm(table.gm, "drain_level", ash.pk).save(reason="A wight")
    assert (fresh(ash).level, fresh(ash).xp_points, fresh(ash).level_is_due) == (2, 2000, False)

    accepted(undo(table, ash.ledger.latest("pk")))
    assert (fresh(ash).level, fresh(ash).xp_points, fresh(ash).max_hit_points) == (3, 4500, 20)


def test_a_granted_level_brings_its_xp(table):
    brand = table.fighter
    bank(table, brand, 300)

    OpenForm(table.gm, "grant_level", brand.pk).save(reason="A wish")
    assert (fresh(brand).level, fresh(brand).xp_points) == (2, 2000)

    accepted(undo(table, brand.ledger.latest("pk")))
    assert (fresh(brand).level, fresh(brand).xp_points) == (1, 300)


@pytest.mark.parametrize(("meanwhile", "after"), [(1, 2), (8, 15)])
def test_a_level_that_is_undone_is_taken_again_with_its_old_hit_points(table, dice, meanwhile, after):
    brand = table.fighter
    bank(table, brand, 2000)
    dice.load(7, 1)
    accepted(table.gm.post("take_level", brand.pk, 2))
    OpenForm(table.gm, "edit_hit_points", brand.pk).save(hit_points=2)
    accepted(undo(table, brand.ledger.latest("pk")))
    OpenForm(table.gm, "edit_hit_points", brand.pk).save(hit_points=meanwhile)

    accepted(table.gm.post("take_level", brand.pk, 2))

    assert (fresh(brand).hit_points, fresh(brand).max_hit_points) == (after, 15)


def test_a_drain_does_not_take_a_level_that_is_due_as_well(table):
    ash = table.player.create("Ash", "fighter", level=2)
    bank(table, ash, 2000)

    assert errors_in(OpenForm(table.gm, "drain_level", ash.pk).send(reason="A wight")) == {
        None: "Ash has earned level 3. Take it first."
    }
