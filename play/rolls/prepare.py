"""All that is settled before the dice: whose facts apply to a roll, and who will see it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from django.db.models import Q, QuerySet

from campaigns.writes import Forbidden, existing
from characters.models import Character, Item
from characters.models.possessions import sheet_with_gear
from database.precompiled import precompiled
from play.models import Roll, Target
from play.rolls.subjects import Subject, called, subjects_for
from rules.actions import AnyAction
from rules.errors import Refused
from rules.facts import Source
from rules.sheets import Sheet
from rules.tables import Visibility


@dataclass(frozen=True)
class Circumstances:
    """What a player may say about a roll."""

    subject: str = ""
    facts: Mapping[str, Any] = field(default_factory=dict)
    modifier: int = 0
    reason: str = ""
    faces: str = ""
    """Real dice, as typed."""
    target_id: int | None = None
    victim_id: int | None = None
    """With one of these two, `subject` is only a name for it. Without, it is looked up."""

    def against(self, subject: Subject | None) -> Self:
        if subject is None:
            return self
        target_id, victim_id = (subject.pk, None) if isinstance(subject, Target) else (None, subject.pk)
        return replace(self, subject=subject.name, target_id=target_id, victim_id=victim_id)

    def with_subject_of(self, other: "Circumstances | Roll") -> Self:
        if not other.subject:
            return replace(self, subject="", target_id=None, victim_id=None)
        return replace(self, subject=other.subject, target_id=other.target_id, victim_id=other.victim_id)

    @property
    def is_only_named(self) -> bool:
        return bool(self.subject) and not (self.target_id or self.victim_id)


@dataclass(frozen=True)
class Ruling:
    """What only the GM may say about one."""

    facts: Mapping[str, Any] = field(default_factory=dict)
    modifier: int = 0
    reason: str = ""
    visibility: Visibility | None = None


def require_source(action: AnyAction, facts: Mapping[str, Any], source: Source) -> None:
    if others := set(facts) - set(action.facts.keys_from(source)):
        raise Forbidden(f"That is not yours to say: {', '.join(sorted(others))}.")


def draft_roll(
    character: Character,
    action: AnyAction,
    circumstances: Circumstances,
    ruling: Ruling | None,
    *,
    by_gm: bool,
    after: Roll | None = None,
    items: list[Item] | None = None,
) -> Roll:
    """`by_gm` lets the subject be a hidden target. `after` is the roll that earned this one.

    `items` are the character's, if they have just been read.
    """
    ruling = ruling or Ruling()
    require_source(action, ruling.facts, Source.GM)
    sheet = sheet_with_gear(character) if items is None else character.as_sheet(items)
    roll = Roll(
        campaign=character.campaign,
        character=character,
        rules_version=character.campaign.rules_version,
        earned_by=after,
        session_id=character.campaign.live_session_id,
        action=action.id,
        subject=circumstances.subject,
        facts=action.facts_for(sheet, circumstances.facts),
        modifier=circumstances.modifier,
        reason=circumstances.reason,
        hidden_modifier=ruling.modifier,
        hidden_reason=ruling.reason,
    )
    roll.gear_used = _gear_used(roll, sheet)
    if circumstances.is_only_named:
        subjects = subjects_for(character.campaign, action, by_gm=by_gm)
        circumstances = circumstances.against(called(circumstances.subject, subjects, character))
    aim(roll, circumstances)
    if after:
        _carry_over(after, roll)
    if ruling.facts:
        roll.secrets = (roll.secrets or {}) | dict(ruling.facts)
    roll.visibility = ruling.visibility or _usually_seen(roll)
    if roll.visibility == Visibility.OPEN and action.goods in ("chosen", "listed"):
        raise Refused("This waits for you to list what is there. Reveal it afterwards.", field="visibility")
    return roll


def _carry_over(earlier: Roll, roll: Roll) -> None:
    """What the GM has said of the subject still holds, even of a target that players cannot see."""
    known = (roll.target.all_facts if roll.target else {}) | (earlier.secrets or {})
    if carried := {key: known[key] for key in roll.declared.facts.keys_from(Source.GM) if key in known}:
        roll.secrets = (roll.secrets or {}) | carried


def _usually_seen(roll: Roll) -> Visibility:
    action = roll.declared
    usual = action.visibility(roll.character.campaign.rules.tables)
    if action.dice_free or not (roll.target and roll.target.visibility):
        return usual
    prepared = Visibility(roll.target.visibility)
    # A target cannot show the table the GM's own roll, or a roll that never named it. Nor can it end a
    # theft before its goods are listed.
    if usual == Visibility.UNSEEN or action.goods or roll.target.in_force:
        return max(usual, prepared, key=list(Visibility).index)
    return prepared


def _gear_used(roll: Roll, sheet: Sheet) -> list[str]:
    facts, used = roll.declared.facts, []
    for key, info in facts.declared().items():
        if carried := facts.carried(key):
            item = sheet.item(roll.facts[key])
            if item and item.kind not in carried.kinds:
                raise Refused(f"{item.name} will not do for that.", field=key)
            used.append(f"{info.title}: {item.name if item else carried.none}")
    return used


def aim(roll: Roll, at: Circumstances) -> None:
    """Gives the roll its subject, and whatever facts that brings."""
    if at.subject and roll.declared.tends and not at.victim_id:
        raise Refused("Nobody in the party has that name.", field="subject")
    settled = _aim_at_victim(roll, at.victim_id) if at.victim_id else ()
    _aim_at_targets(roll, at.target_id, settled)


def _aim_at_victim(roll: Roll, victim_id: int) -> Collection[str]:
    """Gives the keys of the facts that the victim's own sheet settles."""
    action, campaign = roll.declared, roll.character.campaign
    roll.victim = victim = existing(campaign.characters.defer("notes"), "character", pk=victim_id)
    brought = campaign.rules.as_target(sheet_with_gear(victim))
    roll.subject = victim.name
    roll.facts |= {key: value for key, value in brought.items() if key in roll.facts}
    if settled := {key: brought[key] for key in action.facts.keys_from(Source.GM) if key in brought}:
        roll.secrets = (roll.secrets or {}) | settled
    return brought.keys()


@precompiled
def _named_or_in_force(campaign_id: int, target_id: int) -> QuerySet[Target]:
    # The campaign is on both sides, or SQLite would read every target that it has ever had.
    wanted = Q(campaign=campaign_id, pk=target_id) | Q(campaign=campaign_id, in_force=True)
    return Target.with_removed.filter(wanted).order_by("-in_force")


def _aim_at_targets(roll: Roll, target_id: int | None, settled: Collection[str]) -> None:
    """The named target's facts go over those of whichever is in force."""
    declared = roll.declared.facts.declared()
    gm_keys = set(roll.declared.facts.keys_from(Source.GM)).difference(settled)
    if not (gm_keys or target_id or roll.declared.strikes):
        return
    for target in _named_or_in_force(roll.campaign_id, target_id or 0):
        is_subject = target.pk == target_id
        target.campaign = roll.character.campaign
        facts = {name: value for name, value in target.all_facts.items() if name in gm_keys}
        if is_subject:
            roll.target, roll.subject = target, target.name
            # A box that is not ticked here overrules a tick by default, or on the target in force.
            beneath = {name: declared[name].default for name in gm_keys} | (roll.secrets or {})
            facts = {name: False for name, value in beneath.items() if value is True} | facts
        elif not roll.subject and (facts or (roll.declared.strikes and target.hit_points)):
            roll.target = target
        if facts or (is_subject and gm_keys):
            roll.secrets = (roll.secrets or {}) | facts
