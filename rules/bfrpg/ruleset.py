from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

from rules.actions import Action, AnyAction
from rules.bfrpg import encumbrance, panels, stealth, thievery
from rules.bfrpg.facts import HIDDEN, ArmourClass, GearStats, Traits
from rules.bfrpg.tables import ABILITY_NAMES, BFRPGTables, Race, standard_tables
from rules.classic import attack, reference
from rules.classic.facts import ClassicChoices
from rules.classic.figures import Figures, Knacks
from rules.classic.ruleset import ClassicRuleset, require_minimums
from rules.classic.saves import EACH_SAVE, save_against
from rules.classic.tables import SAVES
from rules.consequences import SetState
from rules.dice import Dice
from rules.errors import Refused
from rules.facts import Declared
from rules.house.cells import Cell, Panel
from rules.measures import ABILITIES, ASCENDING_FROM_11
from rules.reference import Chapter, Grid
from rules.results import Result
from rules.sheets import Load, Sheet, State
from rules.tables import Tables


class AttackFacts(attack.AttackFacts):
    armour_class: ArmourClass = 11


def revealing_attack(facts: AttackFacts, tables: BFRPGTables, dice: Dice) -> Result:
    return replace(attack.ordinary_attack(facts, tables, dice), consequences=(SetState(HIDDEN, on=False),))


def _race(name: str, tables: BFRPGTables) -> Race:
    if name not in tables.races:
        raise Refused(f"Unknown race {name!r}. Choose from: {', '.join(tables.races)}.", field="race")
    return tables.races[name]


