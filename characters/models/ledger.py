from django.db import models
from django.db.models import Q

from campaigns import wording
from campaigns.models import GameSession
from characters.models.character import Character


class LedgerEntry(models.Model):
    """A change to XP, level or skill points. It is never edited: a mistake gets a reversing entry."""

    class Kind(models.TextChoices):
        AWARD = "award"
        LEVEL = "level"
        ADJUSTMENT = "adjustment"
        TRAINING = "training"
        REVERSAL = "reversal"

    character = models.ForeignKey(Character, models.CASCADE, related_name="ledger")
    session = models.ForeignKey(GameSession, models.RESTRICT, null=True, related_name="ledger")
    kind = models.CharField(max_length=12, choices=Kind)
    quarters = models.IntegerField(default=0)
    levels = models.SmallIntegerField(default=0)
    hit_points = models.IntegerField(default=0)
    spared = models.PositiveIntegerField(
        default=0, help_text="Hit points that an undo took from the maximum only, so as to down nobody."
    )
    points = models.IntegerField(default=0)
    skill_points = models.IntegerField(default=0)
    trait = models.CharField(max_length=40, blank=True, help_text="What the skill points were spent on.")
    needs_points = models.PositiveIntegerField(default=0, help_text="The classic XP that a level rests on.")
    in_points = models.BooleanField(default=False, help_text="Whether `xp_after` is points or quarters.")
    xp_after = models.PositiveIntegerField()
    level_after = models.PositiveSmallIntegerField()
    reason = models.CharField(max_length=120, blank=True)
    reverses = models.OneToOneField("self", models.RESTRICT, null=True, related_name="reversal")
    imported = models.BooleanField(default=False, help_text="It came with the character, from elsewhere.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(kind="reversal", reverses__isnull=False)
                | (~Q(kind="reversal") & Q(reverses=None)),
                name="reversals_name_their_entry",
            )
        ]

    def __str__(self) -> str:
        if self.reverses:
            return f"Undone: {self.reverses}"
        if self.levels:
            what = f"Level {self.level_after}" if self.levels > 0 else f"Down to level {self.level_after}"
        elif self.kind == self.Kind.TRAINING:
            return self.reason
        elif self.skill_points:
            what = f"Skill points {wording.signed(self.skill_points)}"
        else:
            what = f"{'Award' if self.kind == self.Kind.AWARD else 'Adjustment'} of {self.xp} XP"
        return f"{what} (session {self.session.number})" if self.session else what

    @property
    def is_undone(self) -> bool:
        return hasattr(self, "reversal")

    @property
    def counts_points(self) -> bool:
        """Which kind of XP it is about."""
        return bool(self.points) or (self.in_points and not self.quarters)

    @property
    def xp(self) -> str:
        return wording.amount(self.points or self.quarters, in_points=self.counts_points)

    @property
    def balance(self) -> int | None:
        """What it left of its own kind of XP. An imported or older entry may know only the other kind."""
        return self.xp_after if self.in_points == self.counts_points else None

    @property
    def xp_left(self) -> str:
        return "" if self.balance is None else wording.amount(self.balance, in_points=self.in_points)

    @property
    def effects_of_undoing(self) -> list[str]:
        xp = -(self.points or self.quarters)
        effects = [
            (self.levels, f"{wording.signed(-self.levels)} level"),
            (self.hit_points, f"{wording.signed(-self.hit_points)} maximum hp"),
            (xp, f"{'+' * (xp > 0)}{wording.amount(xp, in_points=self.counts_points)} XP"),
            (self.skill_points, f"{wording.signed(-self.skill_points)} skill points"),
        ]
        return [words for amount, words in effects if amount]
