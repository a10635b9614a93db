import csv
import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from markdown_it import MarkdownIt

from campaigns.edits import Edits
from campaigns.models import Campaign
from characters import ledger
from exchange.downloads.sending import MOST_AT_ONCE
from exchange.downloads.spreadsheets import as_text
from play.chat import actions as talk
from play.rolls import rulings
from play.sessions import actions as sessions
from tests.characters.pages import OpenForm, refusal
from tests.play.evening import NOISE, night, roll, say, start

ROUTES = ("download_log", "download_rolls", "download_xp")


def fetch(person, route):
    return person.get(route).getvalue().decode("utf-8-sig")


def everything(person):
    return "".join(fetch(person, route) for route in ROUTES)


def rows(person, route="download_rolls"):
    return list(csv.DictReader(io.StringIO(fetch(person, route), newline="")))


def test_a_roll_is_one_row_with_its_dice_and_outcome(table, dice):
    start(table)
    dice.load(6, 5)
    roll(table.player, table.thief, "open_locks", subject="Iron door", modifier=-2, reason="Rust")

    [row] = rows(table.spectator)

    assert (row["Session"], row["Who"], row["Roll"], row["Against"]) == (
        "1",
        "Wren",
        "Open Locks",
        "Iron door",
    )
    assert (row["Dice"], row["Seen"]) == ("d6:6 d6:5", "open")
    assert int(row["Total"]) == 11 + int(row["Modifier"])
    assert "Rust -2" in row["Modifiers"]
    assert row["What happened"] in fetch(table.spectator, "download_log")


def test_free_dice_and_rolls_to_advance_are_rolls_too(table, dice):
    dice.load(1, 4)
    say(table.player, "2d6kh1-9")
    table.player.post("roll_to_advance", night(table, table.thief).pk)

    free, advance = rows(table.player)

    assert (free["Dice"], free["Total"]) == ("(d6:1) d6:4 − 9", "-5")
    assert advance["Roll"] == "Roll to Advance"


def test_free_dice_with_a_target_give_it_and_their_outcome(table, dice):
    dice.load(5, 5)
    say(table.player, "2d6>=9")

    [row] = rows(table.player)

    assert (row["Total"], row["Target"], row["Outcome"]) == ("10", "9", "Success")
    assert "total 10, needs 9 or more — **Success**" in fetch(table.player, "download_log")


def test_a_roll_keeps_its_place_and_is_given_as_it_stands_now(table):
    hidden = roll(table.player, table.thief, "move_silently")
    slip = roll(table.player, table.thief, "open_locks")
    assert [bool(row["Dice"] or row["Outcome"]) for row in rows(table.player)] == [False, True]

    rulings.void_roll(table.gm.actor, roll_id=slip.pk)
    rulings.reveal_roll(table.gm.actor, roll_id=hidden.pk)

    first, second = rows(table.player)
    assert (first["Roll"], bool(first["Dice"]), second["Voided"]) == ("Move Silently", True, "yes")


def test_each_seat_gets_only_what_it_may_see(table):
    wren, gm = table.thief, table.gm.actor
    start(table)
    sessions.edit_session(gm, number=1, edits=Edits.over({}, log="SHAREDLOG", gm_log="GMLOG"))
    table.campaign.characters.update(notes="NOTES", gm_notes="NOTES")
    roll(table.gm, wren, "move_silently", hidden_modifier=2, hidden_reason="BLINDREASON")
    roll(table.gm, wren, "open_locks", subject="UNSEENDOOR", visibility="unseen")
    talk.say(table.player.actor, line="WHISPER", whisper=True)
    talk.say(gm, line="1d6 # GMDICE", whisper=True)
    markers = ("SHAREDLOG", "WHISPER", "GMLOG", "BLINDREASON", "UNSEENDOOR", "GMDICE", "NOTES")

    def found(sent):
        return tuple(marker for marker in markers if marker in sent)

    assert found(everything(table.gm)) == markers[:-1]
    assert found(everything(table.player)) == markers[:2]
    assert found(everything(table.other_player)) == found(everything(table.spectator)) == markers[:1]
    viewed = table.gm.client.get(f"/as/{table.player.member.pk}{table.gm.url('download_log')}")
    assert viewed.getvalue().decode() == fetch(table.player, "download_log")


