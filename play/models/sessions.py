from uuid import uuid4

from django.db import models
from django.db.models import Q, Sum

from campaigns.models import GameSession, Member
from characters.happenings import LevelGain
from characters.ledger import standing
from characters.models import Character, LedgerEntry
from play.models.rolls import Resolved


class Attendance(models.Model):
    """Someone with no row joined the party after the session began."""

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="attendance")
    character = models.ForeignKey(Character, models.CASCADE, related_name="attendance")
    present = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["session", "character"], name="attends_once")]

    def __str__(self) -> str:
        return f"{self.character} at {self.session}"


class Advancement(Resolved):
    """A character's one roll to advance for one session."""

    session = models.ForeignKey(GameSession, models.RESTRICT, related_name="advancements")
    character = models.ForeignKey(Character, models.CASCADE, related_name="advancements")
    card = models.UUIDField(default=uuid4)
    award = models.OneToOneField(LedgerEntry, models.RESTRICT, related_name="+")
    facts = models.JSONField(null=True, help_text="As they were when the dice were rolled.")
    typed_in = models.BooleanField(default=False)
    level_entry = models.OneToOneField(LedgerEntry, models.RESTRICT, null=True, related_name="+")
    stored_gain = models.JSONField(null=True)
    finished = models.BooleanField(
        default=False, help_text="Nobody is asked anything, unless it is reopened."
    )

    class Meta:
        ordering = ["character_id"]
        constraints = [models.UniqueConstraint(fields=["session", "character"], name="one_roll_a_session")]
        indexes = [models.Index(fields=["character"], condition=Q(finished=False), name="unfinished_rolls")]

    def __str__(self) -> str:
        return f"{self.character} after {self.session}"

    def takes_real_dice_from(self, member: Member) -> bool:
        return member.campaign.rules.tables.real_dice or (member.is_gm and self.session.played_away)

    @property
    def is_owed(self) -> bool:
        """There is a roll or a choice to make. Otherwise, one that is unfinished can only be put away."""
        if self.finished or not self.character.is_active or self.is_at_the_top:
            return False
        return self.can_afford if self.rolled else not self.is_suspended

    @property
    def is_suspended(self) -> bool:
        """The roll came with the award, so it waits while that is undone."""
        return not self.rolled and self.award.is_undone

    @property
    def is_at_the_top(self) -> bool:
        character = self.character
        return bool(character.level >= character.campaign.rules.top_level(character.as_sheet()))

    @property
    def rolled(self) -> bool:
        return self.stored_result is not None

    @property
    def advanced(self) -> bool:
        return self.level_entry is not None and not self.level_entry.is_undone

    @property
    def gain(self) -> LevelGain | None:
        return LevelGain.model_validate(self.stored_gain) if self.advanced else None

    @property
    def shortfall(self) -> int:
        return int(self.result.details["shortfall"] or 0)

    @property
    def cost(self) -> int:
        """In quarters."""
        return 4 * self.shortfall

    @property
    def banked_that_night(self) -> int:
        """Quarters in the bank, less all that has come and gone since the character's next award."""
        character = self.character
        later = character.advancements.filter(pk__gt=self.pk).values("session")
        if not later.exists():
            return character.xp_quarters
        next_award = character.ledger.filter(session__in=later).order_by("pk").values("pk")[:1]
        since = standing(character).filter(Q(session__in=later) | Q(session=None, pk__gt=next_award))
        return max(0, character.xp_quarters - int(since.aggregate(sum=Sum("quarters", default=0))["sum"]))

    @property
    def is_final(self) -> bool:
        return bool(self.result.details.get("final"))

    @property
    def can_afford(self) -> bool:
        return self.cost <= self.character.xp_quarters and not self.is_final
