"""A history knows a character by who they are, and calls them what they are called now."""

import pytest

from characters import levels, stash
from chronicle.recaps import recap_markdown
from tests.characters.pages import OpenForm, accepted, fresh, read
from tests.chronicle.pages import gain_coins, hits, markdown, section, set_status, throw
from tests.play.evening import close


@pytest.fixture(autouse=True)
def a_night(table, dice, session):
    wren = table.thief
    throw(table, dice, "open_locks", 1, 1, subject="The chest")
    gain_coins(table.player, wren, 30)
    stash.give_coins(table.player.actor, character_id=wren.pk, to=table.fighter.pk, coin="gp", amount=10)
    levels.grant_level(table.gm.actor, character_id=wren.pk, reason="Valour")
    accepted(close(table, session, {wren: 4, table.fighter: 4}))
    set_status(table, wren, "dead")


def histories(table):
    gm = table.gm
    downloads = ("download_log", "download_rolls", "download_xp")
    return {
        "recap": markdown(gm),
        "Discord’s recap": recap_markdown(fresh(table.campaign).sessions.get()),
        "timeline": read(gm, "timeline"),
        "levels": read(gm, "progress"),
        **{kind: " ".join(hits(gm, kind=kind)) for kind in ("roll", "change")},
        **{route: b"".join(gm.get(route).streaming_content).decode() for route in downloads},
    }


def naming(table, name):
    return {place for place, told in histories(table).items() if name in told.replace("new name of Wren", "")}


def rename(table, character, name):
    OpenForm(table.gm, "edit_identity", character.pk).save(name=name)


def test_a_renamed_character_has_one_name_everywhere(table):
    assert naming(table, "Wren") == histories(table).keys()

    rename(table, table.thief, "Robin")

    assert (naming(table, "Wren"), naming(table, "Robin")) == (set(), histories(table).keys())


def test_a_new_name_finds_the_cards_from_before_it(table, monkeypatch):
    for module in ("digests", "search"):
        monkeypatch.setattr(f"chronicle.{module}.STRETCH", 2)
    OpenForm(table.player, "edit_notes", table.thief.pk).save(notes="The chest was empty.")
    rename(table, table.thief, "Robin")

    [hit] = hits(table.player, q="robin chest")

    assert "Robin has 1 left" in hit


def test_a_deleted_character_is_left_out_until_they_are_brought_back(table):
    recap = markdown(table.player)

    accepted(table.gm.post("delete_character", table.thief.pk))
    assert naming(table, "Wren") == set()
    assert "Brand" in section(table.player, "XP and levels")

    accepted(table.gm.post("restore_character", table.thief.pk))
    assert naming(table, "Wren") == histories(table).keys()
    assert markdown(table.player) == recap


def test_two_characters_of_one_name_stay_two(table):
    gain_coins(table.other_player, table.fighter, 7)
    rename(table, table.fighter, "Wren")
    assert section(table.player, "Loot") == "- **Wren**: 30 gp\n- **Wren**: 7 gp"

    rename(table, table.thief, "Robin")
    assert section(table.player, "Loot") == "- **Robin**: 30 gp\n- **Wren**: 7 gp"

    rename(table, table.thief, "Wren")
    accepted(table.gm.post("delete_character", table.thief.pk))
    assert (section(table.player, "Loot"), section(table.player, "Deaths")) == ("- **Wren**: 7 gp", "")


def test_a_retainers_loyalty_check_follows_their_name(table):
    porter = table.player.create("Porter", "fighter")
    OpenForm(table.gm, "edit_identity", porter.pk).save(employer_id=table.fighter.pk)
    accepted(table.gm.post("check_loyalty", porter.pk))

    rename(table, porter, "Hob")

    assert [hit.startswith("Hob Loyalty") for hit in hits(table.gm, q="loyalty")] == [True]
