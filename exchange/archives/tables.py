"""Which tables and columns the file carries, and which it leaves out.

A column is carried only if it is named here, so a new secret cannot slip out. A test fails until each model
and field is on one list or the other.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import AutoField, Field, Model, QuerySet

from campaigns.models import Campaign, Event, GameSession, Member, RulesVersion
from characters.models import Character, Item, LedgerEntry, SavedRoll, Spell, Stash
from chronicle.models import EditedRecap, NextSession, Reply
from play.models import Advancement, Aim, Ask, Attendance, Bar, Clock, Fight, Roll, RollRequest, Target, Timer

Row = dict[str, Any]
Column = Field[Any, Any]

FEW, SOME, MANY = 2_000, 200_000, 2_000_000


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    model: type[Model]
    carries: str
    most: int = SOME
    within: tuple[str, ...] = ("campaign",)
    """The ways from a row to its campaign."""
    order: tuple[str, ...] = ("pk",)
    dropped: str = ""
    """Columns of older files that are no longer needed."""

    @property
    def file(self) -> str:
        return f"{self.name}.jsonl"

    @cached_property
    def columns(self) -> dict[str, Column]:
        """Never `campaign`: the importer fills that in, so no row can name another."""
        fields = {field.name: field for field in self.model._meta.concrete_fields}
        return {name: fields[name] for name in self.carries.split()}

    @cached_property
    def is_numbered(self) -> bool:
        """Its ids are the database's own, so in the file they are 1, 2, 3 and so on."""
        return isinstance(self.columns.get("id"), AutoField)

    def rows_of(self, campaign_id: int) -> QuerySet[Any]:
        """With any that are deleted and can still be brought back."""
        everyones = self.model._base_manager
        rows = everyones.filter(**{self.within[0]: campaign_id})
        for way in self.within[1:]:
            rows |= everyones.filter(**{way: campaign_id})
        return rows.order_by(*self.order)


_OF_A_CHARACTER, _OF_A_SESSION = ("character__campaign",), ("session__campaign",)
_RESOLVED = "dice stored_result rules_version"

# Whatever JSON refers to comes before that JSON.
TABLES = (
    Table(
        "campaign",
        Campaign,
        "id name ruleset house_rules rules_version is_demo live_session last_event_number created_at",
        most=1,
        within=("pk",),
    ),
    Table("house_rules", RulesVersion, "number house_rules author summary created_at", 5 * FEW),
    Table("seats", Member, "id name role removed_at", 5 * FEW),
    Table("sessions", GameSession, "id number title played_on played_away log gm_log closed_at", 10 * FEW),
    Table("recaps", EditedRecap, "session text", 10 * FEW, _OF_A_SESSION),
    Table("next_session", NextSession, "id starts_at zone hours place called_off uid sequence changed_at", 1),
    Table("replies", Reply, "next_session member answer", 5 * FEW, ("next_session__campaign",)),
    Table(
        "characters",
        Character,
        "id player name status level traits hit_points max_hit_points coins xp_quarters xp_points "
        "skill_points marks is_retainer employer loyalty notes gm_notes deleted_at",
        5 * FEW,
    ),
    Table("stash", Stash, "id coins", 1),
    Table(
        "items",
        Item,
        "id character stash name kind quantity equipped stats tag notes paid",
        within=("character__campaign", "stash__campaign"),
    ),
    Table("spells", Spell, "id character name level prepared spent", within=_OF_A_CHARACTER),
    Table("saved_rolls", SavedRoll, "character name expression", within=_OF_A_CHARACTER),
    Table(
        "ledger",
        LedgerEntry,
        "id character session kind quarters levels hit_points points skill_points trait needs_points "
        "spared in_points xp_after level_after reason reverses imported created_at",
        within=_OF_A_CHARACTER,
    ),
    Table("attendance", Attendance, "session character present", within=_OF_A_SESSION),
    Table(
        "advancements",
        Advancement,
        f"session character card award facts typed_in level_entry stored_gain finished {_RESOLVED}",
        dropped="banked_before banked_after",
        within=_OF_A_SESSION,
    ),
    Table(
        "targets",
        Target,
        "id public_id name key facts visibility shown in_force hit_points damage disarmed removed",
    ),
    Table("aims", Aim, "character target", 5 * FEW, _OF_A_CHARACTER),
    Table(
        "rolls",
        Roll,
        "id number character session action subject target victim gear_used rolled_by facts secrets modifier "
        "reason hidden_modifier hidden_reason visibility released revealed paid made_at goods chosen "
        f"acted_on earned_by typed turns stored_trail voided {_RESOLVED}",
        MANY,
        order=("number",),
    ),
    Table("bars", Bar, "character roll action subject until_level only_when"),
    Table("requests", RollRequest, "id title action circumstances ruling unable cleared", FEW),
    Table(
        "asks",
        Ask,
        "id request character roll",
        within=("request__campaign",),
        order=("request_id", "character_id"),
    ),
    Table("clock", Clock, "id turn rested_at since fought before wander_every wander_in_6", 1),
    Table("timers", Timer, "clock name bearer ends_at paused_with switched card", FEW, ("clock__campaign",)),
    Table("fight", Fight, "round order acting", 1),
    Table(
        "events",
        Event,
        "number kind data card audience owner actor session created_at",
        MANY,
        order=("number",),
    ),
)
TABLE_OF = {table.model: table for table in TABLES}

LEFT_OUT = {
    "They are credentials, or belong to the server and not the campaign": (
        *("accounts", "auth", "axes", "contenttypes", "jobs", "sessions"),
        *("campaigns.Invite", "campaigns.SeatLink", "campaigns.DisplayLink"),
        *("exchange.DiscordChannel", "exchange.DiscordPost", "exchange.ApiToken", "exchange.ApiReceipt"),
        *("campaigns.Member.user", "campaigns.Event.request_key"),
        "exchange.ImportDraft",
    ),
    "They are made again on import": (
        *("chronicle.Bookmark", "chronicle.Entry", "chronicle.Digest", "chronicle.Tally", "chronicle.Step"),
        "campaigns.Event.public_id",
    ),
    "A deleted campaign cannot be exported": ("campaigns.Campaign.deleted_at",),
}
