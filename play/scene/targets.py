"""The GM's monsters, NPCs, doors and difficulties."""

import itertools
from collections.abc import Iterable, Iterator
from typing import Any
from uuid import UUID

from django.db.models import F, QuerySet

from campaigns.edits import Edits
from campaigns.fields import same_name
from campaigns.models import Campaign, Event
from campaigns.writes import Write, existing, gm_change, latest_on_card, player_change
from characters.access import controlled
from characters.happenings import SheetTouched
from characters.models import Character
from characters.undoing import AlreadyUndone
from database.precompiled import one, precompiled
from play.models import SUBJECT_LENGTH, Aim, Target
from play.scene.events import TargetsChanged, TargetWounded
from rules.errors import Refused
from rules.facts import Source
from rules.ruleset import AnyRuleset

MOST_TARGETS = 200
MOST_DAMAGE = 1_000_000
COLUMNS = ("name", "shown", "visibility", "hit_points", "damage", "disarmed")


def target_values(target: Target) -> dict[str, Any]:
    """A target's columns and facts, side by side as its form has them."""
    return {**target.facts, **{column: getattr(target, column) for column in COLUMNS}}


def _require_room(campaign: Campaign, count: int = 1) -> None:
    if campaign.targets.count() + count > MOST_TARGETS:
        raise Refused(f"A campaign holds at most {MOST_TARGETS} targets. Remove some old ones.")


def _require_usable(rules: AnyRuleset, key: str, value: object) -> None:
    """A fact that the rules refuse would stop every roll against the target."""
    rules.check_typed_foe_fact(key, value)
    for action in rules.skills:
        if key in action.facts.keys_from(Source.GM):
            try:
                action.facts.read({key: value})
            except Refused as refusal:
                raise Refused(str(refusal), field=key) from refusal


def _edit(target: Target, edits: Edits) -> None:
    rules = target.campaign.rules
    for key, value in edits.against(target_values(target)).items():
        if key in COLUMNS:
            setattr(target, key, value)
        elif value in (None, ""):
            del target.facts[key]
        else:
            _require_usable(rules, key, value)
            target.facts[key] = value
    rules.foe_facts(target.facts)


def _save(write: Write, target: Target) -> None:
    target.key = same_name(target.name)
    if write.campaign.targets.filter(key=target.key).exclude(pk=target.pk or 0).exists():
        raise Refused("There is a target of that name already.", field="name")
    if target.hit_points is None:
        target.hit_points = write.campaign.rules.foe_hit_points(target.facts, write.dice)
    target.save()


def _target(write: Write, target_id: int) -> Target:
    return existing(write.campaign.targets.all(), "target", pk=target_id)


def _free_names(campaign: Campaign, kind: str) -> Iterator[str]:
    taken = set(campaign.targets.values_list("key", flat=True))
    numbered = (f"{kind[: SUBJECT_LENGTH - 4]} {number}" for number in itertools.count(1))
    return (name for name in numbered if same_name(name) not in taken)


@gm_change
def add_targets(write: Write, *, edits: Edits, count: int = 1, monster: bool = False) -> Event:
    """Several are numbered, after any of their kind. Each rolls its own hit points, unless they are given."""
    _require_room(write.campaign, count)
    names = None
    for _ in range(count):
        target = Target(campaign=write.campaign, shown=not monster)
        _edit(target, edits)
        if count > 1:
            names = names or _free_names(write.campaign, target.name)
            target.name = next(names)
        _save(write, target)
        if monster and not target.hit_points:
            raise Refused("Give its hit points, or dice to roll them from.", field="hit_points")
    return write.record(TargetsChanged(visibly=target.shown))


@gm_change
def edit_target(write: Write, *, target_id: int, edits: Edits) -> Event:
    target = _target(write, target_id)
    was_seen = target.public_face
    _edit(target, edits)
    _save(write, target)
    return write.record(TargetsChanged(visibly=target.public_face != was_seen))


@gm_change
def show_target(write: Write, *, target_id: int, shown: bool, with_its_kind: bool = False) -> Event:
    target = _target(write, target_id)
    kin = [each.pk for each in write.campaign.targets.all() if with_its_kind and each.kind == target.kind]
    changed = write.campaign.targets.filter(pk__in=[target_id, *kin], shown=not shown).update(shown=shown)
    return write.record(TargetsChanged(visibly=bool(changed)))


@gm_change
def remove_target(write: Write, *, target_id: int) -> Event:
    return _remove(write, write.campaign.targets.filter(pk=target_id))


