"""Characters, and what they can roll, as the sheet shows them to one seat."""

from collections.abc import Iterator, Mapping
from typing import Any

from campaigns.models import Member
from characters.models import Character
from exchange.api import replies
from exchange.api.facts import facts_from
from play.rolls.bars import bars_on
from play.rolls.forms import RollForm
from play.rolls.skills import Prospect, Skill, offered_to, skills_of
from rules.facts import Source


def seat_of(member: Member) -> replies.Seat:
    return replies.Seat.model_validate(member, from_attributes=True)


def summary_of(character: Character) -> replies.Character:
    copied = ("id", "name", "title", "status", "is_retainer", "level", "hit_points", "max_hit_points")
    return replies.Character(
        **{name: getattr(character, name) for name in copied},
        player=seat_of(character.player) if character.player else None,
        xp=character.xp_points if character.counts_points else character.xp_quarters / 4,
    )


def sheet_of(character: Character, viewer: Member, *, writes: bool) -> replies.Sheet:
    mine = character.answers_to(viewer)
    tiles: dict[str, list[Skill]] = {}
    for skill in skills_of(character, offered_to(viewer), bars_on(character)):
        tiles.setdefault(skill.action.id, []).append(skill)
    return replies.Sheet(
        **dict(summary_of(character)),
        notes=character.notes if mine else None,
        can_roll=writes and mine and character.is_active,
        actions=[_action(skills, character, viewer) for skills in tiles.values()],
    )


def _action(skills: list[Skill], character: Character, viewer: Member) -> replies.Action:
    action = skills[0].action
    form = RollForm(None, viewer, character, action)
    return replies.Action(
        id=action.id,
        name=action.words.name,
        summary=action.words.summary,
        visibility=skills[0].usual.visibility.value,
        subject="required" if action.needs_subject else "optional" if "subject" in form.fields else "none",
        rolls_dice=not action.dice_free,
        facts=list(facts_from(Source.PLAYER, form).values()),
        gm_facts=list(facts_from(Source.GM, form).values()),
        variants=[variant for skill in skills for variant in _variants(skill)],
    )


def _variants(skill: Skill) -> Iterator[replies.Variant]:
    if skill.ways:
        yield from (_variant(way.label, way.facts, prospect) for way, prospect in skill.ways)
    elif skill.item:
        yield _variant(skill.item.name, {skill.action.for_each: skill.item.id}, skill.usual)
    else:
        yield _variant(skill.action.words.name, {}, skill.usual)


def _variant(label: str, facts: Mapping[str, Any], prospect: Prospect) -> replies.Variant:
    return replies.Variant(
        label=label,
        facts=dict(facts),
        chance=float(prospect.chance) if prospect.has_odds or prospect.is_certain else None,
        obstacle=prospect.obstacle or None,
    )
