from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, ClassVar

from pydantic import Field

from rules.actions import Action, AnyAction
from rules.bx import climbing, gear, panels, reading, stealth, thievery
from rules.bx.facts import Adventurer, ArmourClass, Choices, Traits
from rules.bx.reference import hearing_grid, prime_bonus, thief_chapter
from rules.bx.tables import FAVOURABLE, BXTables, standard_tables
from rules.bx.words import DOUBLE_ONES, PERCENTILE_RULES, PERCENTILE_SUMMARIES
from rules.classic import attack, reference
from rules.classic.advancement import ADVANCE, AdvanceFacts
from rules.classic.figures import Figures, Knacks
from rules.classic.ruleset import ClassicRuleset
from rules.classic.stat_blocks import HitDice
from rules.classic.tables import MIRROR
from rules.errors import Refused
from rules.facts import Declared
from rules.house.cells import Cell, Panel, Probe
from rules.measures import ABILITIES, DESCENDING
from rules.reference import Chapter, Grid
from rules.sheets import Gear, Load, Sheet
from rules.tables import Tables

SKILLS: tuple[AnyAction, ...] = (
    thievery.OPEN_LOCKS,
    thievery.FIND_TRAPS,
    thievery.REMOVE_TRAPS,
    thievery.PICK_POCKETS,
    stealth.MOVE_SILENTLY,
    stealth.HIDE_IN_SHADOWS,
    climbing.CLIMB,
    stealth.HEAR_NOISE,
    stealth.BACKSTAB,
    reading.READ_LANGUAGES,
    reading.READ_MAGIC,
)
READ_UNDER_TABLES: Mapping[str, Callable[..., Mapping[str, Any]]] = {
    "find_traps": thievery.what_can_be_found,
    "backstab": attack.weapon_to_hand,
}
"""For skills that need the campaign's tables to read their facts from a sheet."""


class BXAdvanceFacts(AdvanceFacts, Adventurer):
    pass


class AttackFacts(attack.AttackFacts):
    armour_class: ArmourClass = 9


class AscendingArmour(Declared):
    aac: Annotated[int | None, Field(ge=0, le=39, title="Or ascending")] = None


