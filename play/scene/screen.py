"""What only a GM's screen shows."""

from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property

from django.db.models import Prefetch, Q
from django.utils import timezone

from campaigns.feed import Feed
from campaigns.models import Member
from characters.models import Character, Status
from characters.namesakes import told_apart
from play.models import Ask, RollRequest, Target
from play.rolls.prepare import Circumstances
from play.rolls.skills import Skill, skills_of
from play.scene.clock import Offer, lights_for, offer_to
from play.scene.overview import Scene
from play.scene.targets import in_counting_order
from rules.actions import Outcome
from rules.tables import Light, Visibility

MOST_WAITING = 500
MOST_KEY_SKILLS = 9
WAITS_FOR = timedelta(hours=12)


@dataclass(frozen=True)
class PartyRow:
    character: Character
    skills: list[Skill]
    unseen: list[Skill]
    lights: dict[str, Light]


@dataclass(frozen=True)
class Answers:
    request: RollRequest
    subject: str
    asks: list[tuple[Ask, str, Outcome | None]]
    """Each with its character's name."""

    @property
    def still_out(self) -> int:
        return sum(outcome is None for *_, outcome in self.asks)


@dataclass
class Screen:
    gm: Member
    scene: Scene

    @cached_property
    def party(self) -> list[PartyRow]:
        rules = self.gm.campaign.rules
        unseen = [each for each in rules.skills if each.visibility(rules.tables) == Visibility.UNSEEN]
        key = [each for each in rules.key_skills if not (each in unseen or each.dice_free or each.strikes)]
        if self.scene.fight:
            key = [each for each in rules.skills if each.follows_aim and each not in unseen]
        return [
            PartyRow(each, _best(skills_of(each, key)), skills_of(each, unseen), lights_for(each))
            for each in self.scene.party
        ]

    @cached_property
    def offer(self) -> Offer | None:
        return offer_to(self.scene.clock) if self.scene.clock else None

    @cached_property
    def _targets(self) -> list[Target]:
        return in_counting_order(self.gm.campaign.targets.all())

    @property
    def monsters(self) -> list[Target]:
        return [each for each in self._targets if each.hit_points]

    @property
    def others(self) -> list[Target]:
        return [each for each in self._targets if not each.hit_points]

    @property
    def any_fallen(self) -> bool:
        return any(each.is_down for each in self._targets)

    @cached_property
    def requests(self) -> list[Answers]:
        awaited = Ask.objects.filter(Q(roll__isnull=False) | Q(character__status=Status.ACTIVE))
        asks = Prefetch("asks", awaited.select_related("character", "roll"))
        requests = self.gm.campaign.requests.filter(cleared=False).prefetch_related(asks)
        return [self._answers(request) for request in requests]

    def _answers(self, request: RollRequest) -> Answers:
        asked, asks = Circumstances(**request.circumstances), request.asks.all()
        subject = next((each.name for each in self._targets if each.pk == asked.target_id), asked.subject)
        names = told_apart(ask.character for ask in asks)
        return Answers(request, subject, [(ask, names[ask.character], self._outcome(ask)) for ask in asks])

    def _outcome(self, ask: Ask) -> Outcome | None:
        if ask.roll is None:
            return None
        return self.gm.campaign.rules.action(ask.roll.action).words.of(ask.roll.result, ask.character.name)

    @cached_property
    def waiting(self) -> Feed:
        """Tonight's rolls whose player expects an answer, which the feed would soon bury."""
        rules = self.gm.campaign.rules
        thefts = {action.id for action in (*rules.skills, *rules.unlisted()) if action.goods}
        rolls = self.gm.campaign.rolls.filter(
            released=False, voided=False, character__deleted_at=None, made_at__gt=timezone.now() - WAITS_FOR
        )
        rolls = rolls.filter(
            Q(visibility=Visibility.VEILED) | Q(visibility=Visibility.BLIND, action__in=thefts)
        )
        return Feed(self.gm, only_cards=dict(rolls.values_list("pk", "number")[:MOST_WAITING]))


def _best(skills: list[Skill]) -> list[Skill]:
    """In the sheet's own order."""
    likeliest = sorted(skills, key=lambda skill: -skill.usual.to_compare)[:MOST_KEY_SKILLS]
    return [skill for skill in skills if any(skill is each for each in likeliest)]
