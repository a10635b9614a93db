"""What monsters and retainers roll, and what can be done with any loose roll afterwards."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any
from uuid import UUID

from campaigns.events import happening_as, readable_as
from campaigns.models import Audience, Event, Member
from campaigns.writes import Forbidden, Write, existing, gm_change, latest_on_card, player_change
from characters.access import controlled
from characters.happenings import SheetShifted
from characters.models import Status
from characters.sheet_edits import MOST_HIT_POINTS
from characters.undoing import AlreadyUndone, undo_shift
from characters.wounds import wound
from play.chat.events import LOYALTY, NAMELESS, LooseRoll
from play.models import Target
from play.scene.events import TargetWounded
from play.scene.targets import undo_wound_of_target, wound_target
from rules.actions import AnyAction
from rules.errors import Refused
from rules.facts import Source
from rules.results import SITUATION, Check
from rules.ruleset import AnyRuleset
from rules.tables import Visibility

MOST_WOUNDS = 1000
"""From one total. Each telling of its card lists them all."""


def foe_action(rules: AnyRuleset, action_id: str) -> AnyAction:
    for action in rules.foe_actions:
        if action.id == action_id:
            return action
    raise Refused("A monster makes no such roll in these rules.")


@gm_change
def roll_for_foe(
    write: Write,
    *,
    target_id: int,
    action_id: str,
    way: int | None = None,
    victim_id: int | None = None,
    modifier: int = 0,
    reason: str = "",
) -> Event:
    """Players see it if they can see the monster, though never its numbers."""
    rules, foe = write.campaign.rules, existing(write.campaign.targets.all(), "target", pk=target_id)
    action, known = foe_action(rules, action_id), foe.all_facts
    facts = {key: known[key] for key in action.facts.keys_from(Source.GM) if key in known}
    facts |= {"modifier": modifier, **({} if way is None else action.ways[way].facts)}
    victim = None
    if action.strikes:
        victim = existing(write.campaign.characters.filter(status=Status.ACTIVE), "character", pk=victim_id)
        brought = rules.as_target(victim.as_sheet(victim.items.all()))
        facts |= {key: brought[key] for key in action.facts.keys_from(Source.SHEET)}
    seen = foe.shown and action.visibility(rules.tables) != Visibility.UNSEEN
    rolled = _resolved(write, foe.name, action, facts, reason, Audience.TABLE if seen else Audience.GM)
    aimed = {"subject": victim.name, "victim_id": victim.pk} if victim else {}
    nameless = None if foe.shown else rolled.nameless
    return write.record(rolled.model_copy(update={**aimed, "target_id": foe.pk, "nameless": nameless}))


@gm_change
def check_loyalty(write: Write, *, character_id: int) -> Event:
    retainer, action = controlled(write, character_id), write.campaign.rules.loyalty_check
    if not (action and retainer.morale):
        raise Refused(f"Give {retainer.name} an employer or a loyalty score first, beside their name.")
    rolled = _resolved(write, retainer.name, action, {"morale": retainer.morale}, "", Audience.GM)
    known = {"what": LOYALTY, "character_id": retainer.pk, "nameless": None}
    return write.record(rolled.model_copy(update=known))


def _resolved(
    write: Write, roller: str, action: AnyAction, facts: Mapping[str, Any], reason: str, audience: Audience
) -> LooseRoll:
    result = action.resolve(action.facts.read(facts), write.campaign.rules.tables, write.dice)
    return LooseRoll(
        roller=roller,
        what=action.title(facts),
        audience=audience,
        checks=tuple(_with_reason(check, reason or "Modifier") for check in result.checks),
        outcome=action.words.of(result, roller),
        nameless=action.words.of(result, NAMELESS),
        damage=result.blow.damage if result.blow else 0,
    )


def _with_reason(check: Check, reason: str) -> Check:
    """The GM's modifier is as secret as the monster's own numbers."""
    named = (
        replace(each, reason=reason, secret=True) if each.reason == SITUATION else each
        for each in check.modifiers
    )
    return replace(check, modifiers=tuple(named))


def _standing(write: Write, card: UUID) -> tuple[Event, LooseRoll]:
    latest_on_card(write, LooseRoll, card)  # Refuses whoever may not know of it.
    event = write.campaign.events.filter(card=card).latest("number")
    rolled = happening_as(LooseRoll, event)
    if rolled.voided:
        raise AlreadyUndone("That roll has been voided.")
    return event, rolled


def _retell(write: Write, event: Event, rolled: LooseRoll, **changes: object) -> Event:
    told = rolled.model_copy(update={"gm_only": False} | changes)
    return write.record(told, owner_id=event.owner_id, card=event.card, session=event.session)


@gm_change
def reveal_loose_roll(write: Write, *, card: UUID) -> Event:
    return reveal_loose(write, card)


def reveal_loose(write: Write, card: UUID) -> Event:
    event, rolled = _standing(write, card)
    if rolled.audience == Audience.TABLE:
        raise Refused("The table has seen that roll already.")
    foe = write.campaign.targets(manager="with_removed").filter(pk=rolled.target_id or 0).first()
    return _retell(write, event, as_revealed(rolled, foe))


def as_revealed(rolled: LooseRoll, foe: Target | None) -> LooseRoll:
    """A monster that rolled while hidden is named only if the table knows it by that name now."""
    nameless = None if foe and foe.shown and foe.name == rolled.roller else rolled.nameless
    if rolled.is_a_monsters and rolled.outcome and not rolled.target_id:
        # Version 1 stored only the name, which cannot tell whether that monster has been shown.
        nameless = replace(rolled.outcome, sentence=rolled.outcome.sentence.replace(rolled.roller, NAMELESS))
    changes = {"audience": Audience.TABLE, "revealed": True, "gm_only": False, "nameless": nameless}
    return rolled.model_copy(update=changes)


@gm_change
def land_loose_blow(write: Write, *, card: UUID) -> Event:
    event, rolled = _standing(write, card)
    if not (rolled.damage and rolled.victim_id) or rolled.applied:
        raise Refused("That roll has no blow left to land.")
    hurt = wound(write, controlled(write, rolled.victim_id), -rolled.damage)
    return _retell(write, event, rolled, applied=(hurt.card,), applied_to=(rolled.subject,), gm_only=True)


def require_own_roll(member: Member, event: Event) -> None:
    if not (member.is_gm or event.owner_id == member.pk):
        raise Forbidden("Only whoever rolled it, or a GM, can do that.")


@player_change
def apply_total(
    write: Write, *, card: UUID, character_ids: Sequence[int], target_ids: Sequence[int], effect: str
) -> Event:
    """Free dice as "damage", "half" or "healing". A player applies their own, to their own characters."""
    event, rolled = _standing(write, card)
    require_own_roll(write.member, event)
    if target_ids and not write.member.is_gm:
        raise Forbidden("Only a GM can do that.")
    total = rolled.working.total if rolled.working else 0
    if not 0 < total <= MOST_HIT_POINTS:
        raise Refused(f"Damage and healing run from 1 to {MOST_HIT_POINTS:,}.")
    by = {"damage": -total, "half": -max(1, total // 2), "healing": total}[effect]
    characters = [controlled(write, pk) for pk in character_ids]
    targets = [existing(write.campaign.targets.all(), "target", pk=pk) for pk in target_ids]
    if not (characters or targets):
        raise Refused("Tick whom it affects.")
    if len(rolled.applied) + len(characters) + len(targets) > MOST_WOUNDS:
        raise Refused(f"One total is applied at most {MOST_WOUNDS:,} times. Roll again.")
    of_characters = [wound(write, each, by).card for each in characters]
    of_targets = [wound_target(write, each, -by).card for each in targets]
    return _retell(
        write,
        event,
        rolled,
        applied=(*rolled.applied, *of_characters, *of_targets),
        applied_to=(*rolled.applied_to, *map(str, (*characters, *targets))),
        applied_openly=(*rolled.applied_openly, *of_characters),
        gm_only=not characters,
    )


def forget_wound(write: Write, wound: UUID) -> None:
    """If a roll dealt this wound, which has been undone, its card no longer says that it was applied."""
    events = write.campaign.events.order_by("number")
    # Such a roll was told again straight after the wounds that it dealt.
    dealt = events.filter(card=wound)[0]
    after = events.filter(number__gt=dealt.number, number__lte=dealt.number + MOST_WOUNDS)
    next_told = readable_as(LooseRoll, after.filter(kind=LooseRoll.kind)[:1])
    source = next((each.card for each, told in next_told if wound in told.applied), None)
    if source is None:
        return
    event = events.filter(card=source).latest("number")
    rolled = happening_as(LooseRoll, event)
    kept = {card: name for card, name in rolled.wounds.items() if card != wound}
    _retell(
        write,
        event,
        rolled,
        applied=tuple(kept),
        applied_to=tuple(kept.values()),
        applied_openly=tuple(card for card in rolled.applied_openly if card in kept),
        gm_only=wound not in rolled.applied_openly,
    )


@gm_change
def void_loose_roll(write: Write, *, card: UUID) -> Event:
    return void_loose(write, card)


def void_loose(write: Write, card: UUID) -> Event:
    event, rolled = _standing(write, card)
    for wounded in reversed(rolled.applied):
        dealt = write.campaign.events.filter(card=wounded).first()
        with suppress(AlreadyUndone):
            if dealt and dealt.kind == TargetWounded.kind:
                undo_wound_of_target(write, wounded)
            elif dealt:
                # Someone who has been deleted since must not keep the others hurt.
                victim_id = happening_as(SheetShifted, dealt).character_id
                if write.campaign.characters.filter(pk=victim_id).exists():
                    undo_shift(write, wounded)
    return _retell(write, event, rolled, voided=True)
