"""All that the rest of Tenfoot may ask of a ruleset. The defaults suit one with no such concept."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, ClassVar, Generic

from pydantic import ValidationError

from rules import money
from rules.actions import AnyAction, T, work_out_odds
from rules.dice import Dice
from rules.errors import Refused, explain
from rules.facts import Declared, Source
from rules.house import checks, panels
from rules.house.cells import Panel, Probe
from rules.measures import Measures
from rules.reference import Chapter, Grid
from rules.results import Check
from rules.sheets import (
    Change,
    Counters,
    Gear,
    GearKind,
    HitPoints,
    Load,
    Retinue,
    Score,
    Sheet,
    Spell,
    State,
    Ware,
)
from rules.tables import Tables, overridden

HIGHEST_LEVEL = 100
MOST_ODDS_IN_A_DRAFT = 1500


def _gm_facts(actions: Iterable[AnyAction]) -> dict[str, type[Declared]]:
    return {key: action.facts for action in actions for key in action.facts.keys_from(Source.GM)}


class Ruleset(ABC, Generic[T]):
    """A ruleset together with one campaign's tables."""

    id: ClassVar[str]
    name: ClassVar[str]
    blurb: ClassVar[str]
    credit: ClassVar[str]
    tables_model: ClassVar[type[Tables]]
    choices: ClassVar[type[Declared]]
    """The fields of the tables that a GM can switch."""
    traits: ClassVar[type[Declared]]
    """What is chosen or rolled at creation."""
    trainable: ClassVar[Sequence[str]] = ()
    """The traits that skill points raise."""
    gear_stats: ClassVar[type[Declared]]
    gear_kinds: ClassVar[Mapping[str, GearKind]]
    coins: ClassVar[Mapping[str, str]]
    coin_worth: ClassVar[Mapping[str, int]]
    main_coin: ClassVar[str]
    party_rolls: ClassVar[Mapping[str, str]] = {}
    """Actions that a GM often rolls unseen for everyone, and the words on their buttons."""
    foe_actions: ClassVar[Sequence[AnyAction]] = ()
    """What a target can roll. The GM's facts in them are the target's own."""
    abilities: ClassVar[Mapping[str, str]]
    """The traits that a house check may use, and their names."""
    scores_have_modifiers: ClassVar[bool] = False
    option_probes: ClassVar[Mapping[str, Probe]] = {}
    loyalty_check: ClassVar[AnyAction | None] = None
    measures: ClassVar[Measures | None] = None
    """Rules that have them can take in a character from any old-school game."""

    def __init__(self, tables: T) -> None:
        self.tables = tables
        house_checks = (
            checks.action_for(key, check, self.abilities.get(check.ability, ""), self.ability_bonus)
            for key, check in sorted(tables.checks.items(), key=lambda each: each[1].name.casefold())
        )
        self.key_skills, self.ordinary_rolls = (*self.listed(), *house_checks), self.ordinary()
        self.skills = (
            *(action for action in self.ordinary_rolls if not action.group),
            *self.key_skills,
            *(action for action in self.ordinary_rolls if action.group),
        )
        self._actions = {action.id: action for action in (*self.unlisted(), *self.skills)}
        for action_id in tables.visibility:
            self.action(action_id)

    @classmethod
    def under(cls, house_rules: Mapping[str, Any]) -> "AnyRuleset":
        return _in_play(cls, json.dumps(house_rules, sort_keys=True))

    @classmethod
    def draft(cls, house_rules: Mapping[str, Any]) -> "AnyRuleset":
        """For supposing. However many are made, they push nothing out of the caches that play relies on."""
        rules = _build(cls, json.dumps(house_rules, sort_keys=True))
        rules.tables.keep_own_odds(lru_cache(MOST_ODDS_IN_A_DRAFT)(work_out_odds))
        return rules

    @classmethod
    @abstractmethod
    def standard_tables(cls) -> Mapping[str, Any]:
        """The data files, in the JSON shape that house rules override."""

    @classmethod
    def starting_tables(cls, house_rules: Mapping[str, Any]) -> Mapping[str, Any]:
        """The standard ones, with room made for whatever the house rules add."""
        return cls.standard_tables()

    # House rules

    def panels(self) -> Iterator[Panel]:
        """Everything in the tables that a GM may change."""
        yield panels.options(self, self.option_probes)
        yield panels.who_sees(
            [action for action in self.every_skill() if action.id not in self.tables.checks]
        )
        if self.tables.dungeon:
            yield panels.time_and_rest(self)

    def every_skill(self) -> Sequence[AnyAction]:
        """With any that the campaign's options leave out."""
        return self.skills

    @property
    def class_names(self) -> Sequence[str]:
        return ()

    def ability_bonus(self, score: int) -> int:
        return score

    @abstractmethod
    def specimens(self) -> Iterator[Sheet]:
        """Ordinary characters of each kind, with ordinary kit, for working out odds. The most usual first."""

    def at_a_glance(self, sheet: Sheet) -> Iterator[tuple[str, str]]:
        """The figures on a sheet that house rules can move, other than the odds of its actions."""
        yield from ()

    # Actions

    @abstractmethod
    def listed(self) -> Sequence[AnyAction]:
        """The skills that make these rules what they are, in the order that sheets offer them."""

    def ordinary(self) -> Sequence[AnyAction]:
        """The rest of a sheet's actions: attacks, saves and the like."""
        return ()

    def unlisted(self) -> Sequence[AnyAction]:
        return ()

    def action(self, action_id: str) -> AnyAction:
        if action_id not in self._actions:
            if checks.CHECK_ID.fullmatch(action_id):
                raise Refused("That check is no longer in the house rules.")
            raise Refused(f"The {self.id} ruleset has no action {action_id!r}.")
        return self._actions[action_id]

    @property
    def advance(self) -> AnyAction:
        return self.action("advance")

    def offers(self, action: AnyAction, sheet: Sheet) -> bool:
        """For a limit that the action's own facts cannot tell it."""
        return True

    def as_target(self, sheet: Sheet) -> Mapping[str, Any]:
        """The facts that a character brings when they are an action's subject."""
        return {}

    def roll_initiative(self, dice: Dice, sheet: Sheet | None = None) -> Check:
        """For one character, or without a sheet for a side or a monster."""
        raise Refused("These rules have no initiative.")

    # Monsters and NPCs

    @property
    def stat_block(self) -> Mapping[str, type[Declared]]:
        """The facts that belong to a fight, each with the model that declares it."""
        blows = (action for action in self.skills if action.strikes)
        peaceful = _gm_facts(action for action in self.skills if not action.follows_aim)
        confronted = _gm_facts(action for action in self.skills if action.confronts)
        own = {key: model for key, model in confronted.items() if key not in peaceful}
        return _gm_facts((*blows, *self.foe_actions)) | own

    @cached_property
    def target_facts(self) -> Mapping[str, type[Declared]]:
        """The stat block, and then every other fact of the GM's that a skill asks for."""
        return {**self.stat_block, **_gm_facts(self.skills)}

    def foe_facts(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """What the GM has said of a target, and what follows from it. Refuses what makes no sense."""
        return dict(given)

    def check_typed_foe_fact(self, key: str, value: Any) -> None:
        """Refuses what is likely a slip. Unlike `foe_facts`, it is never asked of a target that is stored."""

    def foe_hit_points(self, given: Mapping[str, Any], dice: Dice) -> int | None:
        return None

    # Sheets

    @abstractmethod
    def title(self, sheet: Sheet) -> str:
        """Such as "Level 3 thief"."""

    @abstractmethod
    def figures(self, sheet: Sheet) -> object:
        """What the ruleset's own templates show."""

    @abstractmethod
    def editable_traits(self, sheet: Sheet, *, by_gm: bool) -> Sequence[str]:
        """The traits that may change after creation."""

    def states(self) -> dict[str, State]:
        return {}

    def load(self, sheet: Sheet) -> Load | None:
        return None

    def retinue(self, sheet: Sheet) -> Retinue | None:
        return None

    def counters(self, sheet: Sheet) -> Counters | None:
        return None

    def roll_scores(self, dice: Dice) -> Sequence[Score]:
        raise Refused("In these rules, scores are chosen and not rolled.")

    def check_new(self, sheet: Sheet) -> Sheet:
        """As `check_played`, and also refuses scores too low or too high to start with."""
        return self.check_played(sheet)

    def check_played(self, sheet: Sheet) -> Sheet:
        """A character without the choices that do not apply. Refuses one that these rules cannot run."""
        return sheet

    def spell_slots(self, sheet: Sheet) -> Mapping[int, int]:
        return {}

    def spell_list(self, sheet: Sheet) -> Sequence[Spell]:
        return ()

    # Levels

    def top_level(self, sheet: Sheet) -> int:
        return HIGHEST_LEVEL

    def hit_points_for_level(self, sheet: Sheet, dice: Dice) -> HitPoints:
        """What reaching the sheet's level adds."""
        raise Refused("These rules do not roll hit points. Type them in.", field="hit_points")

    def improvements(self, before: Sheet, after: Sheet) -> Sequence[Change]:
        return ()

    def xp_for_level(self, sheet: Sheet, level: int) -> int | None:
        """In classic XP. None where there is no such level."""
        return None

    def xp_bonus_percent(self, sheet: Sheet) -> int:
        return 0

    # Gear

    @abstractmethod
    def describe_gear(self, item: Gear) -> str: ...

    def starting_money(self, dice: Dice) -> int:
        return 0

    def wares(self) -> Mapping[str, Ware]:
        return {}

    def ammunition_for(self, gear: Iterable[Gear]) -> set[str]:
        """The tags of whatever these weapons fire."""
        return set()

    def kit(self, sheet: Sheet) -> Sequence[str]:
        """The wares that such a character usually starts with, the most needed first."""
        return ()

    def price_text(self, price: int) -> str:
        coins = money.in_coins(price, self.coin_worth, self.main_coin) or {self.main_coin: 0}
        return " ".join(f"{count:,} {coin}" for coin, count in coins.items())

    # The reference

    @abstractmethod
    def chapters(self) -> Sequence[Chapter]: ...

    def grid_for(self, action: AnyAction) -> Grid | None:
        return None

    def grids_for(self, action: AnyAction) -> Sequence[Grid]:
        if action.id in self.tables.checks:
            return checks.grids_for(self.tables.checks[action.id])
        return [grid] if (grid := self.grid_for(action)) else []


AnyRuleset = Ruleset[Any]


def _build(ruleset: type[AnyRuleset], house_rules: str) -> AnyRuleset:
    ours = json.loads(house_rules)
    data = overridden(ruleset.starting_tables(ours), ours)
    try:
        return ruleset(ruleset.tables_model.model_validate(data))
    except ValidationError as error:
        raise Refused(explain(error)) from error


_in_play = lru_cache(maxsize=128)(_build)
