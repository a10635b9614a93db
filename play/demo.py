"""A campaign to try things in, played through the same changes as a real one, with real dice."""

import tomllib
from datetime import datetime, timedelta
from importlib.resources import files
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from campaigns import seating
from campaigns.edits import Edits
from campaigns.events import happening_as
from campaigns.models import Campaign, Member, Role, purged_tomorrow
from campaigns.writes import Actor, existing, lock
from characters import creation, gear, levels, marks, sheet_edits, spells
from characters.happenings import SheetChanged
from play.models import Advancement, Roll, Target
from play.rolls import actions as rolls
from play.rolls import goods, rulings
from play.rolls.prepare import Circumstances
from play.scene import targets
from play.sessions import actions as sessions
from play.sessions import advancement
from rules.sheets import Gear

Script = dict[str, Any]
CREATION_KEYS = ("name", "level", "traits", "hit_points", "money", "is_retainer")


def demo_for(user: User, ruleset: str) -> Campaign:
    """The user's demo. It is made on the first asking only.

    One transaction would keep every other table waiting on SQLite. So, like an import, it counts as deleted
    and is nobody's until it is whole, and the purge removes one that never is.
    """
    if demo := _held_by(user, ruleset):
        return demo
    script = tomllib.loads(files("play").joinpath("demos", f"{ruleset}.toml").read_text(encoding="utf-8"))
    with transaction.atomic():
        seat = seating.found_campaign(user=user, name=script["name"], ruleset=ruleset, is_demo=True)
        _put(seat, user=None, deleted_at=purged_tomorrow())
    _play(Actor(seat), script)
    with transaction.atomic():
        lock(seat.campaign_id)
        existing(User.objects.select_for_update(no_key=True), "account", pk=user.pk)
        if demo := _held_by(user, ruleset):  # A second click got there first.
            return demo
        _put(seat, user=user, deleted_at=None)
    return seat.campaign


def _held_by(user: User, ruleset: str) -> Campaign | None:
    seats = user.seats.filter(removed_at=None, role=Role.GM)
    return Campaign.objects.filter(is_demo=True, ruleset=ruleset, members__in=seats).first()


def _put(seat: Member, *, user: User | None, deleted_at: datetime | None) -> None:
    seat.user, seat.campaign.deleted_at = user, deleted_at
    seat.save(update_fields=["user"])
    seat.campaign.save(update_fields=["deleted_at"])


def _play(gm: Actor, script: Script) -> None:
    troupe = _Troupe(gm)
    for character in script["characters"]:
        troupe.create(character)
    for target in script["targets"]:
        count = target.pop("count", 1)
        targets.add_targets(gm, edits=Edits.over(targets.target_values(Target()), **target), count=count)
    for number, session in enumerate(script["sessions"], 1):
        troupe.play(number, session, weeks_ago=len(script["sessions"]) - number)


class _Troupe:
    def __init__(self, gm: Actor) -> None:
        self.gm = gm
        self.campaign = gm.member.campaign
        self.players: dict[str, Actor] = {}
        self.cast: dict[str, tuple[Actor, int]] = {}

    def create(self, part: Script) -> None:
        if part["player"] not in self.players:
            seat = seating.add_empty_seat(campaign_id=self.campaign.pk, name=part["player"], role=Role.PLAYER)
            self.players[part["player"]] = Actor(seat)
        by = self.players[part["player"]]
        made: Script = {"money": 150} | {key: part[key] for key in CREATION_KEYS if key in part}
        event = creation.create_character(by, **made)
        character = self.campaign.characters.get(pk=happening_as(SheetChanged, event).character_id)
        self.cast[character.name] = (by, character.pk)
        if wares := [*part.get("buys", ()), *gear.affordable_kit(character)]:
            gear.get_wares(by, character_id=character.pk, keys=wares)
        for item in part.get("carries", ()):
            gear.add_item(by, character_id=character.pk, gear=Gear(**item))
        for index, value in enumerate(part.get("counters", ())):
            _, row, current = marks.counter_row(character, index)
            marks.edit_counter(
                by, character_id=character.pk, index=index, edits=Edits.over(current, **{row.keys[0]: value})
            )
        for name in part.get("spells", ()):
            spells.learn_spell(by, character_id=character.pk, name=name, level=1)
        if spell := character.spells.first():
            spells.prepare_spell(by, character_id=character.pk, spell_id=spell.pk, by=1)
        sheet_edits.edit_notes(
            by, character_id=character.pk, edits=Edits.over({}, notes=part.get("notes", ""))
        )

    def play(self, number: int, night: Script, weeks_ago: int) -> None:
        """A night with no award is left open, for the demo's owner to finish."""
        played_on = timezone.localdate() - timedelta(weeks=weeks_ago)
        sessions.start_session(self.gm, played_on=played_on, title=night["title"])
        sessions.edit_session(
            self.gm, number=number, edits=Edits.over({}, log=night["log"], gm_log=night["gm_log"])
        )
        for beat in night["beats"]:
            self._act(beat)
        party = [each.pk for each in self.campaign.characters.filter(status="active")]
        if "award" in night:
            sessions.close_session(self.gm, number=number, awards=dict.fromkeys(party, int(night["award"])))
        elif "total" in night:
            sessions.close_with_total(self.gm, number=number, total=night["total"], character_ids=party)
        for by, character_id in self.cast.values():
            self._advance(by, character_id)

    def _act(self, beat: Script) -> None:
        by, pk = self.cast[beat["who"]]
        if "coins" in beat:
            sheet_edits.shift_coins(by, character_id=pk, coin=self.campaign.rules.main_coin, by=beat["coins"])
        elif "status" in beat:
            edits = Edits.over({"status": "active"}, status=beat["status"])
            sheet_edits.edit_identity(self.gm, character_id=pk, edits=edits)
        elif "level" in beat:
            levels.grant_level(self.gm, character_id=pk, **beat["level"])
        else:
            circumstances = Circumstances(**beat.get("with", {}))
            roller = self.gm if beat.get("by_gm") else by
            event = rolls.make_roll(
                roller, character_id=pk, action_id=beat["roll"], circumstances=circumstances
            )
            if event.card:
                self._see_through(by, event.card, beat)

    def _see_through(self, by: Actor, roll_id: UUID, beat: Script) -> None:
        """The dice are real, so each step is taken only if the roll has led to it."""
        roll = Roll.objects.get(pk=roll_id)
        if "goods" in beat and roll.takes_goods:
            goods.list_goods(self.gm, roll_id=roll_id, goods=beat["goods"])
            if "takes" in beat:
                goods.choose_goods(by, roll_id=roll_id, names=beat["takes"])
        if beat.get("release"):
            rulings.release_roll(self.gm, roll_id=roll_id)
        if beat.get("follow_up") and roll.result.follow_up:
            rolls.follow_up(by, roll_id=roll_id)
        if beat.get("land") and roll.result.blow:
            rulings.land_blow(self.gm, roll_id=roll_id)

    def _advance(self, by: Actor, character_id: int) -> None:
        character = self.campaign.characters.get(pk=character_id)
        if character.level_is_due:
            levels.take_level(by, character_id=character_id, level=character.level + 1)
        unfinished = Advancement.objects.filter(character=character_id, finished=False)
        for step in (advancement.roll_to_advance, advancement.spend_to_advance):
            if owed := unfinished.first():
                step(by, advancement_id=owed.pk)
