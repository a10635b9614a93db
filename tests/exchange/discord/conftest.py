from datetime import timedelta

import pytest
from django.utils import timezone

from exchange.discord.delivery import look_for_news
from jobs.working import work_through
from tests.exchange.discord.mock import connect
from tools.mock_discord import MockDiscord


@pytest.fixture
def discord(settings):
    with MockDiscord() as mock:
        settings.DISCORD_API = mock.url
        yield mock


@pytest.fixture
def work(monkeypatch):
    """Lets some time pass, and then does what a worker would."""

    def work(**later):
        earlier = timezone.now
        monkeypatch.setattr(timezone, "now", lambda: earlier() + timedelta(**later))
        look_for_news()
        work_through()

    return work


@pytest.fixture
def channel(table, discord, work):
    """Connected, with the greeting out of the way."""
    assert table.thief
    connect(table)
    work()
    discord.posted.clear()
    discord.requests.clear()
    return discord
