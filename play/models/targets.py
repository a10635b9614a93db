import re
from typing import Any
from uuid import uuid4

from django.db import models
from django.db.models import Q

from campaigns.models import Campaign
from characters.models import Character
from play.models.rolls import SUBJECT_LENGTH, VISIBILITIES


class PresentTargets(models.Manager["Target"]):
    def get_queryset(self) -> models.QuerySet["Target"]:
        return super().get_queryset().filter(removed=False)


class Target(models.Model):
    """Someone or something that the GM has prepared. A roll against it takes the GM's facts from here."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="targets")
    # Players get this and never the id, whose gaps would count the monsters that are hidden from them.
    public_id = models.UUIDField(default=uuid4)
    name = models.CharField(max_length=SUBJECT_LENGTH)
    key = models.TextField(help_text="The name, however it is spelt.")
    facts = models.JSONField(default=dict)
    visibility = models.CharField(max_length=10, choices=VISIBILITIES, blank=True)
    shown = models.BooleanField(default=True)
    in_force = models.BooleanField(default=False, help_text="Its facts lie under every roll's, named or not.")
    hit_points = models.PositiveIntegerField(null=True)
    damage = models.PositiveIntegerField(default=0)
    disarmed = models.BooleanField(default=False)
    removed = models.BooleanField(default=False, help_text="Kept for the rolls that were made against it.")

    # The first manager is also behind `campaign.targets`.
    objects = PresentTargets()
    with_removed = models.Manager["Target"]()

    class Meta:
        ordering = ["key"]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "key"], condition=Q(removed=False), name="target_named_once"
            ),
            models.UniqueConstraint(fields=["campaign"], condition=Q(in_force=True), name="one_in_force"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_down(self) -> bool:
        return self.hit_points is not None and self.damage >= self.hit_points

    @property
    def hit_points_left(self) -> int | None:
        return None if self.hit_points is None else self.hit_points - self.damage

    @property
    def kind(self) -> str:
        """What "Goblin 2" is one of."""
        return re.sub(r" \d+$", "", self.name)

    @property
    def all_facts(self) -> dict[str, Any]:
        return self.campaign.rules.foe_facts(self.facts)

    @property
    def public_face(self) -> tuple[object, ...] | None:
        """All that players know of it."""
        return (
            (self.name, self.hit_points is not None, self.is_down)
            if self.shown and not self.removed
            else None
        )

    @property
    def summary(self) -> str:
        rules = self.campaign.rules
        told = [
            model.in_words(key, self.facts[key], rules.tables)
            for key, model in rules.target_facts.items()
            if self.facts.get(key) not in (None, "") and self.facts[key] is not False
        ]
        hurt = f"{self.damage} damage taken" if self.damage and self.hit_points is None else ""
        return " · ".join(filter(None, [hurt, "disarmed" * self.disarmed, *told]))


class Aim(models.Model):
    """Whom a character's one-tap attacks are against."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="aim")
    target = models.ForeignKey(Target, models.CASCADE, related_name="aims")

    def __str__(self) -> str:
        return f"{self.character} at {self.target}"
