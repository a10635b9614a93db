import pytest
from playwright.sync_api import expect

from jobs.working import work_through
from tests.browser.steps import LAPTOP, button, field, link
from tests.exchange.discord.mock import ADDRESS
from tools.mock_discord import MockDiscord

pytestmark = pytest.mark.browser


def test_the_gm_connects_a_channel_and_sees_that_delivery_works(table, visit, settings):
    page = visit(table.gm, "campaign_settings", screen=LAPTOP)
    link(page, "Discord settings").click()
    link(page, "Connect a channel").click()
    field(page, "Webhook address").fill(ADDRESS)
    page.get_by_label("New levels").uncheck()
    button(page, "Connect").click()
    expect(page.get_by_text("Sending…")).to_be_visible()

    with MockDiscord() as discord:
        settings.DISCORD_API = discord.url
        work_through()

    expect(page.get_by_text("Delivery works.")).to_be_visible()
    expect(page.get_by_role("listitem").filter(has_text="New levels")).to_have_count(0)
    assert len(discord.posted) == 1
