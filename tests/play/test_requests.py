"""The GM asks for a roll."""

import re

import pytest

from play.models import Ask, Roll
from play.scene.requests import MOST_REQUESTS
from tests.campaigns.racing import taps_at_once
from tests.cast import Table
from tests.characters.pages import OpenForm, accepted, errors_in, read, refusal, text
from tests.play.evening import ask, close, frames, last_card, name_target, roll, start, what_players_get

ASKS = "The GM asks"
POISON, WANDS = "save:0", "save:1"


@pytest.fixture
def wren(table):
    return table.thief


@pytest.fixture
def brand(table, wren):
    return table.fighter


def waiting(character):
    return character.asks.get(roll=None)


def answer(person, character):
    asked = waiting(character)
    accepted(person.post("answer_request", asked.pk))
    return Roll.objects.get(pk=asked.pk)


def buttons(person):
    """On the page and in the feed beside it."""
    return set(re.findall(r"/requests/([0-9a-f-]{36})/", person.get("table").text))


def test_everyone_at_the_table_is_ticked_and_each_player_gets_only_their_own_button(table, wren, brand):
    away = table.player.create("Moss")
    accepted(table.gm.post("mark_absent", start(table).number, away.pk))
    ticked = table.gm.get("ask_for_roll").context["form"]["who"].value()

    ask(table, POISON, who=ticked)

    assert ticked == [wren.pk, brand.pk]
    assert buttons(table.player) == {str(waiting(wren).pk)}
    assert buttons(table.other_player) == {str(waiting(brand).pk)}
    assert buttons(table.spectator) == set()
    assert ASKS in read(table.player, "sheet", wren.pk)


def test_asking_one_tells_the_others_nothing(table, wren, brand):
    heard = frames(table.other_player)

    ask(table, POISON, wren)

    assert frames(table.other_player) == heard


def test_the_answer_takes_the_buttons_place_and_the_gm_sees_who_is_still_out(table, wren, brand, dice):
    ask(table, WANDS, wren, brand)
    dice.load(20)

    made = answer(table.player, wren)

    assert (made.facts["against"], buttons(table.player)) == ("wands", set())
    assert "Wren Saved Brand still out" in read(table.gm, "table")
    assert "rolled already" in refusal(table.player.post("answer_request", made.pk))


def test_the_circumstances_are_on_the_button_and_in_the_roll(table, wren, dice):
    secret = {"hidden_modifier": -2, "hidden_reason": "Greased"}
    ask(table, "climb", wren, subject="The well", height_ft=30, modifier=1, reason="Rope", **secret)
    button = last_card(table.player)

    made = answer(table.player, wren)

    assert all(words in button for words in ("The well", "30", "+1 Rope", "Everyone sees the dice"))
    assert (made.subject, made.facts["height_ft"], made.modifier) == ("The well", 30, 1)
    assert made.hidden_modifier == -2
    assert "Greased" not in "".join(frames(table.player))


def test_the_button_does_not_depend_on_the_gms_secrets(table, wren):
    def asked(**secrets):
        return what_players_get(table, wren, lambda: ask(table, "pick_pockets", wren, **secrets))

    assert asked() == asked(victim_level=9, hidden_modifier=-4, hidden_reason="Wary")


def test_a_players_own_modifier_adds_to_the_gms_and_their_facts_give_way(table, wren):
    ask(table, "climb", wren, height_ft=30, modifier=-2, reason="Wet")

    made = roll(table.player, wren, "climb", height_ft=10, modifier=1, reason="Rope")

    assert (made.facts["height_ft"], made.modifier, made.reason) == (30, -1, "Wet, Rope")


