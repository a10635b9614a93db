"""Who sits at a table, and the links that let someone in."""

import secrets
from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse

from accounts.models import NAME_LENGTH, User
from campaigns.models.campaign import Campaign, UnlessCampaignIsDeleted


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Role(models.TextChoices):
    GM = "gm", "GM"
    PLAYER = "player", "Player"
    SPECTATOR = "spectator", "Spectator"


class MemberQuerySet(models.QuerySet["Member"]):
    def seated(self) -> Self:
        """A deleted campaign has nobody seated: see `campaigns.deleting`."""
        return self.filter(removed_at=None)


class Member(models.Model):
    """A seat at one campaign's table. Characters belong to the seat, so it can change hands."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="seats")
    name = models.CharField(max_length=NAME_LENGTH)
    role = models.CharField(max_length=10, choices=Role)
    removed_at = models.DateTimeField(null=True)

    objects = MemberQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["user", "campaign"], condition=Q(removed_at=None), name="one_seat_each"
            ),
            models.CheckConstraint(condition=Q(role__in=Role.values), name="known_role"),
        ]

    def __str__(self) -> str:
        return f"{self.name} (left)" if self.removed_at else self.name

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM

    @property
    def plays(self) -> bool:
        return self.role != Role.SPECTATOR and not self.removed_at


class Invite(models.Model):
    """A link that seats anyone who has it. Revoking deletes it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invites")
    role = models.CharField(max_length=10, choices=Role)
    token = models.CharField(max_length=32, unique=True, default=new_token)

    objects = UnlessCampaignIsDeleted["Invite"]()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "role"], name="one_invite_for_each_role"),
            models.CheckConstraint(condition=~Q(role=Role.GM), name="no_invite_makes_a_gm"),
        ]

    def __str__(self) -> str:
        return f"{self.get_role_display()} invite"

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])


class SeatLink(models.Model):
    """A link that hands over one seat. Using it deletes it."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="link")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Link to the seat of {self.member}"

    def get_absolute_url(self) -> str:
        return reverse("take_seat", args=[self.token])


class DisplayLink(models.Model):
    """A link for a TV or a stream. It sees what a spectator does. Revoking deletes it."""

    SEAT = 0
    """Stands for a display wherever a member's id would."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="display")
    token = models.CharField(max_length=32, unique=True, default=new_token)

    objects = UnlessCampaignIsDeleted["DisplayLink"]()

    def __str__(self) -> str:
        return f"Display of {self.campaign}"

    def get_absolute_url(self) -> str:
        return reverse("display", args=[self.token])

    @property
    def viewer(self) -> Member:
        return Member(pk=self.SEAT, campaign=self.campaign, name="the table display", role=Role.SPECTATOR)
