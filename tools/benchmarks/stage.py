"""The open session of a generated campaign, and a real row for each argument of a route."""

from collections.abc import Callable
from contextlib import suppress
from datetime import time, timedelta
from functools import cached_property
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from campaigns import seating
from campaigns.edits import Edits
from campaigns.models import Campaign, Member
from campaigns.writes import Actor
from characters import stash
from characters.models import Character
from chronicle import planning
from exchange.api import tokens
from exchange.models.tokens import Access
from play.chat import actions as talk
from play.models import Ask, Roll
from play.rolls import actions as rolls
from play.rolls.prepare import Circumstances
from play.scene import clock, requests
from play.sessions import actions as sessions
from rules.errors import Refused
from rules.sheets import Gear
from tools.benchmarks.nights import by


class Stage:
    """What it changes is rolled back afterwards."""

    def __init__(self, campaign_id: int, seat: str) -> None:
        self.campaign_id, self.as_gm = campaign_id, seat == "gm"
        self.thief = self.campaign.characters.filter(name="Wren").latest("pk")
        self.number = self.campaign.sessions.latest("number").number

    @property
    def campaign(self) -> Campaign:
        return Campaign.objects.get(pk=self.campaign_id)

    @property
    def gm(self) -> Actor:
        return by(self.campaign.members.earliest("pk"))

    @property
    def player(self) -> Actor:
        return by(self.campaign.members.get(pk=self.thief.player_id or 0))

    @property
    def seat(self) -> Member:
        return (self.gm if self.as_gm else self.player).member

    @property
    def friend(self) -> Character:
        return self.campaign.characters.get(pk=self.thief.pk + 1)

    def house_rule(self, **rules: object) -> None:
        Campaign.objects.filter(pk=self.campaign_id).update(house_rules=self.campaign.house_rules | rules)

    def roll(self, action: str, until: Callable[[Roll], object] = bool, subject: str = "Goblin 1") -> UUID:
        """The thief's, again and again until it comes out as wanted."""
        circumstances = Circumstances(subject)
        for _ in range(200):
            with transaction.atomic():
                made = rolls.make_roll(
                    self.player, character_id=self.thief.pk, action_id=action, circumstances=circumstances
                )
                if made.card and until(Roll.objects.get(pk=made.card)):
                    return made.card
                transaction.set_rollback(True)
        raise Refused(f"No roll of {action} came out as wanted.")

    def close(self) -> int:
        """Gives the thief's roll to advance."""
        sessions.close_session(self.gm, number=self.number, awards={self.thief.pk: 4})
        return self.thief.advancements.latest("pk").pk

    def token(self) -> str:
        secret = tokens.new_secret()
        tokens.make_token(by(self.seat), name="Bot", access=Access.WRITE, secret=secret)
        return secret

    def stashed(self) -> int:
        stash.shift_stash_coins(self.gm, coin="gp", by=60)
        stash.add_to_stash(self.gm, gear=Gear("Idol", "gear"))
        return stash.stash_of(self.campaign).items.get().pk

    def timer(self) -> int:
        with suppress(Refused):
            clock.start_clock(self.gm)
        clock.add_timer(self.gm, name="Torch", turns=6)
        timer = self.campaign.clock.timers.get()
        timer.bearer = self.thief
        timer.save()
        return timer.pk

    def plan(self) -> int:
        day = timezone.localdate() + timedelta(days=7)
        edits = Edits.over({}, day=day, time=time(19), zone="UTC", hours=4, place="")
        planning.plan_session(self.gm, edits=edits)
        plan = planning.upcoming(self.campaign)
        assert plan
        return plan.stamp

    def display(self) -> str:
        seating.change_display(self.gm, renew=True)
        return self.campaign.display.token

    @cached_property
    def ask(self) -> Ask:
        requests.ask_for_roll(self.gm, action_id="save")
        return self.thief.asks.get(roll=None)


ARGUMENTS: dict[str, Callable[[Stage], object]] = {
    "campaign_id": lambda stage: stage.campaign_id,
    "member_id": lambda stage: stage.thief.player_id,
    "character_id": lambda stage: stage.thief.pk,
    "number": lambda stage: stage.number,
    "item_id": lambda stage: stage.thief.items.filter(kind="weapon").earliest("pk").pk,
    "spell_id": lambda stage: stage.thief.spells.create(name="Sleep", level=1, prepared=1).pk,
    "saved_id": lambda stage: stage.thief.saved_rolls.create(name="Sling", expression="1d4").pk,
    "entry_id": lambda stage: stage.thief.ledger.latest("pk").pk,
    "target_id": lambda stage: stage.campaign.targets.earliest("pk").pk,
    "foe": lambda stage: stage.campaign.targets.earliest("pk").public_id,
    "roll_id": lambda stage: stage.roll("find_traps"),
    "card": lambda stage: talk.say(stage.player, line="2d6", whisper=True).card,
    "before": lambda stage: stage.campaign.events.filter(audience=0).order_by("-number")[30].public_id,
    "token_id": lambda stage: stage.token() and stage.seat.api_tokens.latest("pk").pk,
    "request_id": lambda stage: stage.ask.request_id,
    "ask_id": lambda stage: stage.ask.pk,
    "advancement_id": Stage.close,
    "timer_id": Stage.timer,
    "stamp": Stage.plan,
}
CONSTANTS = {"action_id": "open_locks", "kind": "gear", "role": "player", "panel_id": "options"}
CONSTANTS |= {"way": "0", "turns": "1", "index": "0", "level": "2", "version": "0"}