class BFRPG(ClassicRuleset[BFRPGTables]):
    id = "bfrpg"
    name = "Basic Fantasy with unhurried thieves"
    blurb = "Given a turn, a thief succeeds. In a hurry, they roll."
    credit = "The thief’s rules are house rules from emptyz.com, on Chris Gonnerman’s Basic Fantasy RPG."
    attack = Action(
        "attack",
        AttackFacts,
        revealing_attack,
        attack.words_with(
            "Your level gives an attack bonus. Some races have a keen eye, which adds to a shot or a throw."
        ),
    )
    save_ways = (
        save_against("Death ray", against="death"),
        save_against("Poison", against="death", effect="poison"),
        *EACH_SAVE[1:],
    )
    party_rolls = {"notice_sounds": "Listen", "notice_traps": "Spot traps"}
    traits = Traits
    choices: ClassVar[type[Declared]] = ClassicChoices
    gear_stats = GearStats
    measures = ASCENDING_FROM_11
    tables_model: ClassVar[type[Tables]] = BFRPGTables

    @classmethod
    def standard_tables(cls) -> Mapping[str, Any]:
        return standard_tables()

    def listed(self) -> Sequence[AnyAction]:
        return (
            thievery.OPEN_LOCKS,
            thievery.DISABLE_TRAP,
            thievery.RESET_TRAP,
            stealth.MOVE_SILENTLY,
            stealth.LISTEN,
            stealth.CLIMB,
            stealth.HIDE,
            thievery.FIND_TRAPS,
            thievery.PICK_POCKETS,
            replace(stealth.SNEAK_ATTACK, from_sheet=partial(attack.weapon_to_hand, self.tables)),
            stealth.KEEP_STILL,
            thievery.NOTICE_TRAPS,
            stealth.NOTICE_SOUNDS,
        )

    def panels(self) -> Iterator[Panel]:
        yield panels.thieves(self.tables)
        yield from super().panels()
        yield from panels.others(self.tables)

    def own_settings(self) -> dict[str, Cell]:
        return panels.SETTINGS

    def specimens(self) -> Iterator[Sheet]:
        for sheet in super().specimens():
            yield from (replace(sheet, traits={**sheet.traits, "race": race}) for race in self.tables.races)

    def knacks(self, sheet: Sheet) -> Knacks:
        race = self._race_of(sheet)
        return Knacks(race.missile_bonus, race.initiative_bonus, race.save_bonuses)

    def load(self, sheet: Sheet) -> Load:
        return encumbrance.load(sheet, self._race_of(sheet), self.tables)

    def states(self) -> dict[str, State]:
        return {HIDDEN: State("Hidden", f"+{self.tables.hidden_armour_bonus} armour class", "Step out")}

    def title(self, sheet: Sheet) -> str:
        like = ", thief-like" if sheet.traits["thief_like"] else ""
        return f"Level {sheet.level} {sheet.traits['race']} {sheet.traits['class']}{like}"

    def figures(self, sheet: Sheet) -> Figures:
        plain, race = super().figures(sheet), self._race_of(sheet)
        bonuses = [
            f"{label.split(',')[0].lower()} {race.save_bonuses[key]:+}" for key, label in SAVES.items()
        ]
        return replace(
            plain,
            armour_class=plain.armour_class + self.tables.hidden_armour_bonus * sheet.marks.get(HIDDEN, 0),
            hit_die=min(plain.hit_die, race.largest_hit_die),
            remarks=(f"saves include {', '.join(bonuses)}",) if any(race.save_bonuses.values()) else (),
        )

    def check_new(self, sheet: Sheet) -> Sheet:
        name, race = sheet.traits["race"], self._race_of(sheet)
        require_minimums(sheet, race.minimums, f"The {name} race", "race")
        for key, most in race.maximums.items():
            if sheet.traits[key] > most:
                raise Refused(
                    f"The {name} race has {ABILITIES[key]} {most} at most. Lower it to play one.",
                    field="race",
                )
        if sheet.traits["class"] not in (classes := self._classes_of(race)):
            raise Refused(
                f"The {name} race may take only these classes: {', '.join(classes)}.", field="class"
            )
        return super().check_new(sheet)

    def check_played(self, sheet: Sheet) -> Sheet:
        self._race_of(sheet)
        return super().check_played(sheet)

    def _classes_of(self, race: Race) -> list[str]:
        return [name for name in self.class_names if self.tables.kin_of(name) in race.classes]

    def editable_traits(self, sheet: Sheet, *, by_gm: bool) -> Sequence[str]:
        return [*ABILITIES, *(["thief_like"] if by_gm else [])]

    def kit(self, sheet: Sheet) -> Sequence[str]:
        tools = ["thieves_tools"] if sheet.traits["thief_like"] else []
        return list(dict.fromkeys([*tools, *super().kit(sheet)]))

    def xp_bonus_percent(self, sheet: Sheet) -> int:
        return self._race_of(sheet).xp_bonus_percent

    def by_level(self, sheet: Sheet) -> Iterator[tuple[str, str]]:
        yield from super().by_level(sheet)
        if self.has_thief_skills(sheet) or sheet.traits["thief_like"]:
            yield from (
                (name, f"{self.tables.thief[sheet.level][key]}%") for key, name in ABILITY_NAMES.items()
            )

    def chapters(self) -> Sequence[Chapter]:
        abilities = [
            [level, *(row[key] for key in ABILITY_NAMES)] for level, row in self.tables.thief.items()
        ]
        return [
            Chapter(
                "Two paces",
                [
                    "A careful thief spends a turn and succeeds, with no roll. A hurried one spends "
                    "a round, and needs the table’s number or less on a d100. A modifier moves that number.",
                    f"A botch is a roll of more than {self.tables.botch_times} times that number.",
                    "Someone who is only thief-like, such as a scout, rolls at either pace.",
                ],
                ["A thief-like character keeps their own class, and uses the thief’s table at their level."],
                [Grid("Thief abilities, percent", ["Level", *ABILITY_NAMES.values()], abilities)],
            ),
            Chapter(
                "Races",
                ["A sheet’s saves already include the race’s bonuses."],
                grids=[self._races(), self._knacks()],
            ),
            *reference.chapters(
                self.tables,
                "A race’s bonus, such as a human’s, is added to the share.",
                "Some races are nimble, and add more.",
            ),
            encumbrance.loads_chapter(self.tables),
        ]

    def _races(self) -> Grid:
        rows = [
            [
                name.capitalize(),
                ", ".join(self._classes_of(race)),
                ", ".join(
                    [f"{key.capitalize()} {score}+" for key, score in race.minimums.items()]
                    + [f"{key.capitalize()} {score} at most" for key, score in race.maximums.items()]
                    + [f"hit die d{race.largest_hit_die} at most"]
                    * ("largest_hit_die" in race.model_fields_set)
                )
                or "–",
                *(f"{race.save_bonuses[save]:+}" for save in SAVES),
                f"{race.xp_bonus_percent:+}%",
            ]
            for name, race in self.tables.races.items()
        ]
        return Grid("Races", ["Race", "Classes", "Limits", *map(str.capitalize, SAVES), "XP"], rows)

    def _knacks(self) -> Grid:
        rows = [
            [
                name.capitalize(),
                f"{race.missile_bonus:+}",
                f"{race.initiative_bonus:+}",
                f"{race.hide_in_forest}% / {race.hide_elsewhere}%"
                if race.hide_in_forest or race.hide_elsewhere
                else "–",
            ]
            for name, race in self.tables.races.items()
        ]
        columns = ["Race", "A keen eye (missiles)", "Nimble (initiative)", "Keep Still (forest / elsewhere)"]
        return Grid("What else a race gives", columns, rows)

    def _race_of(self, sheet: Sheet) -> Race:
        return _race(sheet.traits["race"], self.tables)