class BX(ClassicRuleset[BXTables]):
    id = "bx"
    name = "B/X with 2d6 thieves and roll to advance"
    blurb = "Seven classes, thieves who can succeed, and a roll for your level each night."
    credit = (
        "The thief and advancement rules are from The Jovial Priest blog (2011), which quotes Robert Fisher. "
        "The other numbers are B/X as the Old-School Essentials SRD gives them."
    )
    attack = Action(
        "attack",
        AttackFacts,
        attack.ordinary_attack,
        attack.words_with("A halfling has a keen eye: {halfling_missile_bonus:+} to a shot or a throw."),
    )
    party_rolls = {"hear_noise": "Listen", "find_traps": "Spot traps"}
    option_probes = {
        **ClassicRuleset.option_probes,
        "percentile_thief": Probe("Open Locks, not favoured", "open_locks").by_level(14),
        "find_traps_on": Probe(
            "Find Traps, with Dexterity 16 and Intelligence 9", "find_traps", {"dex": 16, "int": 9}
        ).by_level(14),
    }
    traits = Traits
    choices: ClassVar[type[Declared]] = Choices
    gear_stats = gear.GearStats
    measures = DESCENDING
    tables_model: ClassVar[type[Tables]] = BXTables

    @classmethod
    def standard_tables(cls) -> Mapping[str, Any]:
        return standard_tables()

    def listed(self) -> Sequence[AnyAction]:
        summaries = PERCENTILE_SUMMARIES if self.tables.percentile_thief else {}
        skills = [
            replace(skill, from_sheet=partial(reader, self.tables))
            if (reader := READ_UNDER_TABLES.get(skill.id))
            else skill
            for skill in SKILLS
        ]
        return [
            replace(
                skill,
                words=replace(
                    skill.words,
                    summary=summaries[skill.id],
                    rules=PERCENTILE_RULES.get(skill.id, ()),
                    rulings=(),
                    never=DOUBLE_ONES,
                ),
            )
            if skill.id in summaries
            else skill
            for skill in skills
        ]

    def unlisted(self) -> Sequence[AnyAction]:
        return (replace(ADVANCE, facts=BXAdvanceFacts),)

    def panels(self) -> Iterator[Panel]:
        yield from panels.thieves(self.tables)
        yield from super().panels()
        yield panels.prime_requisites(self.tables)

    @property
    def thieving_classes(self) -> list[str]:
        return [name for name, row in self.tables.classes.items() if row.thief_skills]

    def own_settings(self) -> dict[str, Cell]:
        return panels.adventuring(self.tables)

    def class_settings(self, name: str) -> dict[str, Cell]:
        return panels.of_a_class(name)

    def knacks(self, sheet: Sheet) -> Knacks:
        return (
            Knacks(self.tables.halfling_missile_bonus, self.tables.halfling_initiative_bonus)
            if self.tables.kin_of(sheet.traits["class"]) == "halfling"
            else Knacks()
        )

    def load(self, sheet: Sheet) -> Load:
        return gear.load(sheet, self.tables)

    @property
    def stat_block(self) -> Mapping[str, type[Declared]]:
        usual = super().stat_block
        return {"armour_class": usual["armour_class"], "aac": AscendingArmour, **usual}

    def foe_facts(self, given: Mapping[str, Any]) -> dict[str, Any]:
        facts = super().foe_facts(given)
        if facts.get("aac") is not None:
            descending = MIRROR - facts["aac"]
            if facts.setdefault("armour_class", descending) != descending:
                raise Refused(f"That is armour class {descending}, descending. Give only one.", field="aac")
        return facts

    def undead_column(self, hit_dice: HitDice) -> int:
        """The table gives 2 Hit Dice a second column, for those with a special power."""
        return hit_dice.count + (hit_dice.count > 2 or (hit_dice.count == 2 and hit_dice.special))

    def title(self, sheet: Sheet) -> str:
        return f"Level {sheet.level} {sheet.traits['class']}"

    def figures(self, sheet: Sheet) -> Figures:
        plain, favoured = super().figures(sheet), FAVOURABLE.get(sheet.traits["favoured"])
        counts = favoured and self.has_thief_skills(sheet) and not self.tables.percentile_thief
        favours = [f"favours {favoured}"] if counts else []
        return replace(
            plain,
            against_magic=self.tables.ability_modifiers[sheet.traits["wis"]],
            remarks=(sheet.traits["alignment"], *favours),
        )

    def check_played(self, sheet: Sheet) -> Sheet:
        sheet = super().check_played(sheet)
        if not self.has_thief_skills(sheet):
            return replace(sheet, traits={**sheet.traits, "favoured": None})
        if sheet.traits["favoured"] not in self.tables.favourable:
            raise Refused("A thief favours one skill. Choose it.", field="favoured")
        return sheet

    def editable_traits(self, sheet: Sheet, *, by_gm: bool) -> Sequence[str]:
        favoured = ["favoured"] if by_gm and self.has_thief_skills(sheet) else []
        return [*ABILITIES, "alignment", *favoured]

    def xp_bonus_percent(self, sheet: Sheet) -> int:
        name = sheet.traits["class"]
        first, *second = (sheet.traits[key] for key in self.tables.classes[name].prime_requisites)
        if not second:
            bonuses = self.tables.prime_bonuses
            return bonuses[max((score for score in bonuses if score <= first), default=min(bonuses))]
        rule = self.tables.two_primes
        high: int = (first >= rule.both_from) + (second[0] >= rule.both_from)
        if self.tables.kin_of(name) == "halfling":
            return (0, rule.percent, rule.best_percent)[high]
        return 0 if high < 2 else rule.best_percent if first >= rule.first_from else rule.percent

    def by_level(self, sheet: Sheet) -> Iterator[tuple[str, str]]:
        yield from super().by_level(sheet)
        if not self.has_thief_skills(sheet):
            return
        row, tables = self.tables.thief_at(sheet.level), self.tables
        if tables.percentile_thief:
            chance = tables.percentile_at(sheet.level).chance
            yield from (
                (name, f"{chance(skill)}%") for skill, name in (FAVOURABLE | {"climb": "Climb"}).items()
            )
        else:
            yield FAVOURABLE.get(sheet.traits["favoured"], "A favoured skill"), f"{row.favoured}+"
            yield "Other thief skills", f"{row.other}+"
            yield "Climb", f"{row.climb}+"
        ears = tables.percentile_at(sheet.level) if tables.percentile_thief else row
        yield "Hear Noise", f"{ears.hear_noise_in_6} in 6"
        for name, skill in ("Read Languages", tables.read_languages), ("Read Magic", tables.read_magic):
            if sheet.level >= skill.from_level:
                yield name, f"{skill.target}+"

    def comes_with(self, ware: str) -> Sequence[Gear]:
        return gear.picks(self.tables) if ware == "thieves_tools" else ()

    def grid_for(self, action: AnyAction) -> Grid | None:
        return hearing_grid(self.tables) if action is stealth.HEAR_NOISE else super().grid_for(action)

    def chapters(self) -> Sequence[Chapter]:
        nimble = f"A halfling is nimble, and adds {self.tables.halfling_initiative_bonus:+} more."
        return [
            thief_chapter(self.tables),
            *reference.chapters(self.tables, prime_bonus(self.tables), nimble),
            gear.loads_chapter(self.tables),
        ]
