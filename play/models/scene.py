"""Where the party stands in time: the dungeon's turns, and a fight's rounds."""

from django.db import models

from campaigns.models import Campaign
from characters.models import Character
from rules.tables import Dungeon

MINUTES_IN_A_TURN = 10


class Clock(models.Model):
    """It exists while the party is counting turns."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="clock")
    turn = models.PositiveIntegerField(default=0)
    rested_at = models.PositiveIntegerField(default=0)
    since = models.PositiveIntegerField(help_text="Rolls after this event have not been paid for in turns.")
    fought = models.BooleanField(default=False, help_text="A fight has ended since then.")
    before = models.JSONField(null=True, help_text="What it takes to undo the last advance.")
    wander_every = models.PositiveSmallIntegerField()
    wander_in_6 = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"Turn {self.turn}"

    @property
    def rules(self) -> Dungeon:
        dungeon: Dungeon = self.campaign.rules.tables.dungeon
        return dungeon

    @property
    def elapsed(self) -> str:
        hours, minutes = divmod(self.turn * MINUTES_IN_A_TURN, 60)
        return f"{hours} h {minutes:02}" if hours else f"{minutes} min"

    @property
    def turns_to_rest(self) -> int | None:
        """0 when it is due, and below that when it has been skipped."""
        between = self.rules.turns_between_rests
        return self.rested_at + between - self.turn if between else None

    @property
    def turns_to_check(self) -> int | None:
        return self.wander_every - self.turn % self.wander_every if self.wander_every else None


class Timer(models.Model):
    """A light, or anything else that runs out."""

    clock = models.ForeignKey(Clock, models.CASCADE, related_name="timers")
    name = models.CharField(max_length=60)
    bearer = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    ends_at = models.PositiveIntegerField()
    paused_with = models.PositiveIntegerField(null=True, help_text="The turns it had when it was put out.")
    switched = models.BooleanField(default=False, help_text="It was lit or put out after the last advance.")
    card = models.UUIDField(null=True, help_text="The card that told of its lighting, and can undo that.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.bearer}’s {self.name.lower()}" if self.bearer else self.name

    @property
    def left(self) -> int:
        return self.paused_with or max(0, self.ends_at - self.clock.turn)


class Fight(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="fight")
    round = models.PositiveIntegerField(default=0)
    order = models.JSONField(default=list, help_text="Each initiative total, with the names that rolled it.")
    acting = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"Round {self.round}"

    @property
    def is_last_to_act(self) -> bool:
        return self.acting + 1 >= len(self.order)