@pytest.mark.parametrize(
    ("route", "arguments", "data"),
    [
        ("roll", (), {}),
        ("roll_one_way", (0,), {}),
        ("roll_one_way", (1,), {}),
        ("roll_with_options", (), {"pace": "careful", "visibility": "open", "subject": "Mine"}),
        ("roll_with_options", (), {"pace": "hurried", "visibility": "open"}),
    ],
)
def test_a_blind_request_stays_blind_whatever_the_player_presses(db, dice, route, arguments, data):
    table = Table("bfrpg")
    wren = table.thief
    ask(table, "move_silently", wren, visibility="blind")

    accepted(table.player.post(route, wren.pk, "move_silently", *arguments, data=data))

    assert Ask.objects.get().roll.visibility == "blind"
    assert "Only the GM knows how it went" in last_card(table.player)


def test_the_skills_options_say_that_it_will_be_blind_until_the_request_is_answered(table, wren):
    ask(table, "climb", wren, visibility="blind")
    assert "Only the GM sees the dice" in read(table.player, "roll_with_options", wren.pk, "climb")

    answer(table.player, wren)

    assert "Everyone sees the dice" in read(table.player, "roll_with_options", wren.pk, "climb")
    assert roll(table.player, wren, "climb").visibility == "open"


def test_a_blind_answer_looks_the_same_however_it_went(table, wren, dice):
    def answered(*faces):
        def scene():
            ask(table, "open_locks", wren, visibility="blind")
            dice.load(*faces)
            assert table.player.post("answer_request", waiting(wren).pk).content == b""

        return what_players_get(table, wren, scene)

    assert answered(6, 6) == answered(1, 1)


def test_another_save_does_not_answer_it(table, wren):
    ask(table, WANDS, wren)

    accepted(table.player.post("roll_one_way", wren.pk, "save", 0))
    assert buttons(table.player)

    accepted(table.player.post("roll_one_way", wren.pk, "save", 1))
    assert not buttons(table.player)


def test_the_gms_unseen_roll_does_not_answer_it(table, wren):
    ask(table, "climb", wren)

    unseen = what_players_get(table, wren, lambda: roll(table.gm, wren, "climb", visibility="unseen"))

    assert unseen == what_players_get(table, wren, lambda: None)


def test_the_gm_rolls_for_those_still_out(table, wren, brand):
    request = ask(table, POISON, wren, brand)
    answer(table.player, wren)

    accepted(table.gm.post("roll_for_the_rest", request.pk))

    assert dict(Roll.objects.values_list("character__name", "rolled_by")) == {"Wren": "", "Brand": "Greta"}
    assert "Everyone has rolled" in refusal(table.gm.post("roll_for_the_rest", request.pk))


def test_one_who_can_no_longer_try_does_not_hold_up_the_rest(table, wren):
    pip = table.other_player.create("Pip", wares=["thieves_tools"])
    request = ask(table, "open_locks", wren, pip)
    accepted(table.player.post("drop_item", wren.pk, wren.items.get(tag="picks_medium").pk))

    accepted(table.gm.post("roll_for_the_rest", request.pk))

    assert Roll.objects.get().character == pip
    assert "No picks" in refusal(table.gm.post("roll_for_the_rest", request.pk))


def test_those_who_cannot_try_are_named_to_the_gm_and_not_asked(table, wren, brand):
    ask(table, "open_locks", wren, brand)

    assert "Cannot try: Brand" in read(table.gm, "table")
    assert not buttons(table.other_player)
    assert errors_in(table.gm.post("ask_for_roll", data={"what": "open_locks", "who": brand.pk}))


def test_a_request_needs_a_roll_and_someone_to_make_it(table, wren):
    assert set(table.gm.post("ask_for_roll").context["form"].errors) == {"what", "who"}


@pytest.mark.parametrize("how", ["withdrawn", "session closed"])
def test_a_request_that_is_over_leaves_no_button(table, wren, how):
    session = start(table)
    request = ask(table, POISON, wren)
    stale = waiting(wren)

    accepted(
        table.gm.post("close_request", request.pk) if how == "withdrawn" else close(table, session, {wren: 0})
    )

    assert not buttons(table.player)
    assert "no longer asks" in refusal(table.player.post("answer_request", stale.pk))


