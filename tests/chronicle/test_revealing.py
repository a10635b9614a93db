import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from play.chat import free_rolls
from tests.cast import Table
from tests.characters.pages import OpenForm, accepted, errors_in, fresh, read, text
from tests.chronicle.pages import fetch, hits, offered, reveal, say, throw
from tests.play.evening import close, monsters, pocket_to_choose_from, start


def test_all_the_nights_secret_rolls_are_revealed_and_take_effect(table, dice, session):
    throw(table, dice, "climb", 6, 6)
    hiding = throw(table, dice, "hide_in_shadows", 6, 6)
    fumble = throw(table, dice, "open_locks", 1, 1, by=table.gm, visibility="unseen")
    loose = say(table.gm, "/gmroll d6 # Weather")
    accepted(close(table, session, {table.thief: 4, table.fighter: 4}))
    assert "A withheld outcome then takes effect" in read(table.gm, "reveal_rolls", 1)
    assert offered(table) == [str(hiding.pk), str(fumble.pk), str(loose)]
    assert not table.campaign.bars.exists()

    accepted(reveal(table, shown=offered(table), everything="on"))

    assert sum("Revealed by the GM" in hit for hit in hits(table.spectator, session=1, kind="roll")) == 3
    assert fresh(fumble).trail.deltas or table.campaign.bars.exists()
    assert offered(table) == []


def test_the_dialog_shows_each_card_just_as_the_table_then_gets_it(table, dice, session):
    lurker = table.campaign.targets.create(name="Lurker", shown=False)
    hidden = {"hidden_modifier": -3, "hidden_reason": "The abbot’s curse"}
    throw(table, dice, "open_locks", 1, 1, by=table.gm, visibility="unseen", **hidden)
    throw(table, dice, "move_silently", 6, 6, by=table.gm, visibility="blind", subject="Lurker")
    free_rolls.roll_for_foe(
        table.gm.actor, target_id=lurker.pk, action_id="morale", modifier=2, reason="Drunk"
    )
    OpenForm(table.gm, "edit_identity", table.thief.pk).save(name="Robin")
    dialog = fetch(table.gm, "reveal_rolls", 1)
    previews = [text(each) for each in re.findall(r"<article.*?</article>", dialog, re.S)]
    assert "−3 The abbot’s curse" in previews[0]
    assert "+2 Drunk" in previews[2]
    assert not table.campaign.rolls.filter(released=True).exists()

    accepted(reveal(table, shown=offered(table), everything="on"))

    assert sorted(hits(table.spectator, kind="roll")) == sorted(previews)


def test_a_players_private_roll_is_revealed_only_if_it_is_ticked(table, session):
    say(table.gm, "/gmroll d6 # Weather")
    say(table.player, "/gmroll d6 # Palming the gem")
    ticked = say(table.other_player, "/gmroll d6 # Praying")
    assert "Reveal all 1 of yours" in read(table.gm, "reveal_rolls", 1)

    accepted(reveal(table, shown=offered(table), everything="on", ticked=[ticked]))

    assert re.findall("Weather|Palming|Praying", str(hits(table.spectator, kind="roll"))) == [
        "Praying",
        "Weather",
    ]
    assert "Reveal all" not in read(table.gm, "reveal_rolls", 1)


def test_only_the_ticked_are_revealed(table, dice, session):
    kept, shown = (throw(table, dice, "hear_noise", 1) for _ in range(2))

    accepted(reveal(table, shown=offered(table), ticked=[shown.pk]))

    assert (fresh(kept).released, fresh(shown).revealed) == (False, True)


def test_all_means_those_that_the_gm_was_shown(table, dice, session):
    first, voided = (throw(table, dice, "hear_noise", 1) for _ in range(2))
    shown = offered(table)
    later = throw(table, dice, "hear_noise", 1)
    accepted(table.gm.post("void_roll", voided.pk))

    for _ in range(2):
        accepted(reveal(table, key="the-same-tap", shown=shown, everything="on"))

    assert [fresh(each).revealed for each in (first, voided, later)] == [True, False, False]


def test_nothing_ticked_nonsense_and_another_nights_roll_are_refused(table, dice, session):
    earlier = throw(table, dice, "hear_noise", 1)
    accepted(close(table, session, {table.thief: "away", table.fighter: "away"}))
    start(table)

    assert "Tick the rolls" in errors_in(reveal(table, 2))[None]
    assert errors_in(reveal(table, 2, ticked=["nonsense"]))
    assert "None of those" in errors_in(reveal(table, 2, ticked=[earlier.pk]))[None]
    assert not fresh(earlier).released


def test_a_thief_who_has_yet_to_choose_is_left_out_and_stops_the_whole_change_if_named(db, dice):
    table = Table("bfrpg", graded_throws=True)
    start(table)
    loose = say(table.gm, "/gmroll d6")
    theft = pocket_to_choose_from(table, dice)
    assert offered(table) == [str(loose)]

    assert "has not chosen" in errors_in(reveal(table, ticked=[loose, theft.pk]))[None]
    assert offered(table) == [str(loose)]


def test_it_is_reached_from_the_close_and_from_the_closed_session(table, session):
    address = table.gm.url("reveal_rolls", 1)
    assert address in fetch(table.gm, "close_session", 1)
    accepted(close(table, session, {table.thief: 4, table.fighter: 4}))

    assert address in fetch(table.gm, "session", 1)
    assert address not in fetch(table.player, "session", 1)


def test_the_dialog_makes_no_query_for_each_roll(table, dice, session):
    [lurker], counts = monsters(table, "Lurker", hit_points=4), []
    for _ in range(2):
        throw(table, dice, "hide_in_shadows", 6, 6)
        accepted(table.gm.post("roll_for_foe", lurker.pk, "morale"))
        for _ in range(2):  # The first catches the index up.
            with CaptureQueriesContext(connection) as queries:
                fetch(table.gm, "reveal_rolls", 1)
        counts.append(len(queries))

    assert counts[0] == counts[1]
