import pytest

from exchange.discord.webhook import Webhook, read_address
from rules.errors import Refused
from tests.exchange.discord.mock import ADDRESS, TOKEN

ID = "123456789012345678"


@pytest.mark.parametrize(
    "address",
    [
        *(ADDRESS, f" {ADDRESS}/\n", f"<{ADDRESS}>", f"{ADDRESS}?wait=true"),
        *(
            ADDRESS.replace("discord", host)
            for host in ("discordapp", "ptb.discord", "canary.discord", "Discord")
        ),
        ADDRESS.replace("/api/", "/api/v10/"),
    ],
)
def test_an_address_reads_the_same_however_it_was_copied(address):
    assert read_address(address) == Webhook(ID, TOKEN)


@pytest.mark.parametrize(
    "address",
    [
        ADDRESS.replace("https", "http"),
        *(
            ADDRESS.replace("discord.com", host)
            for host in (
                "discord.com.example.invalid",
                "discord.com@example.invalid",
                "discord.com:8443",
                "xdiscord.com",
            )
        ),
        *(f"{ADDRESS}{tail}" for tail in ("/../../users", "/slack", "?thread_id=1x", "#x", "\nx")),
        "https://discord.com/channels/123456789012345678/123456789012345678",
    ],
)
def test_any_other_address_is_refused(address):
    with pytest.raises(Refused, match="not a webhook"):
        read_address(address)