def test_a_blind_success_and_a_blind_failure_read_the_same(table, dice):
    for face in (1, 6):
        dice.load(face, face)
        roll(table.player, table.thief, "move_silently")

    def told(person):
        lines = fetch(person, "download_log").splitlines()[-2:]
        return [(line[19:], *list(row.values())[1:]) for line, row in zip(lines, rows(person), strict=True)]

    assert told(table.player)[0] == told(table.player)[1]
    assert told(table.gm)[0] != told(table.gm)[1]


def test_each_row_of_xp_says_which_kind_it_is_and_what_is_left_of_that_kind(table):
    wren = table.thief
    ledger.adjust_xp(table.gm.actor, character_id=wren.pk, amount=6, reason="Banked")
    OpenForm(table.gm, "edit_panel", "options").save(advancement="classic")
    ledger.adjust_xp(table.gm.actor, character_id=wren.pk, amount=100, reason="Classic")
    ledger.undo_entry(table.gm.actor, character_id=wren.pk, entry_id=wren.ledger.earliest("pk").pk)

    xp = [(row["XP"], row["XP after"], row["Kind of XP"]) for row in rows(table.player, ROUTES[2])]

    assert xp == [("1.5", "1.5", "Banked"), ("100", "100", "Classic"), ("-1.5", "0", "Banked")]


def test_xp_is_in_numbers_and_a_reason_is_never_a_formula(table):
    wren = table.player.create("=Wren")
    ledger.adjust_xp(table.gm.actor, character_id=wren.pk, amount=9, reason="@SUM(A1)")
    ledger.adjust_xp(table.gm.actor, character_id=wren.pk, amount=-2, reason="-2+3")
    ledger.undo_entry(table.gm.actor, character_id=wren.pk, entry_id=wren.ledger.latest("pk").pk)
    roll(table.player, wren, "move_silently", subject="+cmd")

    xp = [
        (r["Character"], r["XP"], r["XP after"], r["Reason"], r["Undone"])
        for r in rows(table.player, ROUTES[2])
    ]

    assert xp[:2] == [("'=Wren", "2.25", "2.25", "'@SUM(A1)", ""), ("'=Wren", "-0.5", "1.75", "'-2+3", "yes")]
    assert [(row["Who"], row["Against"]) for row in rows(table.player)] == [("'=Wren", "'+cmd")]


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        (" =1", "' =1"),
        ("\t=1", "'\t'=1"),
        ("＝1", "'＝1"),
        ('a;"=1', "a;'\"=1"),
        ("a\n@b", "a\n'@b"),
        ("Half-elf; a = b", "Half-elf; a = b"),
    ],
)
def test_no_cell_can_begin_a_formula_however_the_file_is_split(typed, written):
    assert as_text(typed) == written


def test_names_stay_text_in_the_log_and_in_the_files_name(table):
    Campaign.objects.update(name='Été "<b>"/..')
    start(table, title="# [a](b)")
    sessions.edit_session(table.gm.actor, number=1, edits=Edits.over({}, log="**Down**\n```\nunclosed"))
    say(table.player, "<script>x</script> ![](y)\n# big")

    response = table.player.get("download_log")
    html = MarkdownIt().render(response.getvalue().decode())

    assert response["Content-Disposition"] == "attachment; filename*=utf-8''%C3%A9t%C3%A9-b-log.md"
    assert "<strong>Down</strong>" in html
    assert "Paul — &lt;script&gt;x&lt;/script&gt; ![](y) # big</li>" in html
    assert [tag for tag in ("<script", "<img", "<a ", "<b>") if tag in html] == []
    assert not NOISE.search(html)


def test_a_long_log_is_read_in_batches_and_loses_nothing_between_them(table, monkeypatch):
    for number in range(12):
        say(table.player, f"{number}+1d1")
    with CaptureQueriesContext(connection) as queries:
        whole = fetch(table.player, "download_rolls")
    monkeypatch.setattr("exchange.downloads.cards.BATCH", 3)

    assert len(queries) < 12
    assert fetch(table.player, "download_rolls") == whole
    assert [int(row["Total"]) for row in rows(table.player)] == list(range(1, 13))


def test_only_so_many_downloads_are_sent_at_once(table):
    slow = [table.player.get("download_log") for _ in range(MOST_AT_ONCE)]
    for response in slow:
        next(response.streaming_content)

    assert "Other downloads are under way" in refusal(table.gm.get("download_xp"))
    for response in slow:
        response.getvalue()
    assert rows(table.gm, "download_xp") == []
