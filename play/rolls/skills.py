"""What a character can try, and the odds as their player knows them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from campaigns.models import Member
from campaigns.writes import Forbidden
from characters.models import Character
from play.models import Bar, RollRequest
from rules.actions import AnyAction, Way
from rules.errors import Refused, Untrained
from rules.results import Check, Result
from rules.ruleset import AnyRuleset
from rules.sheets import Gear, Sheet
from rules.tables import Visibility

MOST_WEAPON_BUTTONS = 4
WHO_SEES = {
    Visibility.OPEN: "Everyone sees the dice and the outcome.",
    Visibility.VEILED: "The player sees their dice. The GM gives the outcome.",
    Visibility.BLIND: "The table sees the attempt. Only the GM sees the dice.",
    Visibility.UNSEEN: "Only the GM knows that it was rolled.",
}
WHO_SEES_BRIEFLY = {
    Visibility.VEILED: "GM gives outcome",
    Visibility.BLIND: "Only GM sees",
    Visibility.UNSEEN: "Unseen",
}


@dataclass(frozen=True)
class Prospect:
    action: AnyAction
    visibility: Visibility
    chance: Fraction = Fraction()
    example: Result | None = None
    fullest: Result | None = None
    obstacle: str = ""
    trained: bool = True
    to_compare: Fraction = Fraction()
    """The chance by a measure that is the same for every character. See `Words.compared_as`."""

    @property
    def check(self) -> Check | None:
        return self.example.own_check if self.example else None

    @property
    def damage(self) -> Check | None:
        return (
            self.fullest.checks[-1] if self.fullest and self.action.for_each and self.fullest.blow else None
        )

    @property
    def turns(self) -> int:
        time = self.example.time if self.example else None
        return time.count if time and time.unit == "turn" else 0

    @property
    def is_certain(self) -> bool:
        return (self.check is None or self.check.target is None) and self.chance == 1

    @property
    def has_secret_target(self) -> bool:
        return self.check is not None and self.check.secret_target

    @property
    def has_odds(self) -> bool:
        """Not so where the dice only measure something, as they do a fall."""
        return not (self.obstacle or self.is_certain or (self.check and self.check.target is None))

    @property
    def who_sees(self) -> str:
        return WHO_SEES[self.visibility]

    @property
    def who_sees_briefly(self) -> str:
        return WHO_SEES_BRIEFLY.get(self.visibility, "")


@dataclass(frozen=True)
class Skill:
    """One tile on a sheet."""

    usual: Prospect
    ways: list[tuple[Way, Prospect]]
    item: Gear | None = None
    supposition: str = ""
    """What the odds rest on, where the foe may prove it wrong."""

    @property
    def action(self) -> AnyAction:
        return self.usual.action

    @property
    def group(self) -> str:
        return "Unseen, for the GM" if self.is_unseen else self.action.group

    @property
    def is_unseen(self) -> bool:
        return self.usual.visibility == Visibility.UNSEEN

    @property
    def asks_first(self) -> bool:
        return self.action.asks_first or self.action.dice_free

    def answering(self, requests: Sequence[RollRequest]) -> "Skill":
        """A button that would answer a request says who will see it on the GM's terms."""
        title_of = self.action.title_by_default
        asked = {
            title_of(each.circumstances["facts"]): Visibility(each.ruling["visibility"])
            for each in reversed(requests)
            if each.action == self.action.id
        }
        if not asked:
            return self

        def on_terms(usual: Prospect, facts: Mapping[str, Any]) -> Prospect:
            return replace(usual, visibility=asked.get(title_of(facts), usual.visibility))

        if self.ways:
            return replace(self, ways=[(way, on_terms(each, way.facts)) for way, each in self.ways])
        return replace(self, usual=on_terms(self.usual, {}))


def prospect(
    action: AnyAction, rules: AnyRuleset, facts: Mapping[str, Any], visibility: Visibility | None = None
) -> Prospect:
    visibility = visibility or action.visibility(rules.tables)
    try:
        odds = action.odds(action.facts.read(facts), rules.tables)
    except Refused as refusal:
        return hopeless(action, visibility, refusal)
    # Someone who throws no dice of their own, like a fighter creeping past a guard, still has a chance.
    chance = odds.success if odds.example.own_check else action.chance_of_going_well(odds)
    to_compare = action.chance_of_going_well(odds) if action.words.compared_as else chance
    return Prospect(action, visibility, chance, odds.example, odds.fullest, to_compare=to_compare)


def hopeless(action: AnyAction, visibility: Visibility, refusal: Refused) -> Prospect:
    return Prospect(action, visibility, obstacle=str(refusal), trained=not isinstance(refusal, Untrained))


def _prospect_for(
    action: AnyAction, rules: AnyRuleset, sheet: Sheet, chosen: Mapping[str, Any], bars: Sequence[Bar] = ()
) -> Prospect:
    try:
        facts = action.facts_for(sheet, chosen)
        if any(bar.action == action.id and not bar.subject and bar.stops(facts) for bar in bars):
            raise Refused("Not the same one again.")
        return prospect(action, rules, facts)
    except Refused as refusal:
        return hopeless(action, action.visibility(rules.tables), refusal)


def skills_of(character: Character, actions: Iterable[AnyAction], bars: Sequence[Bar] = ()) -> list[Skill]:
    return skills_on(character.campaign.rules, character.as_sheet(character.items.all()), actions, bars)


def skills_on(
    rules: AnyRuleset, sheet: Sheet, actions: Iterable[AnyAction], bars: Sequence[Bar] = ()
) -> list[Skill]:
    """Those of these actions that the character can try, with the GM's unseen ones last."""
    skills = []
    for action in (each for each in actions if rules.offers(each, sheet)):
        for item in _items_for(action, sheet):
            chosen = {action.for_each: item.id} if item else {}
            if (usual := _prospect_for(action, rules, sheet, chosen, bars)).trained:
                ways = [(way, _prospect_for(action, rules, sheet, way.facts, bars)) for way in action.ways]
                in_doubt = action.follows_aim and (usual.is_certain or usual.has_secret_target)
                skills.append(Skill(usual, ways, item, action.supposition(rules.tables) if in_doubt else ""))
    return sorted(skills, key=lambda skill: skill.is_unseen)


def _items_for(action: AnyAction, sheet: Sheet) -> Sequence[Gear | None]:
    carried = action.facts.carried(action.for_each) if action.for_each else None
    items = sheet.carried(*carried.kinds) if carried else []
    return sorted(items, key=lambda item: not item.equipped)[:MOST_WEAPON_BUTTONS] or [None]


def offered_to(member: Member) -> list[AnyAction]:
    rules = member.campaign.rules
    return [
        each for each in rules.skills if member.is_gm or each.visibility(rules.tables) != Visibility.UNSEEN
    ]


def skill_of(character: Character, action_id: str, member: Member) -> AnyAction:
    rules = character.campaign.rules
    action = rules.action(action_id)
    if action not in rules.skills or not rules.offers(action, character.as_sheet()):
        raise Refused(f"{action.words.name} cannot be rolled from this sheet.")
    if action.visibility(rules.tables) == Visibility.UNSEEN and not member.is_gm:
        raise Forbidden("Only a GM makes that roll.")
    return action
