import pytest

from tests.characters.pages import OpenForm, accepted, errors_in, read, refusal


@pytest.fixture
def mage(table):
    return table.player.create("Zed", "magic-user")


def learn(table, character, name, level=1):
    return OpenForm(table.player, "learn_spell", character.pk).send(name=name, level=level)


def test_each_class_is_offered_its_own_list(table, mage):
    arcane = read(table.player, "spell_list", mage.pk)
    divine = read(table.player, "spell_list", table.player.create("Osric", "cleric").pk)

    assert ("Sleep" in arcane, "Cure Light Wounds" in arcane) == (True, False)
    assert ("Sleep" in divine, "Cure Light Wounds" in divine) == (False, True)


def test_a_spell_added_by_name_is_known_once_and_can_be_forgotten(table, mage):
    accepted(learn(table, mage, "Zed’s Fog"))
    assert "already" in errors_in(learn(table, mage, "zed's  fog"))["name"]
    assert "Zed’s Fog" in read(table.player, "sheet", mage.pk)

    accepted(table.player.post("forget_spell", mage.pk, mage.spells.get().pk))
    assert "Zed’s Fog" not in read(table.player, "sheet", mage.pk)


def test_spells_of_a_level_share_its_slots(table, mage):
    learn(table, mage, "Light")
    learn(table, mage, "Sleep")
    light, sleep = mage.spells.all()

    accepted(table.player.post("prepare_spell", mage.pk, light.pk))
    assert "no free slot" in refusal(table.player.post("prepare_spell", mage.pk, sleep.pk))

    for _ in range(2):
        accepted(table.player.post("unprepare_spell", mage.pk, light.pk))
    accepted(table.player.post("prepare_spell", mage.pk, sleep.pk))
    assert "1 of 1 slot prepared" in read(table.player, "sheet", mage.pk)


def test_a_cleric_gains_a_first_slot_at_level_2(table):
    osric = table.player.create("Osric", "cleric")
    assert "No spell slots yet" in read(table.player, "sheet", osric.pk)

    OpenForm(table.gm, "grant_level", osric.pk).save(reason="Piety")

    assert "0 of 1 slot prepared" in read(table.player, "sheet", osric.pk)


def test_unticking_a_spent_spell_does_not_free_its_slot(table, mage):
    learn(table, mage, "Sleep")
    sleep = mage.spells.get()
    for route in ("prepare_spell", "cast_spell"):
        accepted(table.player.post(route, mage.pk, sleep.pk))

    assert "after a rest" in refusal(table.player.post("forget_spell", mage.pk, sleep.pk))
    assert "Sleep 1 cast" in read(table.player, "sheet", mage.pk)

    accepted(table.player.post("rest", mage.pk, "night"))
    accepted(table.player.post("forget_spell", mage.pk, sleep.pk))
