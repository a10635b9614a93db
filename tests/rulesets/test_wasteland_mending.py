"""Healing and repair."""

import pytest

from tests.campaigns.racing import race, taps_at_once
from tests.cast import Table
from tests.characters.pages import OpenForm, accepted, errors_in, fresh, read
from tests.play.evening import roll
from tests.rulesets.wastelanders import give, hurt


@pytest.fixture
def table(db, dice):
    return Table("wasteland")


@pytest.fixture
def kestrel(table):
    return table.player.create("Kestrel", hit_points=40, medicine=30, repair=51)


@pytest.fixture
def moss(table):
    return table.other_player.create("Moss", hit_points=40)


@pytest.fixture
def stimpaks(table, kestrel):
    return give(table.player, kestrel, "aid", "Stimpak", heals=50, quantity=2)


@pytest.fixture
def rifle(table, kestrel):
    return lambda durability, **typed: give(
        table.player, kestrel, "weapon", "Rifle", durability=durability, **typed
    )


@pytest.fixture
def refused(table, kestrel):
    return lambda action, **typed: errors_in(
        OpenForm(table.player, "roll_with_options", kestrel.pk, action).send(**typed)
    )


def durabilities(character):
    return [(item.quantity, item.stats["durability"]) for item in character.items.all()]


@pytest.mark.parametrize("subject", ["", "kestrel"])
def test_healing_oneself_uses_up_one_item(table, kestrel, stimpaks, subject):
    hurt(table.player, kestrel, 20)

    roll(table.player, kestrel, "heal", subject=subject)

    assert (fresh(kestrel).hit_points, fresh(stimpaks).quantity) == (35, 1)


def test_healing_another_takes_the_medics_skill_and_stops_at_the_patients_maximum(
    table, kestrel, moss, stimpaks
):
    hurt(table.other_player, moss, 19)

    healed = [roll(table.player, kestrel, "heal", subject="Moss").result.details["healed"] for _ in range(2)]

    assert (healed, fresh(moss).hit_points, kestrel.items.count()) == ([15, 4], 40, 0)


@pytest.mark.parametrize("subject", ["", "Moss", "A stranger"])
def test_medicine_is_kept_when_there_is_nobody_to_heal(moss, stimpaks, refused, subject):
    assert "subject" in refused("heal", subject=subject)
    assert fresh(stimpaks).quantity == 2


def test_a_player_cannot_heal_with_anothers_medicine(table, kestrel, moss, refused):
    hurt(table.player, kestrel, 20)

    assert "item" in refused("heal", item=give(table.other_player, moss, "aid", "Stimpak", heals=50).pk)


def test_a_repair_destroys_the_donor_and_stops_at_the_skill(table, kestrel, rifle):
    worn, donor = rifle(30), rifle(24)

    roll(table.player, kestrel, "repair", item=worn.pk, donor=donor.pk)

    assert kestrel.items.get() == worn
    assert durabilities(kestrel) == [(1, 51)]


@pytest.mark.parametrize("piles", [[(1, 5), (1, 20)], [(2, 20)], [(3, 20)]])
def test_a_repair_keeps_the_donors_rounds(table, kestrel, piles):
    def rounds():
        return sum(item.quantity * item.stats["ammunition"] for item in kestrel.items.all())

    for quantity, loaded in piles:
        give(table.player, kestrel, "weapon", "Rifle", durability=10, ammunition=loaded, quantity=quantity)
    before = rounds()

    repair = roll(table.player, kestrel, "repair")
    assert rounds() == before

    accepted(table.gm.post("void_roll", repair.pk))
    assert rounds() == before


@race
def test_a_donor_mends_once_however_many_ask_at_the_same_moment(table, kestrel, rifle):
    parts = {"item": rifle(10).pk, "donor": rifle(12).pk}

    assert (
        taps_at_once(table.player, "roll_with_options", kestrel.pk, "repair", data=parts) == [204] + [422] * 7
    )
    assert durabilities(kestrel) == [(1, 22)]


@pytest.mark.parametrize(("pile", "left"), [(2, [(1, 40)]), (4, [(1, 40), (2, 20)])])
def test_one_of_a_pile_is_mended_with_another_of_it(table, kestrel, rifle, pile, left):
    rifle(20, quantity=pile)

    roll(table.player, kestrel, "repair")

    assert durabilities(kestrel) == left


def test_the_repair_first_offered_is_one_that_can_be_made(table, kestrel, rifle):
    good, worn = rifle(80), rifle(10)

    offered = OpenForm(table.player, "roll_with_options", kestrel.pk, "repair").values

    assert (offered["item"], offered["donor"]) == (str(worn.pk), str(good.pk))
    assert "cannot better" not in read(table.player, "sheet", kestrel.pk)


def test_a_refused_repair_destroys_nothing(table, kestrel, moss, rifle, refused):
    worn, sound = rifle(30), rifle(51)
    pistol = give(table.player, kestrel, "weapon", "Pistol", durability=40)
    borrowed = give(table.other_player, moss, "weapon", "Rifle")

    assert "cannot better" in refused("repair", item=sound.pk, donor=worn.pk)["item"]
    for donor in (worn, pistol, borrowed):
        assert "donor" in refused("repair", item=worn.pk, donor=donor.pk)
    assert durabilities(kestrel) == [(1, 30), (1, 51), (1, 40)]
