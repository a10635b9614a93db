"""Free dice and messages."""

import re
from html import unescape

import pytest

from campaigns.models import Role
from tests.campaigns.steps import edit_seat
from tests.characters.pages import OpenForm, accepted, errors_in, fresh, refusal, text
from tests.play.evening import frames, last_card, monsters, say, start, what_players_get

MESSAGES = [
    *("do we rest?", "3 days", "3days", "10/10", "2+2", "42", "d", "D&D on Friday?", "xD", "XD 2 funny"),
    *("I rolled a d20", "roll 2d6", "3d printed minis!", "2 dwarves", "1 in 6 chance", "dfw", "(dies)"),
    *(
        "2nd door",
        "10 ft down",
        "5 d",
        "-1 hp",
        "+1",
        "#1 fan",
        "...",
        "/",
        "/ shrug",
        "🎲",
        "dé 6",
        "1/2 each",
    ),
]
DICE = [
    *("d20", "D20", "2d6+1", " 2d6 + 1 ", "d%", "4dF", "4d6kh3", "3d6!", "(1d4+1)*10", "10-1d6", "2 x d6"),
    *(
        "2xd6",
        "2-in-6",
        "2 in 6",
        "5d10>=8",
        "２ｄ６",
        "1d20−1",
        "2d6 # damage",
        "/r 1d6",
        "/r1d6",
        "/ROLL d8",
    ),
    "/r 2+2",
]


def send(person, line, **data):
    return person.post("say", data={"line": line, **data})


def test_what_people_type_is_taken_for_a_message_or_for_dice(table):
    def kind(line):
        reply = send(table.player, line)
        return table.campaign.events.latest("number").kind if reply.status_code == 204 else "refused"

    assert [line for line in [*MESSAGES, "/say 2d6", "/w 2d6"] if kind(line) != "said"] == []
    assert [line for line in DICE if kind(line) != "loose_roll"] == []


def test_everyone_sees_the_label_the_dice_and_the_total(table, dice):
    dice.load(3, 4)

    say(table.player, "2d6+1 # Fire")

    assert re.match(r"Paul Fire 2d6\+1 .* Total 8", last_card(table.spectator))
    assert re.findall(r"(\d) on a d6", frames(table.spectator)[-1]) == ["3", "4"]


@pytest.mark.parametrize(
    ("line", "faces", "told"),
    [
        ("2d6>=9", (5, 5), "Total 10 needs 9+ Success 28% chance"),
        ("1d100<35 # Luck", (35,), "Total 35 needs 34 or less Failure 34% chance"),
    ],
)
def test_dice_with_a_target_succeed_or_fail_and_show_their_odds(table, dice, line, faces, told):
    dice.load(*faces)

    say(table.player, line)

    assert last_card(table.spectator).endswith(told)
    assert "Damage or heal" not in last_card(table.player)


def test_private_dice_with_a_target_tell_the_table_nothing(table, dice):
    heard = frames(table.spectator)
    dice.load(11)

    say(table.player, "/gmroll d20+3>=14")

    assert "Success" in last_card(table.gm)
    assert frames(table.spectator) == heard


def test_a_count_stored_with_no_target_is_drawn_as_it_was(table):
    say(table.player, "d6")
    throws = [{"sides": 6, "face": 5, "counts": False, "shown": ""}] * 2
    working = {"total": 0, "pieces": [{"text": "2d6>=9", "throws": throws}]}
    table.campaign.events.filter(kind="loose_roll").update(
        data={"roller": "Paul", "what": "2d6>=9", "working": working}
    )

    assert last_card(table.spectator).endswith("Total 0")


@pytest.mark.parametrize(
    ("line", "before", "marked"),
    [
        ("2d6 damage", "2d6 ", "damage"),
        ("1d20 + str", "1d20 + ", "str"),
        ("/roll   2d0", "/roll   2d", "0"),
        ("2d6+", "2d6+", "…"),
        ("2d", "2d", "…"),
        ("(1d6", "", "("),
        ("1d6/0", "1d6/", "0"),
        ("/r 6/(1d1-1)", "/r 6/", "(1d1-1)"),
        ("1001d6", "", "1001d6"),
        ("1d6<b>", "1d6<", "b"),
    ],
)
def test_an_error_points_at_its_place_keeps_the_line_and_rolls_nothing(table, line, before, marked):
    heard, form = frames(table.gm), OpenForm(table.player, "say")

    reply = form.send(line=line)

    pointed = re.search(r'class="pointer">(.*?)<mark>(.*?)</mark>', reply.text).groups()
    assert tuple(map(unescape, pointed)) == (before, marked)
    assert (form.values["line"], frames(table.gm)) == (line, heard)


def test_words_after_dice_are_told_both_ways_out_once(table):
    error = errors_in(send(table.player, "2d6 damage"))["line"]

    assert (error.count("#"), error.count("/say")) == (1, 1)


@pytest.mark.parametrize("line", ["", "  ", "/say", "/r", "/wisper the abbot did it", "a" * 2001, "a\0b"])
def test_a_line_that_cannot_be_sent_is_refused_beside_its_field(table, line):
    assert "line" in errors_in(send(table.player, line))


def test_the_line_above_the_feed_gets_back_only_its_error(table):
    headers = {"HX-Request": "true", "HX-Trigger": "composer"}

    reply = table.player.client.post(table.player.url("say"), {"line": "2d0"}, headers=headers)

    assert (reply.status_code, "<mark>0</mark>" in reply.text, "<form" in reply.text) == (422, True, False)


