from django.db import models
from django.utils import timezone

from campaigns.models import Campaign, GameSession


class DiscordChannel(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    # The address is kept in parts, so that nothing stored can choose the host that is called.
    webhook_id = models.CharField(max_length=20)
    token = models.CharField(max_length=200)
    thread_id = models.CharField(max_length=20, blank=True)
    topics = models.JSONField(help_text="What is posted.")
    event_number = models.PositiveIntegerField(help_text="How far the log has been read.")
    reminded_of = models.DateTimeField(null=True)
    delivered_at = models.DateTimeField(null=True)
    quiet_until = models.DateTimeField(default=timezone.now)
    failures = models.PositiveIntegerField(default=0, help_text="In a row.")
    trouble = models.CharField(max_length=200, blank=True)
    stopped = models.BooleanField(default=False, help_text="Discord has turned the webhook down for good.")
    skipped_rolls = models.PositiveIntegerField(default=0, help_text="Too old by the time they could go.")
    refused_posts = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Discord channel of {self.campaign}"


class DiscordPost(models.Model):
    """A message that Discord has not yet accepted, or a recap that is still to be written."""

    channel = models.ForeignKey(DiscordChannel, models.CASCADE, related_name="posts")
    text = models.TextField(blank=True)
    recap_of = models.ForeignKey(GameSession, models.CASCADE, null=True, related_name="+")
    due_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.text[:40] or f"Recap of {self.recap_of}"
