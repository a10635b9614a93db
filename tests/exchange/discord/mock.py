"""A channel to connect. `tools.mock_discord` stands in for its server."""

from tests.characters.pages import OpenForm

TOKEN = "s3cret-" + "t" * 61
ADDRESS = f"https://discord.com/api/webhooks/123456789012345678/{TOKEN}"
EVERYTHING = ["rolls", "levels", "recap", "reminder"]


def connect(table, address=ADDRESS, topics=EVERYTHING):
    OpenForm(table.gm, "edit_discord").save(address=address, topics=topics)
