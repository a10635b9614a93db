from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any
from uuid import UUID, uuid4

from django.db import models
from django.db.models import Q
from pydantic import BaseModel, TypeAdapter
from typing_extensions import TypedDict

from campaigns.fields import same_name
from campaigns.models import Campaign, GameSession
from characters.deltas import Delta
from characters.models import Character
from rules.actions import AnyAction, Barred, Words
from rules.consequences import Detail, Take
from rules.dice import Die
from rules.facts import Source
from rules.results import Result
from rules.ruleset import AnyRuleset
from rules.tables import Visibility

if TYPE_CHECKING:
    from play.models.targets import Target

SUBJECT_LENGTH = REASON_LENGTH = 60

_RESULT = TypeAdapter(Result)
VISIBILITIES = [(visibility.value, visibility.value) for visibility in Visibility]


class Resolved(models.Model):
    """Dice and what came of them, kept whole so that a later change of rules rewrites nothing."""

    dice = models.JSONField(default=list, help_text="Every die so far, even one that is no longer needed.")
    stored_result = models.JSONField(null=True)
    rules_version = models.PositiveIntegerField(default=0, help_text="The house rules when they fell.")

    class Meta:
        abstract = True

    @property
    def kept_dice(self) -> list[Die]:
        return [Die(*die) for die in self.dice]

    @property
    def result(self) -> Result:
        return _RESULT.validate_python(self.stored_result)

    def keep(self, result: Result, dice: list[Die]) -> None:
        self.stored_result, self.dice = _RESULT.dump_python(result, mode="json"), dice


class Wound(BaseModel, frozen=True):
    target_id: int
    damage: int
    disarmed: bool = False


class BarColumns(TypedDict):
    character_id: int | None
    roll_id: UUID
    action: str
    subject: str
    until_level: int | None
    only_when: list[dict[str, Detail]]


class Trail(BaseModel, frozen=True):
    """All that a roll has changed, so that voiding it can change it back."""

    deltas: tuple[Delta, ...] = ()
    wounds: tuple[Wound, ...] = ()
    lifted_bars: tuple[BarColumns, ...] = ()


