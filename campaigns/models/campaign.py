"""A campaign, its house rules and its sessions."""

from datetime import datetime, timedelta
from functools import cached_property
from typing import Any, Self, TypeVar

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import NAME_LENGTH
from rules.catalogue import ruleset_for
from rules.ruleset import AnyRuleset

M = TypeVar("M", bound=models.Model)

UNDO_PERIOD = timedelta(days=30)


def undo_horizon() -> datetime:
    """What was deleted before this can no longer be brought back."""
    return timezone.now() - UNDO_PERIOD


def purged_tomorrow() -> datetime:
    """The `deleted_at` of a campaign that is still being made, in case it is never finished."""
    return undo_horizon() + timedelta(days=1)


class Deletable(models.Model):
    """Deleting one only hides it. `exchange.purging` removes it once the undo period is over."""

    deleted_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True

    @property
    def gone_at(self) -> datetime | None:
        return self.deleted_at and self.deleted_at + UNDO_PERIOD


class UnlessCampaignIsDeleted(models.Manager[M]):
    """For a way into a campaign that needs no seat."""

    def get_queryset(self) -> models.QuerySet[M]:
        return super().get_queryset().filter(campaign__deleted_at=None)


class Campaign(Deletable):
    name = models.CharField(max_length=80)
    ruleset = models.CharField(max_length=20)
    house_rules = models.JSONField(default=dict, blank=True)
    rules_version = models.PositiveIntegerField(default=0)
    is_demo = models.BooleanField(default=False)
    live_session = models.OneToOneField("GameSession", models.SET_NULL, null=True, related_name="+")
    # Global ids commit out of order, so a cursor over them would lose events. This counter cannot.
    last_event_number = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.pk])

    @cached_property
    def rules(self) -> AnyRuleset:
        return ruleset_for(self.ruleset, self.house_rules)

    def house_rules_at(self, version: int | None) -> dict[str, Any]:
        current = version in (None, self.rules_version)
        return dict(self.house_rules if current else self.versions.get(number=version or 0).house_rules)

    def rules_at(self, version: int) -> AnyRuleset:
        return (
            self.rules
            if version == self.rules_version
            else ruleset_for(self.ruleset, self.house_rules_at(version))
        )


class RulesVersion(models.Model):
    """House rules as they once stood. Version 0 is what the campaign began with."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    house_rules = models.JSONField()
    author = models.CharField(max_length=NAME_LENGTH, blank=True)
    summary = models.JSONField(default=dict)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="rules_version_number")]

    def __str__(self) -> str:
        return f"Version {self.number}"


class Sessions(models.QuerySet["GameSession"]):
    def as_played(self) -> Self:
        """By date. A past session that is recorded later has a higher number than the nights after it."""
        return self.order_by("played_on", "number")


class GameSession(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="sessions")
    number = models.PositiveIntegerField()
    title = models.CharField(max_length=120, blank=True)
    played_on = models.DateField()
    played_away = models.BooleanField(default=False)
    log = models.TextField(blank=True)
    gm_log = models.TextField(blank=True)
    closed_at = models.DateTimeField(null=True)

    objects = Sessions.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="session_number")]
        indexes = [
            models.Index(fields=["campaign", "played_on", "number"], name="sessions_by_date"),
            models.Index(fields=["campaign", "closed_at"], name="sessions_by_close"),
        ]

    def __str__(self) -> str:
        return f"Session {self.number}: {self.title}" if self.title else f"Session {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("session", args=[self.campaign_id, self.number])
