"""Limits that would take too long to reach, tried lower down."""

from campaigns.middleware import MOST_IN_A_LIST
from play.chat import free_rolls
from play.sessions import actions as sessions
from tests.characters.pages import OpenForm, refusal, text
from tests.play.evening import say, start


def test_a_campaign_holds_so_many_sessions(table, monkeypatch):
    monkeypatch.setattr(sessions, "MOST_SESSIONS", 1)
    start(table, "record_session")

    assert "holds at most 1 sessions" in text(OpenForm(table.gm, "start_session").send())


def test_a_total_is_applied_so_many_times(table, monkeypatch):
    monkeypatch.setattr(free_rolls, "MOST_WOUNDS", 2)
    both = {"effect": "damage", "character_ids": [table.thief.pk, table.fighter.pk]}
    form = OpenForm(table.gm, "apply_total", say(table.gm, "d2"))
    form.save(**both)

    assert "at most 2 times" in text(form.send(**both))


def test_a_list_in_any_form_holds_so_many(table):
    thief, events = table.thief.pk, table.campaign.events.count()
    too_many = MOST_IN_A_LIST + 1

    for reply in [
        table.player.post("shop", thief, data={"ware": ["torches"] * too_many, "free": "on"}),
        table.gm.post("ask_details", data={"what": "hear_noise", "who": [thief] * too_many}),
    ]:
        assert refusal(reply) == "Choose at most 100 at a time."
    assert table.campaign.events.count() == events
