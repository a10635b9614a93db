import pytest

from campaigns.models import Audience
from characters import gear, stash
from chronicle.recaps import recap_markdown
from play.rolls import goods
from rules.sheets import Gear
from tests.cast import Table
from tests.characters.pages import OpenForm, accepted, errors_in, fresh, read, text
from tests.chronicle.pages import fetch, gain_coins, markdown, section, set_status, throw
from tests.play.evening import close, night, pocket_to_choose_from, start


def test_a_recap_tells_the_night(table, dice, session):
    wren, brand = table.thief, table.fighter
    OpenForm(table.gm, "edit_log", 1).save(log="We went *down*.")
    throw(table, dice, "open_locks", 6, 6, subject="The gate", modifier=-2)
    throw(table, dice, "open_locks", 1, 1, subject="The chest")
    throw(table, dice, "climb", 6, 6)
    gain_coins(table.player, wren, 1200)
    set_status(table, brand, "dead")
    accepted(close(table, session, {wren: 3}))

    title, day, *parts = markdown(table.spectator).strip().split("\n\n")

    assert (title, day) == ("# Session 1: The crypt", "*Friday 6 March 2026*")
    told = dict(zip(parts[::2], parts[1::2], strict=True))
    long_odds, fumble = told.pop("## Notable rolls").splitlines()
    assert long_odds.startswith("- **Wren**, Open Locks (The gate): made it at ")
    assert fumble.startswith("- **Wren**, Open Locks (The chest): A pick snaps. Double 1. Wren has ")
    assert told == {
        "## Who came": "**Wren** (Paul), **Brand** (Olga)",
        "## What happened": "We went *down*.",
        "## Loot": "- **Wren**: 1,200 gp",
        "## Deaths": "- **Brand** died.",
        "## XP and levels": "- **Wren**: ¾ XP",
    }


def test_loot_is_what_came_from_outside_the_party(table, session):
    by, wren = table.player.actor, table.thief
    gain_coins(table.player, wren, 30)
    gain_coins(table.player, wren, 12)
    gear.add_item(by, character_id=wren.pk, gear=Gear("Opal", "gear", 2))
    stash.shift_stash_coins(by, coin="gp", by=500)
    stash.add_to_stash(by, gear=Gear("Idol", "gear"))
    found = section(table.player, "Loot")
    assert found.startswith("- **Wren**: 42 gp; Opal × 2\n- **")
    assert found.endswith("**: 500 gp; Idol")

    gain_coins(table.player, wren, -5)
    stash.give_coins(by, character_id=wren.pk, to=table.fighter.pk, coin="gp", amount=10)
    stash.give_item(by, character_id=wren.pk, item_id=wren.items.get(name="Opal").pk, to=0, count=1)
    stash.share_out(by)
    gear.get_wares(by, character_id=wren.pk, keys=["dagger"])
    gear.get_wares(by, character_id=wren.pk, keys=["sword"], pay=False)
    gear.put_back(by, character_id=wren.pk, key="sword")

    assert section(table.player, "Loot") == found


def test_loot_entered_after_the_close_belongs_to_that_night(table, session):
    wren = table.thief
    gain_coins(table.player, wren, 30)
    accepted(close(table, session, {wren: 0}))
    gain_coins(table.player, wren, 12)
    start(table)
    gain_coins(table.player, wren, 7)

    assert [section(table.player, "Loot", each) for each in (1, 2)] == [
        "- **Wren**: 42 gp",
        "- **Wren**: 7 gp",
    ]
    assert text(fetch(table.player, "timeline")).count("Wren joined the party") == 1


def test_the_loot_of_a_discarded_session_goes_to_the_night_before(table, session):
    accepted(close(table, session, {table.thief: 0}))
    start(table)
    gain_coins(table.player, table.thief, 7)
    assert section(table.player, "Loot", 2)

    accepted(table.gm.post("discard_session", 2))
    start(table)

    assert [section(table.player, "Loot", each) for each in (1, 2)] == ["- **Wren**: 7 gp", ""]


def test_the_recap_and_the_timeline_agree_on_who_came(table):
    wren, _ = table.thief, table.fighter
    start(table)

    def came():
        return section(table.gm, "Who came"), table.gm.get("timeline").context["chapters"][0].came

    accepted(table.gm.post("delete_character", wren.pk))
    assert came() == ("**Brand** (Olga)", ["Brand"])
    accepted(table.gm.post("restore_character", wren.pk))
    assert came() == ("**Wren** (Paul), **Brand** (Olga)", ["Wren", "Brand"])


