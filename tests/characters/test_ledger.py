from random import Random

import pytest
from django.db.models import Sum

from characters import ledger, levels
from rules.errors import Refused
from tests.characters.pages import OpenForm, accepted, errors_in, fresh, read, refusal
from tests.play.evening import last_card


def adjust(table, amount, sign=1):
    return table.gm.post("adjust_xp", table.thief.pk, data={"amount": amount, "sign": sign, "reason": "Why"})


def undo(table, entry):
    return table.gm.post("undo_entry", table.thief.pk, entry.pk)


@pytest.mark.parametrize("typed", ["2¾", "2 3/4", "2.75", "2,75"])
def test_xp_is_read_as_people_write_it(table, typed):
    accepted(adjust(table, typed))

    assert "with 2¾ XP ." in read(table.player, "ledger", table.thief.pk)


@pytest.mark.parametrize("typed", ["0.3", "1/3", "1/0", "0", "-1", "lots", "1e3"])
def test_xp_that_is_not_whole_quarters_is_refused(table, typed):
    assert "quarters" in errors_in(adjust(table, typed))["amount"]


def test_the_bank_cannot_be_overdrawn(table):
    adjust(table, "½")

    assert errors_in(adjust(table, "¾", -1)) == {"amount": "Wren has ½ XP banked."}


def test_an_entry_is_undone_once_by_a_visible_reversal_and_only_by_a_gm(table):
    adjust(table, "1")
    entry = table.thief.ledger.get()

    refusal(table.player.post("undo_entry", table.thief.pk, entry.pk), 403)
    accepted(undo(table, entry))

    assert "already" in refusal(undo(table, entry))
    assert "Undone: Adjustment of 1 XP" in read(table.player, "ledger", table.thief.pk)
    assert fresh(table.thief).xp_quarters == 0


def test_a_refusal_names_everything_that_has_to_be_undone_first(table):
    adjust(table, "1")
    adjust(table, "¼", -1)
    adjust(table, "¾", -1)
    adjust(table, "5")

    assert refusal(undo(table, table.thief.ledger.earliest("pk"))) == (
        "That XP has been spent. First undo: Adjustment of −¾ XP; then Adjustment of −¼ XP."
    )


def test_a_drained_level_takes_the_hit_points_that_it_gave(table, dice):
    dice.load(3)
    OpenForm(table.gm, "grant_level", table.thief.pk).save(reason="A wish")
    assert fresh(table.thief).max_hit_points == 11

    drain = OpenForm(table.gm, "drain_level", table.thief.pk)
    drain.save(reason="A wight")

    assert (fresh(table.thief).level, fresh(table.thief).max_hit_points) == (1, 8)
    assert "no level to lose" in errors_in(drain.send(reason="Another"))[None]


@pytest.mark.parametrize(("before", "after"), [(11, 8), (4, 1), (2, 1), (0, 0), (-2, -2)])
def test_undoing_a_level_downs_nobody_and_says_what_it_changes(table, dice, before, after):
    wren = table.thief
    dice.load(3)
    OpenForm(table.gm, "grant_level", wren.pk).save(reason="A wish")
    OpenForm(table.gm, "edit_hit_points", wren.pk).save(hit_points=before)
    assert "that makes −1 level, −3 maximum hp." in table.gm.get("ledger", wren.pk).text

    accepted(undo(table, wren.ledger.get()))

    assert fresh(wren).hit_points == after
    change = f"Now level 1 (was level 2), {after} of 8 hp (was {before} of 11 hp)".replace("-", "−")
    assert change in last_card(table.player)


def test_a_level_gained_twice_comes_back_as_it_was_when_last_undone(table, dice):
    wren = table.thief
    dice.load(3, 1)
    for route in ("grant_level", "drain_level", "grant_level"):
        OpenForm(table.gm, route, wren.pk).save(reason="Fate")
    for entry in list(wren.ledger.order_by("-pk")):
        accepted(undo(table, entry))

    OpenForm(table.gm, "grant_level", wren.pk).save(reason="Fate")

    assert fresh(wren).max_hit_points == 11


@pytest.mark.parametrize("seed", range(3))
def test_the_sheet_equals_its_ledger_whatever_is_done_and_undone(table, seed):
    random, gm, which = Random(seed), table.gm.actor, {"character_id": table.thief.pk}
    ledger.adjust_xp(gm, amount=1, reason="First", **which)
    for _ in range(40):
        entry = random.choice(table.thief.ledger.order_by("pk"))
        change, arguments = random.choice(
            [
                (ledger.adjust_xp, {"amount": random.choice([-5, -2, 1, 4]), "reason": "Why"}),
                (random.choice([levels.grant_level, levels.drain_level]), {"reason": "Why"}),
                (ledger.undo_entry, {"entry_id": entry.pk}),
            ]
        )
        try:
            change(gm, **which, **arguments)
        except Refused:
            continue
        wren = fresh(table.thief)
        sums = wren.ledger.aggregate(xp=Sum("quarters"), level=Sum("levels"), hp=Sum("hit_points"))
        assert sums == {"xp": wren.xp_quarters, "level": wren.level - 1, "hp": wren.max_hit_points - 8}
