"""After an import beside the original, each change reaches the copy's rows, and only those."""

import pytest

from campaigns.models import Campaign
from characters import spells
from play.chat import actions as talk
from play.chat import free_rolls
from play.models import Ask
from play.rolls import rulings
from play.scene import clock, targets
from tests.cast import Table
from tests.characters.pages import accepted, fresh
from tests.exchange.archives.files import exported, imported, tables_in
from tests.play.evening import ask, monsters, roll


@pytest.fixture
def move(db):
    """Copies a table's campaign, and afterwards checks that the original was left alone."""
    originals = {}

    def copy_of(table):
        path = exported(table.campaign)
        originals[table.campaign] = tables_in(path)
        return imported(path, table.outsider.user)

    yield copy_of
    for campaign, before in originals.items():
        assert tables_in(exported(campaign)) == before


def named(gm, name):
    return gm.campaign.characters.get(name=name)


def picks(character):
    return [item.quantity for item in character.items.filter(name__icontains="pick")]


def last_card(gm, kind):
    return gm.campaign.events.filter(kind=kind).latest("number").card


def test_voiding_a_blow_heals_the_copys_monster(table, dice, move):
    [ogre] = monsters(table, "Ogre", hit_points=20, shown="on")
    dice.load(20, 2)
    rulings.land_blow(table.gm.actor, roll_id=roll(table.player, table.thief, "attack", subject="Ogre").pk)
    assert fresh(ogre).damage
    gm = move(table)

    accepted(gm.post("void_roll", gm.campaign.rolls.get().pk))

    assert gm.campaign.targets.get().damage == 0


def test_wounds_are_undone(table, move):
    [ogre] = monsters(table, "Ogre", hit_points=20)
    card = talk.say(table.gm.actor, line="1d4").card
    whom = {"character_ids": [table.thief.pk], "target_ids": [ogre.pk]}
    free_rolls.apply_total(table.gm.actor, card=card, effect="damage", **whom)
    targets.shift_target(table.gm.actor, target_id=ogre.pk, by=-5)
    gm = move(table)

    accepted(gm.post("undo_wound", last_card(gm, "target_wounded")))
    accepted(gm.post("void_loose_roll", last_card(gm, "loose_roll")))

    assert (named(gm, "Wren").hit_points, gm.campaign.targets.get().damage) == (8, 0)


@pytest.mark.parametrize("quantity", [1, 3])
def test_a_snapped_pick_comes_back_even_if_it_was_the_last(table, dice, move, quantity):
    table.thief.items.filter(name__icontains="pick").update(quantity=quantity)
    dice.load(1, 1)
    roll(table.player, table.thief, "open_locks")
    assert min(picks(table.thief)) == quantity - 1
    gm = move(table)

    accepted(gm.post("void_roll", gm.campaign.rolls.get().pk))

    assert picks(named(gm, "Wren")) == [quantity] * 3


def test_an_item_that_has_gone_since_is_made_again(table, dice, move):
    dice.load(1, 1)
    roll(table.player, table.thief, "open_locks")
    table.thief.items.all().delete()
    table.fighter.items.create(name="Lucky pick", kind="gear")
    gm = move(table)

    accepted(gm.post("void_roll", gm.campaign.rolls.get().pk))

    assert picks(named(gm, "Wren")) == picks(named(gm, "Brand")) == [1]


def test_a_casting_is_undone(table, move):
    mage = table.player.create("Ilvane", "elf", int=13)
    spell = mage.spells.create(name="Sleep", level=1, prepared=1)
    spells.cast_spell(table.gm.actor, character_id=mage.pk, spell_id=spell.pk)
    gm = move(table)

    accepted(gm.post("undo_change", last_card(gm, "sheet_shifted")))

    assert named(gm, "Ilvane").spells.get().spent == 0


def test_a_request_is_answered_on_its_own_card(table, move):
    ask(table, "save:1", table.thief)
    gm = move(table)

    accepted(gm.post("answer_request", Ask.objects.get(request__campaign=gm.campaign).pk))

    assert gm.campaign.rolls.get().pk == last_card(gm, "asked")


def test_a_roll_still_names_its_weapon(table, move):
    club = table.thief.items.create(name="Club", kind="weapon", equipped=True)
    accepted(table.player.post("roll_with_item", table.thief.pk, "attack", club.pk))

    gm = move(table)

    assert gm.campaign.rolls.get().facts["weapon"] == named(gm, "Wren").items.get(name="Club").pk


def test_voiding_a_success_puts_back_the_bar_that_it_lifted(db, dice, move):
    table = Table("bfrpg")
    dice.load(99)
    accepted(table.player.post("roll_one_way", table.thief.pk, "open_locks", 1))
    accepted(table.player.post("roll_one_way", table.thief.pk, "open_locks", 0))
    gm = move(table)
    failure, success = gm.campaign.rolls.order_by("number")

    accepted(gm.post("void_roll", success.pk))

    assert [(bar.roll, bar.character) for bar in gm.campaign.bars.all()] == [(failure, named(gm, "Wren"))]


def test_turning_the_clock_back_voids_the_copys_check_for_wanderers(table, move):
    clock.start_clock(table.gm.actor)
    clock.advance_clock(table.gm.actor, turns=2)
    gm = move(table)

    clock.rewind_clock(gm.actor)

    assert gm.campaign.events.latest("number").data["voided"]


def test_a_whisper_is_answered_to_the_copys_seat(table, move):
    talk.say(table.player.actor, line="Psst", whisper=True)

    gm = move(table)

    assert gm.url("whisper", gm.campaign.members.get(name="Paul").pk) in gm.get("table").text
    assert Campaign.objects.count() == 2
