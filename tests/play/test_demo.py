from datetime import timedelta
from random import Random
from unittest.mock import patch

import pytest

from campaigns.models import Campaign, undo_horizon
from play.models import Advancement
from rules.dice import RandomDice
from tests.cast import Person, account
from tests.characters.pages import OpenForm
from tests.play.demos import Always, load_demo


@pytest.mark.parametrize("source", [Always(min), Always(max), *(RandomDice(Random(n)) for n in range(10))])
def test_the_demo_plays_through_however_the_dice_fall(db, monkeypatch, source):
    monkeypatch.setattr("campaigns.writes.DICE", source)
    user = account("Greta")

    assert load_demo(user).status_code == 200

    campaign = Campaign.objects.get()
    gm = Person(campaign, user)
    assert (campaign.sessions.exclude(closed_at=None).count(), campaign.live_session.number) == (3, 4)
    assert not Advancement.objects.filter(finished=False).exists()
    for character in campaign.characters.all():
        assert character.xp_quarters == sum(entry.quarters for entry in character.ledger.all())
    for number in (1, 2, 3, 4):
        assert gm.get("session", number).status_code == 200
    OpenForm(gm, "close_session", 4).save()


def test_a_second_click_opens_the_same_demo(db, dice):
    user = account("Greta")

    assert load_demo(user).redirect_chain == load_demo(user).redirect_chain
    assert Campaign.objects.count() == 1


def test_a_demo_that_is_cut_short_is_nobodys_and_is_left_for_the_purge(db, dice):
    user = account("Greta")

    with patch("play.demo.sessions.close_session", side_effect=MemoryError), pytest.raises(MemoryError):
        load_demo(user)

    assert not user.seats.exists()
    assert Campaign.objects.get().deleted_at < undo_horizon() + timedelta(days=1)
    assert load_demo(user).status_code == 200
