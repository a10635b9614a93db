"""The advancement round, as one viewer's page shows it."""

from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property

from django.db.models import Q, QuerySet
from django.utils import timezone

from campaigns.models import Member
from characters.models import Status
from database.precompiled import precompiled
from play.models import Advancement
from play.rolls.skills import Prospect, prospect
from play.sessions.advancement import obstacle_to_reopening, standing_of
from rules.actions import Outcome

ROUND_LASTS = timedelta(hours=6)
LOWEST_2D6 = 2


@dataclass
class Turn:
    advancement: Advancement
    viewer: Member

    @property
    def mine(self) -> bool:
        return self.advancement.character.answers_to(self.viewer)

    @property
    def enough_with_xp(self) -> int | None:
        """The lowest total that the bank could make up, where it can make up any."""
        check, whole = self.prospect.check, self.advancement.character.xp_quarters // 4
        return check.target - whole if check and check.target and whole else None

    @property
    def cannot_fall_short(self) -> bool:
        check, enough = self.prospect.check, self.enough_with_xp
        return check is not None and enough is not None and enough <= LOWEST_2D6 + check.bonus

    @cached_property
    def standing(self) -> Outcome:
        return standing_of(self.advancement)

    @cached_property
    def prospect(self) -> Prospect:
        rules = self.viewer.campaign.rules
        return prospect(
            rules.advance, rules, rules.advance.facts_for(self.advancement.character.as_sheet(), {})
        )

    @property
    def takes_real_dice(self) -> bool:
        return self.advancement.takes_real_dice_from(self.viewer)

    @property
    def can_reopen(self) -> bool:
        return self.viewer.is_gm and not obstacle_to_reopening(self.advancement)


def turns(viewer: Member, which: Q) -> list[Turn]:
    """The viewer's own come first."""
    ours = Advancement.objects.filter(session__campaign=viewer.campaign_id, character__deleted_at=None)
    advancements = ours.filter(which).select_related(
        "session", "character", "award__reversal", "level_entry__reversal"
    )
    for advancement in advancements:
        advancement.character.campaign = viewer.campaign
    ordered = sorted(
        advancements, key=lambda each: (each.character.player_id != viewer.pk, each.character_id, each.pk)
    )
    return [Turn(advancement, viewer) for advancement in ordered]


@precompiled
def _owed(campaign_id: int) -> QuerySet[Advancement]:
    owed = Advancement.objects.filter(finished=False, character__status=Status.ACTIVE)
    return owed.filter(character__campaign=campaign_id).only("pk").order_by()


def tonight(viewer: Member) -> list[Turn]:
    """The round of a close a few hours ago at most, and any roll still owed from before."""
    campaign = viewer.campaign
    if campaign.rules.tables.advancement != "roll":
        return []
    shown = [each.pk for each in _owed(campaign.pk)]
    if not campaign.live_session_id:
        recent = campaign.sessions.filter(closed_at__gt=timezone.now() - ROUND_LASTS, played_away=False)
        last = recent.order_by("-closed_at").values("pk")[:1]
        withdrawn = Q(stored_result__isnull=True, award__reversal__isnull=False)
        shown += Advancement.objects.filter(session=last).exclude(withdrawn).values_list("pk", flat=True)
    return turns(viewer, Q(pk__in=shown)) if shown else []
