from uuid import uuid4

from django.db import models
from django.db.models import Q

from campaigns.models import Campaign
from characters.models import Character
from play.models.rolls import Roll


class RollRequest(models.Model):
    """The GM's call for a roll."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="requests")
    title = models.CharField(max_length=120)
    action = models.CharField(max_length=40)
    circumstances = models.JSONField()
    ruling = models.JSONField()
    unable = models.JSONField(default=list, help_text="The names of those who could not be asked.")
    cleared = models.BooleanField(default=False, help_text="Off the screen, unless an answer is voided.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.title


class Ask(models.Model):
    """One character's part in a request. The roll takes over its id, and so its card in the feed."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    request = models.ForeignKey(RollRequest, models.CASCADE, related_name="asks")
    character = models.ForeignKey(Character, models.CASCADE, related_name="asks")
    roll = models.OneToOneField(Roll, models.CASCADE, null=True, related_name="ask")

    class Meta:
        ordering = ["request_id", "character_id"]
        constraints = [
            models.UniqueConstraint(
                fields=["character", "request"], condition=Q(roll=None), name="asked_once"
            )
        ]

    def __str__(self) -> str:
        return f"{self.character}: {self.request}"
