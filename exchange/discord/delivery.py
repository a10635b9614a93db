"""From the log to posts, and from posts to Discord.

A post is deleted only once Discord has it. A worker that dies between the two sends it again.
"""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from campaigns.events import as_seen
from campaigns.models import Audience, Event
from chronicle.models import NextSession
from chronicle.recaps import recap_markdown
from exchange.discord.lines import Topic, line_of, reminder_of
from exchange.discord.messages import messages_of
from exchange.discord.webhook import Fate, Reply, Webhook, send
from exchange.models import DiscordChannel, DiscordPost
from jobs.kinds import Later, Run, job, on_each_sweep
from play.sessions.events import SessionNews

BATCH = 200
RECAP_DELAY = timedelta(minutes=30)
"""Time for the night's advancement rolls, and for the GM's edits."""
REMINDER_LEAD = timedelta(hours=24)
STALE_AFTER = timedelta(days=1)
"""For rolls alone. A level or a recap is still worth reading later."""
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 5, 300


def _working_channels() -> QuerySet[DiscordChannel]:
    return DiscordChannel.objects.filter(stopped=False, campaign__deleted_at=None)


def _plans_to_remind_of() -> QuerySet[NextSession]:
    now = timezone.now()
    return NextSession.objects.filter(starts_at__range=(now, now + REMINDER_LEAD), called_off=False)


@on_each_sweep
def look_for_news() -> None:
    now = timezone.now()
    posts = DiscordPost.objects.filter(channel=OuterRef("pk"), due_at__lte=now)
    plans = _plans_to_remind_of().filter(campaign=OuterRef("campaign"))
    reminded = Exists(plans.filter(starts_at=OuterRef("reminded_of")))
    news = Q(event_number__lt=F("campaign__last_event_number")) | Exists(posts) | (Exists(plans) & ~reminded)
    for channel_id in _working_channels().filter(news, quiet_until__lte=now).values_list("pk", flat=True):
        deliver_soon(channel_id)


def deliver_soon(channel_id: int) -> None:
    deliver.later(lane=f"discord-{channel_id}", channel_id=channel_id)


@job("discord")
def deliver(run: Run, channel_id: int) -> None:
    while channel := _working_channels().select_related("campaign").filter(pk=channel_id).first():
        now = timezone.now()
        if channel.quiet_until > now:
            if channel.failures:
                return  # The sweep comes back to it, unless the GM's test does first.
            raise Later((channel.quiet_until - now).total_seconds())
        # While Discord is down, the log itself is the queue.
        post = channel.posts.filter(due_at__lte=now).order_by("due_at", "pk").first()
        if post is None:
            if not _write_posts(channel_id):
                return
        elif post.recap_of:
            _write_recap(post, recap_markdown(post.recap_of))
        else:
            _note(
                channel, post, send(Webhook(channel.webhook_id, channel.token, channel.thread_id), post.text)
            )


def queue(channel: DiscordChannel, lines: Iterable[str]) -> None:
    DiscordPost.objects.bulk_create(DiscordPost(channel=channel, text=text) for text in messages_of(lines))


@transaction.atomic
def _write_posts(channel_id: int) -> bool:
    """False once there is nothing more to read."""
    channel = DiscordChannel.objects.select_for_update().filter(pk=channel_id).first()
    if channel is None:
        return False
    log = Event.objects.filter(campaign=channel.campaign_id, number__gt=channel.event_number)
    events = list(log.order_by("number")[:BATCH])
    lines = [*_lines(channel, events), *_reminders(channel)]
    queue(channel, lines)
    channel.event_number = events[-1].number if events else channel.event_number
    channel.save(update_fields=["event_number", "reminded_of", "skipped_rolls"])
    return bool(events or lines)


def _lines(channel: DiscordChannel, events: Sequence[Event]) -> Iterable[str]:
    horizon = timezone.now() - STALE_AFTER
    told = [each for each in events if each.card and each.audience == Audience.TABLE]
    earlier = Event.objects.filter(card__in=[each.card for each in told], number__lte=channel.event_number)
    known_cards = set(earlier.filter(audience=Audience.TABLE).values_list("card", flat=True))
    for event in told:
        seen = as_seen(event, Audience.TABLE)
        if isinstance(seen, SessionNews):
            if seen.what == "closed" and event.session_id and Topic.RECAP in channel.topics:
                channel.posts.create(recap_of_id=event.session_id, due_at=event.created_at + RECAP_DELAY)
        elif (line := line_of(seen, is_new_card=event.card not in known_cards)) and line[0] in channel.topics:
            if line[0] == Topic.ROLLS and event.created_at < horizon:
                channel.skipped_rolls += 1
            else:
                yield line[1]
        known_cards.add(event.card)


def _reminders(channel: DiscordChannel) -> Iterable[str]:
    plans = NextSession.objects.filter(campaign=channel.campaign_id, starts_at__gt=timezone.now())
    due = _plans_to_remind_of().filter(campaign=channel.campaign_id).first()
    if due and due.starts_at != channel.reminded_of:
        plan, channel.reminded_of = due, due.starts_at
    elif not due and channel.reminded_of and channel.reminded_of > timezone.now() and plans:
        # People were reminded of a time that no longer stands.
        plan, channel.reminded_of = plans[0], None
    else:
        return
    if Topic.REMINDER in channel.topics:
        yield reminder_of(plan)


@transaction.atomic
def _write_recap(post: DiscordPost, recap: str) -> None:
    if DiscordPost.objects.filter(pk=post.pk).delete()[0]:
        queue(post.channel, recap.splitlines())


@transaction.atomic
def _note(channel: DiscordChannel, post: DiscordPost, reply: Reply) -> None:
    now, wait = timezone.now(), reply.wait_seconds
    columns: dict[str, object] = {"trouble": reply.trouble}
    match reply.fate:
        case Fate.DELIVERED:
            columns |= {"delivered_at": now, "failures": 0}
        case Fate.RATE_LIMITED:
            columns["failures"] = 0
        case Fate.UNAVAILABLE:
            wait = min(FIRST_RETRY_SECONDS * 2 ** min(channel.failures, 10), LONGEST_RETRY_SECONDS)
            columns["failures"] = channel.failures + 1
        case Fate.REJECTED:
            columns |= {"failures": 0, "refused_posts": F("refused_posts") + 1}
        case Fate.STOPPED:
            columns["stopped"] = True
    # The GM may have pasted another address meanwhile, and this reply says nothing of that one.
    same = DiscordChannel.objects.filter(pk=channel.pk, token=channel.token, thread_id=channel.thread_id)
    same.update(quiet_until=now + timedelta(seconds=wait), **columns)
    if reply.fate in (Fate.DELIVERED, Fate.REJECTED):
        post.delete()