@pytest.mark.parametrize("line", ["<b id=x>**hi**</b> {{ it }}", "1d6 # <b id=x>**hi**</b> {{ it }}"])
def test_markup_stays_text(table, line):
    say(table.player, line)

    assert "<b id=x>**hi**</b> {{ it }}" in last_card(table.spectator)
    assert "<b id=x>" not in frames(table.spectator)[-1] + table.gm.get("table").text


@pytest.mark.parametrize(
    ("line", "data"), [("/w psst", {}), ("psst", {"whisper": "on"}), ("/gmroll d6 # psst", {})]
)
def test_a_whisper_reaches_the_gm_and_leaves_the_others_no_trace(table, line, data):
    others = table.other_player, table.spectator
    heard = [frames(person) for person in others]

    accepted(send(table.player, line, **data))

    assert "psst" in last_card(table.gm)
    assert "psst" in last_card(table.player)
    assert [frames(person) for person in others] == heard
    assert "psst" not in table.other_player.get("table").text


def test_the_gm_whispers_to_one_player(table):
    OpenForm(table.gm, "whisper", table.player.member.pk).save(text="You smell gas")

    assert "Greta whispers to Paul You smell gas" in last_card(table.player)
    assert "gas" not in "".join(frames(table.other_player) + frames(table.spectator))
    assert errors_in(OpenForm(table.gm, "whisper", table.spectator.member.pk).send(text="Hello"))


def test_the_gms_own_secret_dice_leave_no_trace_until_revealed(table, dice):
    wren = table.thief
    start(table)

    def scene():
        say(table.gm, "/w The abbot did it")
        accepted(table.gm.post("void_loose_roll", say(table.gm, "/gmroll d20")))

    assert what_players_get(table, wren, scene) == what_players_get(table, wren, lambda: None)
    dice.load(17)
    accepted(table.gm.post("reveal_loose_roll", say(table.gm, "/gmroll d20")))
    assert "Total 17 Revealed by the GM" in last_card(table.spectator)


def test_a_gm_who_steps_down_loses_their_secret_lines(table):
    edit_seat(table.gm, table.player, role=Role.GM)
    say(table.player, "/w The abbot did it")

    edit_seat(table.gm, table.player, role=Role.PLAYER)

    assert "abbot" not in table.player.get("table").text


def test_a_saved_roll_is_made_in_the_characters_name(table, dice):
    wren = table.thief
    OpenForm(table.player, "edit_saved_roll", wren.pk).save(name="Oil", expression="1d8")
    dice.load(5)

    accepted(table.player.post("roll_saved", wren.pk, wren.saved_rolls.get().pk))

    assert re.match("Wren Oil 1d8 .*Total 5", last_card(table.spectator))


def apply(person, card, effect="damage", characters=(), targets=()):
    ids = {"character_ids": [each.pk for each in characters], "target_ids": [each.pk for each in targets]}
    return person.post("apply_total", card, data={"effect": effect, **ids})


def test_a_total_is_applied_in_full_by_half_or_as_healing_and_voiding_undoes_it_all(table, dice):
    wren, brand, [orc] = table.thief, table.fighter, monsters(table, "Orc", hit_points=9)
    dice.load(5, 1)
    fire, salve = say(table.gm, "1d6"), say(table.player, "1d6")

    accepted(apply(table.gm, fire, "damage", [wren], [orc]))
    accepted(apply(table.gm, fire, "half", [brand]))
    accepted(apply(table.player, salve, "healing", [wren]))
    assert (fresh(wren).hit_points, fresh(brand).hit_points, fresh(orc).damage) == (4, 6, 5)

    for card in (salve, fire):
        accepted(table.gm.post("void_loose_roll", card))
    assert (fresh(wren).hit_points, fresh(brand).hit_points, fresh(orc).damage) == (8, 8, 0)
    assert "voided" in text(apply(table.gm, fire, "damage", [wren]))
    for route in ("void_loose_roll", "reveal_loose_roll", "land_loose_blow"):
        assert "voided" in refusal(table.gm.post(route, fire))


def test_a_wound_that_was_undone_is_not_undone_again_by_voiding(table, dice):
    wren = table.thief
    dice.load(2, 3)
    accepted(apply(table.gm, say(table.gm, "1d6"), "damage", [wren]))
    card = say(table.gm, "1d6")
    accepted(apply(table.gm, card, "damage", [wren]))
    wound = table.campaign.events.filter(kind="sheet_shifted").latest("number")
    accepted(table.player.post("undo_change", wound.card))

    accepted(table.gm.post("void_loose_roll", card))

    assert fresh(wren).hit_points == 6


def test_a_player_applies_only_their_own_roll_to_their_own_characters(table):
    wren, brand, [orc] = table.thief, table.fighter, monsters(table, "Orc", hit_points=9)
    card = say(table.player, "1d6")

    refusal(apply(table.other_player, card, "damage", [brand]), 403)
    assert errors_in(apply(table.player, card, "damage", [brand]))
    assert errors_in(apply(table.player, card, "damage", targets=[orc]))
    assert errors_in(apply(table.player, say(table.player, "1d6-9"), "damage", [wren]))


def test_applying_an_open_total_to_a_hidden_monster_leaves_no_trace_and_is_not_forgotten(table):
    wren, [orc] = table.thief, monsters(table, "Orc", hit_points=9)
    start(table)
    card = say(table.player, "1d6")
    say(table.player, "Did it hit anything?")

    def scene():
        accepted(apply(table.gm, card, "damage", targets=[orc]))

    assert what_players_get(table, wren, scene) == what_players_get(table, wren, lambda: None)

    scene()
    accepted(apply(table.player, card, "damage", [wren]))
    accepted(table.gm.post("void_loose_roll", card))
    assert (fresh(orc).damage, fresh(wren).hit_points) == (0, 8)
    assert "Voided" in last_card(table.spectator)
