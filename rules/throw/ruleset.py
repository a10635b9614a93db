"""Lays graded throws over a classic ruleset, which needs to know nothing of them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any, ClassVar

from pydantic import Field

from rules.actions import AnyAction
from rules.bfrpg.facts import HIDDEN
from rules.bfrpg.ruleset import BFRPG
from rules.bfrpg.tables import BFRPGTables
from rules.bx.facts import Choices as BXChoices
from rules.bx.ruleset import BX
from rules.bx.tables import FAVOURABLE, BXTables
from rules.classic.facts import ClassicChoices
from rules.classic.ruleset import ClassicRuleset
from rules.facts import Declared
from rules.house.cells import Panel
from rules.reference import Chapter, Grid
from rules.sheets import Counter, Counters, Sheet, State
from rules.throw import panels
from rules.throw.attacks import ATTACKS, REVEALED
from rules.throw.street import STREET_ENCOUNTER
from rules.throw.tables import ThrowTables, standard_throws
from rules.throw.thefts import SUBSTITUTE, THEFTS
from rules.throw.throwing import ladder_of, plus_key, skill_key

ACTIVITIES: tuple[AnyAction, ...] = (*ATTACKS, *THEFTS)
CHARACTERISTICS = {
    "snipe": "manual dexterity, sight",
    "pickpocket": "dexterity, touch",
    "filch": "dexterity, touch",
}
REPLACED = ("pick_pockets", "backstab")
CREDIT = "Graded throws are from “Cloak & Dagger”, the Anarea thief system."


class Module(Declared):
    graded_throws: Annotated[
        bool,
        Field(
            title="Graded throws for thieves",
            description="Seven more activities, each with degrees of failure.",
        ),
    ]


class GradedThrows(ClassicRuleset[Any]):
    @classmethod
    def standard_tables(cls) -> Mapping[str, Any]:
        return {**super().standard_tables(), "throws": standard_throws()}

    def listed(self) -> Sequence[AnyAction]:
        ours = (*ACTIVITIES, STREET_ENCOUNTER) if self.tables.graded_throws else ()
        return (*super().listed(), *ours)  # type: ignore[safe-super]

    def unlisted(self) -> Sequence[AnyAction]:
        # With the module off, the GM can still rule on a throw that was made while it was on.
        return (*super().unlisted(), SUBSTITUTE, *ACTIVITIES, STREET_ENCOUNTER)

    def every_skill(self) -> Sequence[AnyAction]:
        return list(dict.fromkeys((*self.skills, *ACTIVITIES, STREET_ENCOUNTER)))

    def panels(self) -> Iterator[Panel]:
        yield from panels.panels(self.tables, ACTIVITIES)
        yield from super().panels()

    def throws(self, sheet: Sheet) -> bool:
        return bool(self.tables.graded_throws and self.has_thief_skills(sheet))

    def offers(self, action: AnyAction, sheet: Sheet) -> bool:
        return self.throws(sheet) if action in ACTIVITIES else super().offers(action, sheet)

    def states(self) -> dict[str, State]:
        revealed = State("Revealed", "no more attacks from hiding", "Hidden again")
        return super().states() | ({REVEALED: revealed} if self.tables.graded_throws else {})

    def counters(self, sheet: Sheet) -> Counters | None:
        if not self.throws(sheet):
            return None
        rows = [
            Counter(
                action.words.name,
                CHARACTERISTICS.get(action.id, "dexterity"),
                (skill_key(action.id), plus_key(action.id)),
            )
            for action in ACTIVITIES
        ]
        advice = "Agree each modifier with your GM: it comes off the d100. Each success tallies a plus."
        return Counters("Graded throws", ("Modifier", "Pluses"), rows, advice)

    def chapters(self) -> Sequence[Chapter]:
        hosts = super().chapters()  # type: ignore[safe-super]
        if not self.tables.graded_throws:
            return hosts
        chapter = Chapter(
            "Graded throws",
            [
                "A throw is read on a ladder, and low is good. Each success tallies an Experience "
                "Plus for that "
                "activity; the GM decides what pluses buy.",
                CREDIT,
            ],
            [
                "The throw is a d100, less the thief’s modifier for that skill, plus "
                f"{self.tables.throws.per_difficulty} for each "
                "level of difficulty. It may go below 0 or above 100.",
                "The source’s formula for a thief’s modifier, and its lists of difficulties, were "
                "not to be had. "
                "So the sheet holds a modifier for each activity, and the GM sets each difficulty.",
            ],
        )
        substitute = Chapter(SUBSTITUTE.words.name, [SUBSTITUTE.words.summary], roll=SUBSTITUTE.words)
        return [chapter, substitute, *hosts]

    def grid_for(self, action: AnyAction) -> Grid | None:
        if action not in ACTIVITIES:
            return super().grid_for(action)
        rungs = action.words.rungs(ladder_of(action.id, self.tables))
        rows: list[list[object]] = [[rung.span, rung.headline] for rung in rungs]
        if lost := self.tables.throws.dodge_lost.get(action.id):
            first = "All" if any(lost) else 0
            return Grid(
                "The ladder",
                ["Throw", "Result", "Dodge lost"],
                [[*row, n] for row, n in zip(rows, (first, *lost), strict=True)],
            )
        return Grid("The ladder", ["Throw", "Result"], rows)


class BXAndThrowTables(ThrowTables, BXTables):
    pass


class BXAndThrowChoices(Module, BXChoices):
    pass


class BXWithThrows(GradedThrows, BX):
    tables_model = BXAndThrowTables
    choices: ClassVar[type[Declared]] = BXAndThrowChoices


class BFRPGAndThrowTables(ThrowTables, BFRPGTables):
    pass


class BFRPGAndThrowChoices(Module, ClassicChoices):
    pass


class BFRPGWithThrows(GradedThrows, BFRPG):
    tables_model = BFRPGAndThrowTables
    choices = BFRPGAndThrowChoices

    def states(self) -> dict[str, State]:
        states = super().states()
        if not self.tables.graded_throws:
            return states
        return states | {
            HIDDEN: replace(states[HIDDEN], ends=(REVEALED,)),
            REVEALED: replace(states[REVEALED], ends=(HIDDEN,)),
        }


class Throw(BXWithThrows):
    """B/X characters, all of whom throw. The throws replace the thief's Pick Pockets and Backstab."""

    id = "throw"
    name = "Graded-throw thievery"
    blurb = "A city of thieves, where it matters how badly you fail."
    credit = f"{CREDIT} {BX.credit}"
    choices = BXChoices

    @classmethod
    def standard_tables(cls) -> Mapping[str, Any]:
        favourable = [skill for skill in FAVOURABLE if skill not in REPLACED]
        return {**super().standard_tables(), "graded_throws": True, "favourable": favourable}

    def listed(self) -> Sequence[AnyAction]:
        kept = [action for action in super().listed() if action.id not in REPLACED]
        return sorted(kept, key=lambda action: action not in ACTIVITIES)

    def throws(self, sheet: Sheet) -> bool:
        return True