def test_the_dead_are_no_longer_waited_for(table, wren, brand):
    request = ask(table, POISON, wren, brand)
    OpenForm(table.player, "edit_identity", wren.pk).save(status="dead")

    assert "is dead" in refusal(table.player.post("answer_request", waiting(wren).pk))
    accepted(table.gm.post("roll_for_the_rest", request.pk))

    assert ASKS not in read(table.player, "table")
    assert "still out" not in read(table.gm, "table")


def test_the_request_follows_a_character_to_another_player(table, wren):
    request = ask(table, POISON, wren)
    OpenForm(table.gm, "edit_identity", wren.pk).save(player_id=table.other_player.member.pk)

    refusal(table.player.post("answer_request", waiting(wren).pk), 403)
    assert buttons(table.other_player) == {str(waiting(wren).pk)}

    accepted(table.gm.post("close_request", request.pk))
    assert buttons(table.player) == buttons(table.other_player) == set()


def test_open_requests_are_limited(table, wren):
    for _ in range(MOST_REQUESTS):
        ask(table, POISON, wren)

    assert "Withdraw some" in text(table.gm.post("ask_for_roll", data={"what": POISON, "who": wren.pk}))


def test_a_change_of_rules_withdraws_a_request_that_it_breaks_and_breaks_no_page(db, dice):
    table = Table("bx", graded_throws=True)
    wren, pip = table.thief, table.player.create("Pip")
    accepted(table.gm.post("start_clock"))
    ask(table, "pickpocket", wren, pip)
    answer(table.player, wren)
    Roll.objects.update(turns=1)
    stale = waiting(pip)

    OpenForm(table.gm, "edit_panel", "options").save(graded_throws="")

    assert "To pay for: Wren" in read(table.gm, "table")
    assert ASKS not in read(table.player, "sheet", pip.pk)
    refusal(table.player.post("answer_request", stale.pk))


@pytest.mark.django_db(transaction=True)
def test_eight_answers_at_once_make_one_roll(table, wren):
    ask(table, POISON, wren)

    assert taps_at_once(table.player, "answer_request", waiting(wren).pk) == [204] + [409] * 7
    assert Roll.objects.count() == 1


@pytest.mark.parametrize("ruleset", ["bx", "bfrpg", "throw", "wasteland"])
def test_whatever_the_form_offers_is_asked_and_answered_or_refused_in_words(db, dice, ruleset):
    table = Table(ruleset)
    hero = table.player.create("Wren")

    for what in table.gm.get("ask_for_roll").context["form"].askable:
        reply = table.gm.post("ask_for_roll", data={"what": what, "who": hero.pk})
        if reply.status_code != 204:
            assert errors_in(reply), what
        elif hero.asks.filter(roll=None).exists():
            answer(table.player, hero)

    assert Roll.objects.count() > 10


@pytest.mark.parametrize("ruleset", ["bx", "bfrpg", "throw"])
def test_unseen_rolls_for_the_party_leave_no_trace_even_when_voided_or_cleared(db, dice, ruleset):
    table = Table(ruleset)
    wren, pip = table.thief, table.other_player.create("Pip")
    start(table)
    accepted(table.gm.post("start_clock"))

    def scene():
        name_target(table, "The spy", shown="")
        for action in table.campaign.rules.party_rolls:
            accepted(table.gm.post("roll_for_party", action))
        request = ask(table, POISON, wren, pip, unseen=1, subject="The spy")
        assert Roll.objects.filter(visibility="unseen").count() == 6
        accepted(table.gm.post("void_roll", request.asks.first().pk))
        accepted(table.gm.post("close_request", request.pk))

    assert what_players_get(table, wren, scene) == what_players_get(table, wren, lambda: None)


@pytest.mark.parametrize("what", ["remove_traps", "save:0"])
def test_the_one_button_that_would_answer_a_blind_request_says_so(table, wren, what):
    def blind_buttons():
        return read(table.player, "sheet", wren.pk).count("Only GM sees")

    usual = blind_buttons()
    OpenForm(table.gm, "ask_for_roll").save(what=what, who=[wren.pk], visibility="blind")
    assert blind_buttons() == usual + 1

    answer(table.player, wren)
    assert blind_buttons() == usual