class Roll(Resolved):
    """A roll as it stands now. Its events are what people have been told of it."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rolls", db_index=False)
    number = models.PositiveIntegerField(help_text="Of its first event.")
    character = models.ForeignKey(Character, models.CASCADE, related_name="rolls")
    session = models.ForeignKey(GameSession, models.SET_NULL, null=True, related_name="rolls")
    action = models.CharField(max_length=40)
    subject = models.CharField(max_length=SUBJECT_LENGTH, blank=True)
    target = models.ForeignKey("Target", models.SET_NULL, null=True, related_name="+")
    victim = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    gear_used = models.JSONField(default=list, help_text="In words, since the items may not last.")
    rolled_by = models.CharField(max_length=40, blank=True, help_text="Unless it was the character's player.")
    facts = models.JSONField(help_text="As the player knows them.")
    secrets = models.JSONField(null=True, help_text="The GM's facts. Null while the defaults are assumed.")
    modifier = models.IntegerField(default=0)
    reason = models.CharField(max_length=REASON_LENGTH, blank=True)
    hidden_modifier = models.IntegerField(default=0)
    hidden_reason = models.CharField(max_length=REASON_LENGTH, blank=True)
    visibility = models.CharField(max_length=10, choices=VISIBILITIES)
    released = models.BooleanField(default=False, help_text="The table knows the outcome, and it has effect.")
    revealed = models.BooleanField(default=False, help_text="The table knows the GM's facts too.")
    paid = models.BooleanField(default=False, help_text="Its costs have left the sheet.")
    made_at = models.DateTimeField(auto_now_add=True)
    goods = models.JSONField(default=list, help_text="Names and weights of what a theft could take.")
    chosen = models.JSONField(null=True, help_text="Which of the goods, once the thief has said.")
    acted_on = models.BooleanField(
        default=False, help_text="Its blow has landed, or its follow-up was rolled."
    )
    earned_by = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+", db_index=False)
    typed = models.JSONField(default=list, help_text="The sides of each real die that was typed in.")
    turns = models.PositiveSmallIntegerField(default=0, help_text="What the table knows it to have taken.")
    stored_trail = models.JSONField(default=dict)
    voided = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "number"], name="rolls_in_order"),
            models.Index(fields=["campaign", "made_at"], condition=Q(released=False), name="rolls_withheld"),
            # Without it, the database would scan the table for each roll that is purged.
            models.Index(fields=["earned_by"], condition=Q(earned_by__isnull=False), name="rolls_earned"),
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(released=True) | ~Q(visibility="open"), name="open_is_released"
            ),
            models.CheckConstraint(
                condition=Q(revealed=False) | Q(visibility="open"), name="revealed_is_open"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.character}: {self.action}"

    @cached_property
    def rules(self) -> AnyRuleset:
        """As they were when it was made, so that a late ruling reads the dice by the same rules."""
        return self.character.campaign.rules_at(self.rules_version)

    @property
    def declared(self) -> AnyAction:
        return self.rules.action(self.action)

    @property
    def trail(self) -> Trail:
        return Trail.model_validate(self.stored_trail)

    def add_to_trail(self, **parts: Sequence[object]) -> None:
        trail = self.trail
        longer = {name: (*getattr(trail, name), *more) for name, more in parts.items()}
        self.stored_trail = trail.model_copy(update=longer).model_dump(mode="json", exclude_defaults=True)

    @property
    def assumed_keys(self) -> list[str]:
        """The GM's facts that the GM has not given."""
        return [key for key in self.declared.facts.keys_from(Source.GM) if key not in (self.secrets or {})]

    @property
    def lifts_bars(self) -> bool:
        barred = self.declared.words.barred
        return bool(barred and barred.ends_with_success and self.result.success)

    @property
    def has_someone_to_strike(self) -> bool:
        return bool(self.victim_id or self.target_id)

    @property
    def named_target(self) -> "Target | None":
        """Not so a target that the roll only met because it was in force."""
        return self.target if self.subject else None

    @property
    def subject_now(self) -> str:
        """The GM may have renamed a target since, to keep its true name from the table."""
        return self.named_target.name if self.named_target else self.subject

    @property
    def subject_is_hidden(self) -> bool:
        return bool(self.named_target and not self.named_target.shown)

    @property
    def lacks_a_foe(self) -> bool:
        return self.declared.follows_aim and not (self.has_someone_to_strike or self.acted_on)

    @property
    def takes_goods(self) -> bool:
        return Take() in self.result.consequences

    @property
    def awaits_choice(self) -> bool:
        return (
            self.declared.goods == "chosen" and bool(self.goods) and self.chosen is None and not self.released
        )

    @property
    def haul(self) -> list[dict[str, Any]]:
        """The goods that change hands."""
        if not self.takes_goods:
            return []
        if self.declared.goods == "chosen":
            return [self.goods[index] for index in self.chosen or ()]
        unlisted = [{"name": self.subject, "weight": None}] if self.declared.goods == "subject" else []
        return self.goods or unlisted


class Bar(models.Model):
    """An action that may not be tried again on a subject. See `rules.consequences.Bar`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="bars")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="bars")
    roll = models.ForeignKey(Roll, models.CASCADE, related_name="bars")
    action = models.CharField(max_length=40)
    subject = models.CharField(max_length=SUBJECT_LENGTH, blank=True)
    until_level = models.PositiveSmallIntegerField(null=True)
    only_when = models.JSONField(default=list)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        """As the table may read it."""
        unnamed = "Something" if self.subject else "The last one"
        subject = f"“{self.known_subject}”" if self.known_subject else unnamed
        return f"{subject} {self.barred.clause.format(until_level=self.until_level)}."

    @property
    def target(self) -> "Target | None":
        return self.roll.named_target

    @property
    def known_subject(self) -> str:
        if self.target:
            return self.target.name if self.target.shown else ""
        return self.subject

    def is_about(self, subject: str, target: "Target | None") -> bool:
        if self.target and target:
            return self.target == target
        # A player who guessed a hidden name must not learn from a refusal that the guess was right.
        return not self.roll.subject_is_hidden and same_name(self.known_subject) == same_name(subject)

    @property
    def words(self) -> Words:
        return self.campaign.rules.action(self.action).words

    @property
    def barred(self) -> Barred:
        assert self.words.barred, "An action that bars has words for it."
        return self.words.barred

    def stops(self, facts: Mapping[str, Any]) -> bool:
        return not self.only_when or any(when.items() <= facts.items() for when in self.only_when)

    @property
    def players_can_lift(self) -> bool:
        """Only the player knows when they have moved on from something that they never named."""
        return not self.subject and self.until_level is None and self.character_id is not None
