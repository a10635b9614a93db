from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules.actions import AnyAction
from rules.house.cells import Panel
from rules.reference import Chapter, Grid
from rules.ruleset import Ruleset
from rules.sheets import Gear, Sheet
from rules.wasteland import checks, combat, dealings, panels
from rules.wasteland.facts import (
    KINDS,
    RANGES,
    SKILLS,
    SPECIAL,
    Choices,
    GearStats,
    Traits,
    resistance,
    title,
)
from rules.wasteland.tables import WastelandTables, standard_tables
from rules.wasteland.words import RANKS


@dataclass(frozen=True)
class Skill:
    name: str
    attribute: str
    value: int


@dataclass(frozen=True)
class Figures:
    special: dict[str, int]
    skills: list[Skill]
    rank: str
    resistance: int


class Wasteland(Ruleset[WastelandTables]):
    id = "wasteland"
    name = "Wasteland d% skills"
    blurb = "Thirteen skills, called shots, barter and scavenged parts."
    credit = "These are the Fallout 3 tabletop rules of the Papers & Pencils blog (2012)."
    traits = Traits
    choices = Choices
    trainable = tuple(SKILLS)
    gear_stats = GearStats
    gear_kinds = KINDS
    coins = {"caps": "Caps"}
    coin_worth = {"caps": 1}
    main_coin = "caps"
    abilities = {key: title(key) for key in (*SPECIAL, *SKILLS)}
    foe_actions = (combat.FOE_ATTACK,)
    tables_model = WastelandTables

    @classmethod
    def standard_tables(cls) -> Mapping[str, Any]:
        return standard_tables()

    def listed(self) -> Sequence[AnyAction]:
        deeds = (combat.ATTACK, checks.HACK, dealings.HEAL, dealings.REPAIR, dealings.BUY, dealings.SELL)
        return (*deeds, *checks.SKILL_CHECKS)

    def unlisted(self) -> Sequence[AnyAction]:
        return (checks.CHECK,)

    def panels(self) -> Iterator[Panel]:
        yield from panels.panels(self.tables)
        yield from super().panels()

    def specimens(self) -> Iterator[Sheet]:
        yield Sheet(1, Traits.read(dict.fromkeys(SKILLS, 40)).model_dump())

    def at_a_glance(self, sheet: Sheet) -> Iterator[tuple[str, str]]:
        yield "Medic’s rank", self.figures(sheet).rank

    def title(self, sheet: Sheet) -> str:
        return f"Level {sheet.level} wastelander"

    def figures(self, sheet: Sheet) -> Figures:
        rank = self.tables.rank(sheet.traits["medicine"])
        return Figures(
            special={title(key): sheet.traits[key] for key in SPECIAL},
            skills=[
                Skill(title(key), title(attribute), sheet.traits[key]) for key, attribute in SKILLS.items()
            ],
            rank=RANKS.get(rank, title(rank)),
            resistance=resistance(sheet),
        )

    def editable_traits(self, sheet: Sheet, *, by_gm: bool) -> Sequence[str]:
        return [*SPECIAL, *(SKILLS if by_gm else ())]

    def as_target(self, sheet: Sheet) -> Mapping[str, Any]:
        return {"damage_resistance": resistance(sheet), "missing_hp": sheet.missing_hit_points}

    def describe_gear(self, item: Gear) -> str:
        stats = GearStats.read(item.stats)
        ranges = [f"{bonus:+} {band}" for band in RANGES if (bonus := getattr(stats, f"at_{band}"))]
        ammunition = [] if stats.ammunition is None else [f"{stats.ammunition} shots"]
        # Wear comes first: in a narrow list, it is what tells two of a kind apart.
        wear = f"durability {stats.durability}"
        parts = {
            "weapon": [wear, *ammunition, title(stats.weapon_skill), f"{stats.damage} damage", *ranges],
            "armour": [wear, f"resistance {stats.resistance}"],
            "aid": [f"up to {stats.heals} hp"],
        }.get(item.kind, [])
        return ", ".join([*parts, *([f"worth {stats.value:,}"] if stats.value else [])])

    def chapters(self) -> Sequence[Chapter]:
        skills = [(title(key), title(attribute)) for key, attribute in SKILLS.items()]
        return [
            Chapter(
                "Checks and advancement",
                [
                    "Seven attributes run from 1 to 10, and thirteen skills from 0 to 100. A check "
                    "succeeds on a "
                    "d100 at or under the skill and its modifiers. There are no criticals.",
                    "The GM awards XP in whole points, and grants levels and skill points. A skill "
                    "point raises "
                    "one skill by 1.",
                ],
                [
                    "The source gives no formula for attributes, skills or hit points, so they are "
                    "entered on the sheet."
                ],
                [Grid("Skills", ["Skill", "Attribute"], skills)],
            )
        ]

    def grid_for(self, action: AnyAction) -> Grid | None:
        tables = self.tables
        if action is combat.ATTACK:
            aims = [
                (
                    f"At the {key}",
                    f"{aim.to_hit:+}",
                    "Disarms" if key == "weapon" else f"× {float(aim.damage):g}",
                )
                for key, aim in tables.aims.items()
            ]
            return Grid("Aim", ["Aim", "To hit", "Damage"], aims)
        if action.resolve is checks.break_in:
            levels = [(title(key), f"{bonus:+}") for key, bonus in tables.difficulties.items()]
            return Grid("Difficulty", ["Difficulty", "Skill"], levels)
        if action is dealings.HEAL:
            ranks = [(RANKS.get(key, title(key)), most) for key, most in tables.ranks.items()]
            return Grid("Ranks", ["Rank", "Medicine up to"], ranks)
        return None
