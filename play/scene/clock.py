"""The dungeon clock: turns pass, lights burn down, and something may come."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from uuid import UUID

from django.db.models import QuerySet

from campaigns.edits import Edits
from campaigns.models import Audience, Campaign, Event
from campaigns.writes import Forbidden, Write, existing, gm_change, player_change
from characters.access import controlled, tell_undoable
from characters.deltas import noting
from characters.models import Character
from characters.piles import use_up
from characters.undoing import AlreadyUndone
from database.precompiled import one, precompiled
from play.chat.events import WANDERERS, LooseRoll
from play.chat.free_rolls import void_loose
from play.models import Clock, Timer
from play.scene.events import SceneNews, SceneTouched, ScreenTouched
from rules.dungeon import burning_time, wandering_check
from rules.errors import Refused
from rules.tables import Dungeon, Light

MOST_TURNS_AT_ONCE = 144
MOST_TIMERS = 40
MOST_UNPAID_ROLLS = 200
REWOUND = ("turn", "rested_at", "since")


@dataclass(frozen=True)
class Offer:
    turns: int
    reasons: list[str]


@precompiled
def _clock(campaign_id: int) -> QuerySet[Clock]:
    return Clock.objects.filter(campaign=campaign_id)


def clock_of(campaign: Campaign) -> Clock | None:
    clock = one(_clock(campaign.pk)) if campaign.rules.tables.dungeon else None
    if clock:
        clock.campaign = campaign
    return clock


def offer_to(clock: Clock) -> Offer:
    """Characters work side by side, so the party has spent what its busiest member has."""
    unpaid = clock.campaign.rolls.filter(number__gt=clock.since, turns__gt=0, character__deleted_at=None)
    unpaid = unpaid.order_by("-number")
    spent: Counter[int] = Counter()
    tries: Counter[str] = Counter()
    rules_at = cache(clock.campaign.rules_at)  # Today's rules may no longer have the action.
    rows = unpaid.values_list("character", "character__name", "action", "rules_version", "turns")
    for character_id, name, action_id, version, turns in rows[:MOST_UNPAID_ROLLS]:
        spent[character_id] += turns
        tries[f"{name}: {rules_at(version).action(action_id).words.name}"] += 1
    reasons = [reason + (f" × {count}" if count > 1 else "") for reason, count in tries.items()]
    turns = max(spent.values(), default=0) + clock.fought
    return Offer(min(turns, MOST_TURNS_AT_ONCE), reasons + ["A fight"] * clock.fought)


def _running(write: Write) -> Clock:
    if clock := clock_of(write.campaign):
        return clock
    raise Refused("The clock is not running.")


def _started(write: Write) -> Clock:
    dungeon: Dungeon | None = write.campaign.rules.tables.dungeon
    if dungeon is None:
        raise Refused("These rules do not count turns.")
    return clock_of(write.campaign) or Clock.objects.create(
        campaign=write.campaign,
        since=write.campaign.last_event_number,
        wander_every=dungeon.wander_every,
        wander_in_6=dungeon.wander_in_6,
    )


@gm_change
def start_clock(write: Write) -> Event:
    if clock_of(write.campaign):
        raise Refused("The clock is running already.")
    _started(write)
    return write.record(SceneNews(headline="The clock starts."))


@gm_change
def stop_clock(write: Write) -> Event:
    clock = _running(write)
    news = SceneNews(headline="The clock stops.", sentences=(f"It ran for {clock.elapsed}.",))
    clock.delete()
    return write.record(news)


@gm_change
def advance_clock(write: Write, *, turns: int | None = None, resting: bool = False) -> Event:
    """Unless told how far, it pays what is owed, or one turn. So a second tap does not pay it again."""
    clock = _running(write)
    if turns is None:
        turns = offer_to(clock).turns or 1
    if not 1 <= turns <= MOST_TURNS_AT_ONCE:
        raise Refused(f"The clock moves from 1 to {MOST_TURNS_AT_ONCE} turns at a time.", field="turns")
    burning = clock.timers.filter(paused_with=None)
    burning.filter(ends_at__lte=clock.turn).delete()
    passed = range(clock.turn + 1, clock.turn + turns + 1)
    before = _begin_a_step(clock)
    clock.turn, clock.since, clock.fought = passed[-1], write.campaign.last_event_number, False
    if resting:
        clock.rested_at = clock.turn
    warnings = [
        f"{timer} {'has one turn left' if timer.left else 'is out'}." for timer in burning if timer.left <= 1
    ]
    if (to_rest := clock.turns_to_rest) is not None and to_rest <= 0:
        warnings.append("A turn of rest is due." if to_rest == 0 else f"Weary: {clock.rules.weariness}.")
    sentences = ("The party rests.",) * resting + tuple(warnings)
    event = write.record(SceneNews(headline=f"{clock}.", sentences=sentences, urgent=bool(warnings)))
    due = [turn for turn in passed if clock.wander_every and turn % clock.wander_every == 0]
    clock.before = before | {"checks": [str(_check_for_wanderers(write, clock, turn).card) for turn in due]}
    clock.save()
    return event


def _begin_a_step(clock: Clock) -> dict[str, object]:
    """Gives what Undo needs to come back to this moment."""
    clock.timers.filter(switched=True).update(switched=False)
    return {name: getattr(clock, name) for name in (*REWOUND, "fought")}


def end_weariness(write: Write, rests: list[Event]) -> None:
    """After a long rest. The clock's Undo takes it back, and so does undoing each of these rests."""
    clock = clock_of(write.campaign)
    if clock and clock.turns_to_rest is not None and clock.rested_at != clock.turn:
        clock.before = _begin_a_step(clock) | {"checks": [], "rests": [str(each.card) for each in rests]}
        clock.rested_at = clock.turn
        clock.save()
        write.record(SceneNews(headline="The party is rested."))


