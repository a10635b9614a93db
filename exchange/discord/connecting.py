"""What the GM decides about the channel."""

from collections.abc import Sequence

from django.utils import timezone

from campaigns.events import GMOnly
from campaigns.models import Event
from campaigns.writes import Write, existing, gm_change
from chronicle.recaps import as_text
from exchange.discord.delivery import deliver_soon, queue
from exchange.discord.webhook import Webhook
from exchange.models import DiscordChannel
from rules.errors import Refused

_NOTHING_TRIED = {"delivered_at": None, "skipped_rolls": 0, "refused_posts": 0}


class DiscordChanged(GMOnly):
    kind = "discord_changed"

    def topics(self) -> Sequence[str]:
        return ("settings",)


def _channel(write: Write) -> DiscordChannel:
    return existing(DiscordChannel.objects.select_for_update(), "channel", campaign=write.campaign)


@gm_change
def connect(write: Write, *, webhook: Webhook | None, topics: Sequence[str]) -> Event:
    """A new channel gets what happens from now on. A new address gets the posts that were waiting, too."""
    if webhook:
        channel, _ = DiscordChannel.objects.update_or_create(
            campaign=write.campaign,
            defaults={"topics": list(topics), **_NOTHING_TRIED, **webhook._asdict()},
            create_defaults={
                "topics": list(topics),
                "event_number": write.campaign.last_event_number,
                **webhook._asdict(),
            },
        )
        _greet(write, channel)
    else:
        channel = _channel(write)
        channel.topics = list(topics)
        channel.save(update_fields=["topics"])
    if "recap" not in topics:
        channel.posts.exclude(recap_of=None).delete()
    return write.record(DiscordChanged())


@gm_change
def disconnect(write: Write) -> Event:
    DiscordChannel.objects.filter(campaign=write.campaign).delete()
    return write.record(DiscordChanged())


@gm_change
def send_test(write: Write) -> Event:
    _greet(write, _channel(write))
    return write.record(DiscordChanged())


@gm_change
def post_latest_recap(write: Write) -> Event:
    channel = _channel(write)
    session = write.campaign.sessions.exclude(closed_at=None).as_played().last()
    if session is None:
        raise Refused("No session has been closed yet.")
    channel.posts.update_or_create(recap_of=session, defaults={"due_at": timezone.now()})
    deliver_soon(channel.pk)
    return write.record(DiscordChanged())


def _greet(write: Write, channel: DiscordChannel) -> None:
    """It ends a stop, or the wait after a failure. A rate limit still has to pass."""
    if channel.failures or channel.stopped:
        channel.quiet_until = timezone.now()
    channel.stopped, channel.failures, channel.trouble = False, 0, ""
    channel.save(update_fields=["stopped", "failures", "trouble", "quiet_until"])
    greeting = f"Tenfoot posts here for **{as_text(write.campaign)}**."
    if not channel.posts.filter(text=greeting).exists():
        queue(channel, [greeting])
    deliver_soon(channel.pk)