def test_a_theft_is_loot_from_when_it_is_told_until_it_is_voided(db, dice):
    table = Table("bfrpg", graded_throws=True)
    assert table.thief
    start(table)
    theft = pocket_to_choose_from(table, dice)
    goods.choose_goods(table.player.actor, roll_id=theft.pk, names=["A ring"])
    assert not section(table.gm, "Loot")

    accepted(table.gm.post("release_roll", theft.pk))
    assert section(table.player, "Loot") == "- **Wren**: A ring"

    accepted(table.gm.post("void_roll", theft.pk))
    assert not section(table.player, "Loot")


def test_what_is_voided_undone_or_taken_back_leaves_the_recap(table, dice, session):
    wren = table.thief
    fumble = throw(table, dice, "open_locks", 1, 1)
    set_status(table, table.fighter, "dead")
    accepted(close(table, session, {wren: 4}))
    assert markdown(table.player).count("## ") == 4

    accepted(table.gm.post("void_roll", fumble.pk))
    set_status(table, table.fighter, "active")
    accepted(table.gm.post("undo_entry", wren.pk, wren.ledger.get().pk))

    assert markdown(table.player).count("## ") == 1


def test_names_stay_text_in_the_markdown(table, session):
    name = "*[x](http://a.b)* <b>`y` &amp; #_"
    OpenForm(table.player, "edit_identity", table.thief.pk).save(name=name)
    gear.add_item(table.player.actor, character_id=table.thief.pk, gear=Gear(name, "gear"))

    html = fetch(table.player, "recap", 1).partition("<textarea")[0]

    assert f"{name} (Paul)" in text(html)
    assert f"{name} : {name}" in text(html)
    assert 'href="http' not in html


def test_an_unclosed_block_of_code_in_the_log_swallows_nothing(table, session):
    OpenForm(table.gm, "edit_log", 1).save(log="The runes:\n```\nXYZZY")
    gain_coins(table.player, table.thief, 5)

    assert "<h2>Loot</h2>" in fetch(table.player, "recap", 1)


def test_the_gms_text_stands_until_they_go_back_to_the_built_one(table, session):
    OpenForm(table.gm, "edit_recap", 1).save(text="It was a **rout**.")
    gain_coins(table.player, table.thief, 5)
    assert markdown(table.player).endswith("2026*\n\nIt was a **rout**.\n")
    assert "Go back to the built recap" in read(table.gm, "edit_recap", 1)

    OpenForm(table.gm, "edit_recap", 1).save(text="")

    assert section(table.player, "Loot") == "- **Wren**: 5 gp"


def test_a_recap_saved_untouched_goes_on_building_itself(table, session):
    OpenForm(table.gm, "edit_recap", 1).save()
    gain_coins(table.player, table.thief, 5)

    assert section(table.player, "Loot")


def test_play_going_on_is_no_conflict_but_another_edit_is(table, session):
    first, second = OpenForm(table.gm, "edit_recap", 1), OpenForm(table.gm, "edit_recap", 1)
    gain_coins(table.player, table.thief, 5)
    first.save(text="Mine")

    assert "Someone else changed this" in errors_in(second.send(text="Also mine"))["text"]
    assert markdown(table.player).endswith("Mine\n")
    second.save()
    assert markdown(table.player).endswith("Also mine\n")


@pytest.mark.parametrize("audience", list(Audience))
def test_only_the_gms_markdown_has_secret_rolls_and_none_has_the_gms_log(table, dice, session, audience):
    OpenForm(table.gm, "edit_gm_log", 1).save(gm_log="The abbot")
    throw(table, dice, "hide_in_shadows", 1, 1)

    written = recap_markdown(fresh(session), audience)

    assert ("double 1" in written) == (audience == Audience.GM)
    assert "abbot" not in written


def test_a_double_1_on_a_roll_to_advance_is_said_once(db, dice):
    table = Table(double_one_stays=True)
    owed = night(table, table.thief, 4)
    dice.load(1, 1)
    accepted(table.player.post("roll_to_advance", owed.pk))

    assert "Roll to Advance: Double 1. Wren stays at level 1" in section(table.player, "Notable rolls")
