"""Rows that `chronicle.index` derives, and can throw away and make again.

A "chapter" is the number of the session that something happened in or came after, and 0 before the first.
"""

from typing import Self

from django.db import models
from django.db.models import Q

from campaigns.events import Happening, as_seen
from campaigns.models import Audience, Campaign, Event, GameSession, Member
from characters.models import Character, LedgerEntry

CERTAIN = 10**9
"""Chances are summed in billionths. Taking a float off again would leave a trace of it."""


class Bookmark(models.Model):
    """How far the index has read."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    event_number = models.PositiveIntegerField(default=0)
    ledger_id = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"Up to event {self.event_number}"


class Kind(models.TextChoices):
    LOG = "log", "Logs and recaps"
    NOTES = "notes", "Notes"
    ROLL = "roll", "Rolls"
    MESSAGE = "message", "Messages"
    CHANGE = "change", "Changes to sheets"


class Mark(models.TextChoices):
    """What a recap or the timeline wants an entry for."""

    DOUBLE_ONE = "double_one"
    LONG_ODDS = "long_odds"
    LOOT = "loot"
    JOINED = "joined"
    STATUS = "status"


PASSAGES = (Mark.JOINED, Mark.STATUS)


class EntryQuerySet(models.QuerySet["Entry"]):
    def in_campaign(self, campaign_id: int) -> Self:
        """Less those of the deleted, which stay in the index in case they are brought back."""
        deleted = Character.with_deleted.filter(campaign=campaign_id, deleted_at__isnull=False)
        return self.filter(campaign=campaign_id).exclude(character_id__in=deleted.values("pk"))

    def told_to(self, audience: Audience) -> Self:
        """For someone who owns none of it."""
        return self.filter(most=Audience.GM) if audience == Audience.GM else self.filter(least=Audience.TABLE)

    def known_to(self, viewer: Member) -> Self:
        """At most one row for each card."""
        if viewer.is_gm or not viewer.plays:
            return self.told_to(Audience.of(viewer, None))
        own = Q(owner_id=viewer.pk, least__lte=Audience.OWNER, most__gte=Audience.OWNER)
        return self.filter(own | Q(least=Audience.TABLE) & ~Q(owner_id=viewer.pk))


class Entry(models.Model):
    """A card, a log or some notes, as the audiences from `least` to `most` know it now."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    card = models.UUIDField(db_index=True)
    least = models.PositiveSmallIntegerField()
    most = models.PositiveSmallIntegerField()
    owner_id = models.BigIntegerField(default=0)
    place = models.BigIntegerField(help_text="Its order. It never reaches a browser, as it has gaps.")
    stretch = models.BigIntegerField(default=0, help_text="Shared by a run of places: see `Digest`.")
    kind = models.CharField(max_length=10, choices=Kind)
    event = models.ForeignKey(
        Event, models.DO_NOTHING, null=True, related_name="+", db_index=False, db_constraint=False
    )
    # Indexing takes no lock on the campaign, so a session may be discarded under it.
    session = models.ForeignKey(
        GameSession, models.DO_NOTHING, null=True, related_name="+", db_index=False, db_constraint=False
    )
    chapter = models.PositiveIntegerField(null=True, help_text="Only for passages and loot.")
    character_id = models.BigIntegerField(null=True)
    skill = models.TextField(blank=True)
    outcome = models.CharField(max_length=10, blank=True)
    mark = models.CharField(max_length=10, choices=Mark, blank=True)
    is_secret = models.BooleanField(default=False, help_text="A roll that the GM can still reveal.")
    player_id = models.BigIntegerField(default=0, help_text="Whose luck it is.")
    chance = models.PositiveIntegerField(null=True, help_text="Only if it counts towards luck.")
    succeeded = models.BooleanField(default=False)
    words = models.TextField(help_text="Folded for searching.")

    objects = EntryQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "stretch", "place"], name="entries_in_order"),
            models.Index(fields=["campaign", "session", "stretch", "place"], name="entries_of_a_session"),
            models.Index(
                fields=["campaign", "character_id", "stretch", "place"], name="entries_of_a_character"
            ),
            models.Index(
                fields=["campaign", "chapter"], condition=Q(chapter__isnull=False), name="milestones"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.card}"

    def seen_by(self, audience: Audience) -> Happening | None:
        """An entry only finds an event. What is shown of it comes from `as_seen`, as everywhere."""
        return as_seen(self.event, audience) if self.event else None


class Digest(models.Model):
    """Each word that a stretch of entries holds, once.

    Readers are kept apart, or the time that a search takes would tell whether a secret holds the word.
    """

    TABLE, GM = 0, -1

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    stretch = models.BigIntegerField()
    reader = models.BigIntegerField(help_text="The table, the GM, or the member who owns the entries.")
    words = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "stretch", "reader"], name="one_digest")]

    def __str__(self) -> str:
        return f"Stretch {self.stretch}"


class Tally(models.Model):
    """The sums of one player's rolls of one skill, as the table or the GM knows them."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    audience = models.PositiveSmallIntegerField()
    player_id = models.BigIntegerField()
    skill = models.TextField()
    rolls = models.IntegerField(default=0)
    counted = models.IntegerField(default=0, help_text="Those whose outcome and chance are both known.")
    successes = models.IntegerField(default=0)
    expected = models.BigIntegerField(default=0)
    variance = models.BigIntegerField(default=0)
    double_ones = models.IntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "audience", "player_id", "skill"], name="one_tally")
        ]

    def __str__(self) -> str:
        return f"{self.rolls} of {self.skill}"


class Step(models.Model):
    """A ledger entry that has not been undone, filed under its chapter."""

    entry = models.OneToOneField(LedgerEntry, models.CASCADE, primary_key=True, related_name="+")
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    chapter = models.PositiveIntegerField()

    class Meta:
        indexes = [models.Index(fields=["campaign", "chapter"], name="steps_in_order")]

    def __str__(self) -> str:
        return str(self.entry)
