"""What is going on, as one viewer's page shows it. Each part is read only if the page uses it."""

from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.db.models import QuerySet

from campaigns.models import Member
from characters.models import Character, Status
from database.precompiled import one, precompiled
from play.models import Ask, Clock, Fight, Target, Timer
from play.scene.clock import clock_of
from play.scene.events import Asked
from play.scene.requests import button_for
from play.scene.targets import in_counting_order


@precompiled
def _fight(campaign_id: int) -> QuerySet[Fight]:
    return Fight.objects.filter(campaign=campaign_id)


@precompiled
def _shown_foes(campaign_id: int) -> QuerySet[Target]:
    return Target.objects.filter(campaign=campaign_id, shown=True).exclude(hit_points=None)


@precompiled
def _asked_of(member_id: int) -> QuerySet[Ask]:
    own = Ask.objects.filter(character__player=member_id, character__status=Status.ACTIVE, roll=None)
    return own.select_related("request", "character")


@dataclass(frozen=True)
class Foe:
    """All that players know of a target."""

    public_id: UUID
    name: str
    is_down: bool


@dataclass
class Scene:
    viewer: Member

    @cached_property
    def party(self) -> list[Character]:
        party = self.viewer.campaign.characters.filter(status=Status.ACTIVE).defer("notes")
        return list(party.select_related("player").prefetch_related("items"))

    @cached_property
    def clock(self) -> Clock | None:
        return clock_of(self.viewer.campaign)

    @cached_property
    def timers(self) -> list[tuple[Timer, bool]]:
        """Each with whether the viewer can put it out."""
        timers = self.clock.timers.select_related("bearer") if self.clock else ()
        return [
            (each, each.bearer.answers_to(self.viewer) if each.bearer else self.viewer.is_gm)
            for each in timers
        ]

    @property
    def has_light(self) -> bool:
        """With more than a turn left in it."""
        return any(timer.bearer and timer.left > 1 and not timer.paused_with for timer, _ in self.timers)

    @cached_property
    def fight(self) -> Fight | None:
        return one(_fight(self.viewer.campaign_id))

    @cached_property
    def foes(self) -> list[Foe]:
        shown = _shown_foes(self.viewer.campaign_id)
        return [Foe(each.public_id, each.name, each.is_down) for each in in_counting_order(shown)]

    @cached_property
    def asks(self) -> list[tuple[Ask, Asked]]:
        if self.viewer.is_gm or not self.viewer.plays:
            return []
        asks = _asked_of(self.viewer.pk)
        for ask in asks:
            ask.character.campaign = self.viewer.campaign
        return [(ask, button_for(ask)) for ask in asks]