def forget_rest(write: Write, card: UUID) -> None:
    clock = clock_of(write.campaign)
    if not (clock and clock.before and str(card) in clock.before.get("rests", ())):
        return
    clock.before["rests"].remove(str(card))
    if not clock.before["rests"]:
        clock.rested_at, clock.before = clock.before["rested_at"], None
    clock.save()
    write.record(SceneTouched())


def _check_for_wanderers(write: Write, clock: Clock, turn: int) -> Event:
    check, outcome = wandering_check(clock.wander_in_6, clock.rules, write.dice)
    return write.record(
        LooseRoll(
            roller=WANDERERS,
            what=f"Turn {turn}",
            audience=Audience.GM,
            checks=(check,),
            outcome=outcome,
        )
    )


@gm_change
def check_now(write: Write) -> Event:
    """The party has made a noise."""
    clock = _running(write)
    return _check_for_wanderers(write, clock, clock.turn)


@gm_change
def rewind_clock(write: Write) -> Event:
    clock = _running(write)
    if not clock.before:
        raise Refused("Only the last advance can be taken back.")
    before, clock.before = clock.before, None
    _rewind_timers(clock, clock.turn - before["turn"])
    for name in REWOUND:
        setattr(clock, name, before[name])
    clock.fought |= before["fought"]
    clock.save()
    event = write.record(SceneNews(headline=f"Back to turn {clock.turn}."))
    for card in before["checks"]:
        with suppress(AlreadyUndone):
            void_loose(write, UUID(card))
    return event


def _rewind_timers(clock: Clock, turns: int) -> None:
    """One put out since those turns gets them back. One lit since never burnt in them, and gains nothing."""
    for timer in clock.timers.filter(switched=True):
        if timer.paused_with:
            timer.paused_with += turns
        else:
            timer.ends_at -= turns
        timer.save()


@gm_change
def set_wandering(write: Write, *, edits: Edits) -> Event:
    clock = _running(write)
    edits.apply(clock)
    clock.save()
    return write.record(ScreenTouched())


def lights_for(character: Character) -> dict[str, Light]:
    """What they could light now."""
    dungeon: Dungeon | None = character.campaign.rules.tables.dungeon
    sheet = character.as_sheet(character.items.all())
    return {
        fuel: light
        for fuel, light in (dungeon.lights if dungeon else {}).items()
        if sheet.count(fuel) and (not light.needs or any(map(sheet.count, light.needs)))
    }


@player_change
def light(write: Write, *, character_id: int, fuel: str) -> Event:
    bearer = controlled(write, character_id)
    if not bearer.is_active:
        raise Refused(f"{bearer.name} is {bearer.get_status_display().lower()}, and lights nothing.")
    source = lights_for(bearer).get(fuel)
    if source is None:
        raise Refused(f"{bearer.name} has none of that left to light.")
    timer = _add(_started(write), source.name, burning_time(source, write.dice), bearer)
    with noting(bearer) as deltas:
        use_up(bearer, fuel)
    event = tell_undoable(write, bearer, f"lights a {source.name.lower()}, for {timer.left} turns", deltas)
    timer.card = event.card
    timer.save()
    write.record(SceneTouched())
    return event


def forget_light(write: Write, card: UUID) -> None:
    """If this card told of a light, it was never lit."""
    if timer := Timer.objects.filter(clock__campaign=write.campaign, card=card).first():
        timer.delete()
        write.record(SceneTouched())


@gm_change
def add_timer(write: Write, *, name: str, turns: int) -> Event:
    _add(_running(write), name, turns)
    return write.record(SceneNews(headline=name, sentences=(f"lasts {turns} turn{'s' * (turns > 1)}.",)))


def _add(clock: Clock, name: str, turns: int, bearer: Character | None = None) -> Timer:
    if clock.timers.count() >= MOST_TIMERS:
        raise Refused(f"The clock keeps at most {MOST_TIMERS} lights and timers.")
    return clock.timers.create(name=name, bearer=bearer, ends_at=clock.turn + turns, switched=True)


def _timer(write: Write, timer_id: int) -> Timer:
    timer = existing(_running(write).timers.all(), "light", pk=timer_id)
    if not (write.member.is_gm or (timer.bearer and timer.bearer.answers_to(write.member))):
        raise Forbidden("Only its bearer or a GM can do that.")
    return timer


@player_change
def set_burning(write: Write, *, timer_id: int, burning: bool) -> Event:
    timer = _timer(write, timer_id)
    if not timer.left:
        raise Refused(f"{timer} is out.")
    timer.switched ^= burning == bool(timer.paused_with)
    timer.ends_at, timer.paused_with = timer.clock.turn + timer.left, None if burning else timer.left
    timer.save()
    return write.record(
        SceneNews(headline=str(timer), sentences=("burns again." if burning else "is put out.",))
    )


@player_change
def drop_timer(write: Write, *, timer_id: int) -> Event:
    _timer(write, timer_id).delete()
    return write.record(SceneTouched())