@gm_change
def clear_the_fallen(write: Write) -> Event:
    return _remove(write, write.campaign.targets.filter(damage__gte=F("hit_points")))


def _remove(write: Write, targets: QuerySet[Target]) -> Event:
    visibly = targets.filter(shown=True).exists()
    Aim.objects.filter(target__in=targets).delete()
    targets.update(removed=True, in_force=False)
    return write.record(TargetsChanged(visibly=visibly))


@gm_change
def shift_target(write: Write, *, target_id: int, by: int) -> Event:
    target = _target(write, target_id)
    if by > 0 and not target.damage:
        raise Refused(f"{target} is unhurt already.")
    return wound_target(write, target, -by)


def add_damage(target: Target, damage: int) -> None:
    """One that was cleared away as fallen comes back, if this puts it on its feet again."""
    if target.removed and not target.is_down:
        return  # It left on its feet. If a late blow could fell it, voiding that would bring it back.
    target.damage = min(max(0, target.damage + damage), MOST_DAMAGE)
    if target.removed and not target.is_down:
        _require_room(target.campaign)
        if target.campaign.targets.filter(key=target.key).exists():
            target.name = next(_free_names(target.campaign, target.kind))
        target.removed, target.key = False, same_name(target.name)
    target.save()


def _shift(target: Target, damage: int) -> TargetWounded:
    before, was_seen = target.damage, target.public_face
    add_damage(target, damage)
    visibly = target.public_face != was_seen
    return TargetWounded(
        target_id=target.pk, name=target.name, damage=target.damage - before, visibly=visibly
    )


def wound_target(write: Write, target: Target, damage: int) -> Event:
    return write.record(_shift(target, damage))


def undo_wound_of_target(write: Write, card: UUID) -> Event:
    event, wounded = latest_on_card(write, TargetWounded, card)
    target = write.campaign.targets(manager="with_removed").filter(pk=wounded.target_id).first()
    if wounded.undone or target is None:
        raise AlreadyUndone("That has been undone already." if target else f"{wounded.name} is gone.")
    undone = {"undone": True, "visibly": _shift(target, -wounded.damage).visibly}
    return write.record(wounded.model_copy(update=undone), card=card, session=event.session)


@player_change
def take_aim(write: Write, *, character_id: int, foe: UUID | None = None) -> Event:
    character = controlled(write, character_id)
    shown = write.campaign.targets.filter(shown=True)
    return _set_aim(write, character, existing(shown, "target", public_id=foe) if foe else None)


def keep_aim(write: Write, character: Character, struck_at: Target | None) -> None:
    """Unless the character is fighting someone else, they go on with this foe, or with nobody."""
    aim = aim_of(character.pk)
    foe = struck_at if struck_at and struck_at.shown and struck_at.hit_points else None
    if (aim is None or aim.is_down) and aim != foe:
        _set_aim(write, character, foe)


def _set_aim(write: Write, character: Character, foe: Target | None) -> Event:
    Aim.objects.filter(character=character).delete()
    if foe:
        Aim.objects.create(character=character, target=foe)
    return write.record(SheetTouched(character_id=character.pk))


@precompiled
def _aim(character_id: int) -> QuerySet[Target]:
    return Target.objects.filter(aims__character=character_id, shown=True)


def aim_of(character_id: int) -> Target | None:
    """It may have fallen since."""
    return one(_aim(character_id))


def why_to_pick_a_foe(campaign: Campaign, aim: Target | None) -> str:
    """Blank if a one-tap attack can go ahead. It turns only on what the player can see."""
    if aim:
        return f"{aim} is down. Pick another foe." if aim.is_down else ""
    in_sight = list(campaign.targets.filter(shown=True, damage__lt=F("hit_points")))
    return "Pick a foe." if in_sight and not any(each.in_force for each in in_sight) else ""


@gm_change
def put_in_force(write: Write, *, target_id: int, in_force: bool) -> Event:
    """One at a time: a saved difficulty, say, or the foe that everyone is fighting."""
    target = _target(write, target_id)
    write.campaign.targets.filter(in_force=True).update(in_force=False)
    target.in_force = in_force
    target.save()
    return write.record(TargetsChanged())


def in_counting_order(targets: Iterable[Target]) -> list[Target]:
    """Goblin 2 comes before Goblin 10."""
    return sorted(targets, key=lambda each: (same_name(each.kind), len(each.name), each.key))
