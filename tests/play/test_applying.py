"""A card says whom its damage was applied to, for as long as that is true."""

from tests.characters.pages import OpenForm, accepted, fresh, read, text
from tests.play.evening import last_card, monsters, say


def latest(table, kind):
    return table.campaign.events.filter(kind=kind).latest("number").card


def test_a_hit_whose_damage_is_undone_can_be_applied_again(table, dice):
    wren, [orc] = table.thief, monsters(table, "Orc", hit_points=4, shown="on")
    dice.load(20, 3)
    accepted(table.gm.post("roll_for_foe", orc.pk, "monster_attack", data={"victim_id": wren.pk}))
    blow = latest(table, "loose_roll")
    accepted(table.gm.post("land_loose_blow", blow))

    accepted(table.player.post("undo_change", latest(table, "sheet_shifted")))

    assert "Apply 3 damage" in last_card(table.gm)
    assert "Applied" not in text(table.gm.get("table"))
    accepted(table.gm.post("land_loose_blow", blow))
    assert fresh(wren).hit_points == 5


def test_a_player_sees_that_their_total_was_applied_but_not_to_which_monsters(table, dice):
    wren, [lurker] = table.thief, monsters(table, "Lurker", hit_points=9)
    dice.load(3)
    card = say(table.player, "d6")

    OpenForm(table.gm, "apply_total", card).save(character_ids=[wren.pk], target_ids=[lurker.pk])

    assert "Applied to Wren, Lurker" in last_card(table.gm)
    assert "Applied to Wren Damage or heal" in last_card(table.player)
    assert "applied to Wren already" in read(table.player, "apply_total", card)


def test_undoing_one_wound_of_several_takes_off_that_name_and_a_void_undoes_the_rest(table, dice):
    wren, [orc] = table.thief, monsters(table, "Orc", hit_points=9)
    dice.load(3)
    card = say(table.gm, "d6")
    OpenForm(table.gm, "apply_total", card).save(character_ids=[wren.pk], target_ids=[orc.pk])

    accepted(table.gm.post("undo_wound", latest(table, "target_wounded")))
    assert "Applied to Wren Damage or heal" in last_card(table.gm)
    accepted(table.gm.post("void_loose_roll", card))

    assert (fresh(wren).hit_points, fresh(orc).damage) == (8, 0)


def test_undoing_an_unrelated_wound_leaves_the_card_alone(table, dice):
    wren = table.thief
    OpenForm(table.gm, "shift_hit_points", wren.pk).save(amount=1, sign=-1)
    scratch = latest(table, "sheet_shifted")
    dice.load(3)
    OpenForm(table.gm, "apply_total", say(table.gm, "d6")).save(character_ids=[wren.pk])

    accepted(table.gm.post("undo_change", scratch))

    assert "Applied to Wren" in text(table.gm.get("table"))
