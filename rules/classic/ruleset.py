from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, TypeVar

from rules.actions import Action, AnyAction, Way
from rules.classic import feats, gear, monsters, panels, saves, undead
from rules.classic.advancement import ADVANCE
from rules.classic.attack import weapon_chosen
from rules.classic.facts import THIEF
from rules.classic.figures import Figures, Knacks, figures
from rules.classic.stat_blocks import HitDice, read_attacks
from rules.classic.tables import CharacterClass, ClassicTables, Equipment
from rules.dice import Dice, roll_many, total_of
from rules.errors import Refused
from rules.house.cells import Cell, Panel, Probe
from rules.measures import ABILITIES
from rules.reference import Grid
from rules.results import Check, Modifier, nonzero
from rules.ruleset import Ruleset
from rules.sheets import Change, Gear, HitPoints, Retinue, Score, Sheet, Spell, Ware
from rules.tables import row_from

C = TypeVar("C", bound=ClassicTables)


class ClassicRuleset(Ruleset[C]):
    attack: ClassVar[AnyAction]
    """The ordinary attack, in this ruleset's terms."""
    save_ways: ClassVar[tuple[Way, ...]] = saves.EACH_SAVE
    foe_actions = (monsters.ATTACK, monsters.SAVE, monsters.MORALE)
    loyalty_check = monsters.MORALE
    gear_kinds = gear.KINDS
    coins = gear.COINS
    coin_worth = gear.WORTH
    main_coin = "gp"
    abilities = ABILITIES
    scores_have_modifiers = True
    option_probes: ClassVar[Mapping[str, Probe]] = {"double_one_stays": panels.advancing(THIEF)}

    def __init__(self, tables: C) -> None:
        super().__init__(tables)
        self._wares = {key: self._ware(key, row) for key, row in tables.equipment.items()}

    @classmethod
    def starting_tables(cls, house_rules: Mapping[str, Any]) -> Mapping[str, Any]:
        tables = cls.standard_tables()
        classes, ours = tables["classes"], house_rules.get("classes", {})
        added = {name: classes[row["like"]] for name, row in ours.items() if row.get("like") in classes}
        return {**tables, "classes": classes | added}

    def panels(self) -> Iterator[Panel]:
        yield from super().panels()
        yield panels.advancement(self.tables)
        yield from panels.abilities(self.tables)
        yield from panels.adventuring(self.tables, self.own_settings())
        for name, row in self.tables.classes.items():
            yield from panels.of_a_class(name, row, self.tables, self.class_settings(name))

    def own_settings(self) -> dict[str, Cell]:
        return {}

    def class_settings(self, name: str) -> dict[str, Cell]:
        return {}

    @property
    def class_names(self) -> Sequence[str]:
        return list(self.tables.classes)

    def ability_bonus(self, score: int) -> int:
        return row_from(self.tables.ability_modifiers, score)

    def has_thief_skills(self, sheet: Sheet) -> bool:
        return self.tables.classes[sheet.traits["class"]].thief_skills

    def specimens(self) -> Iterator[Sheet]:
        for name in dict.fromkeys([THIEF, *self.class_names]):
            bare = Sheet(1, self.traits.read(dict.fromkeys(ABILITIES, 10) | {"class": name}).model_dump())
            kit = (item for key in self.kit(bare) for item in self.wares()[key].contents)
            yield replace(
                bare, gear=[replace(item, id=number, equipped=True) for number, item in enumerate(kit, 1)]
            )

    def at_a_glance(self, sheet: Sheet) -> Iterator[tuple[str, str]]:
        shown, load = self.figures(sheet), self.load(sheet)
        yield from self.by_level(sheet)
        yield "Armour class", str(shown.armour_class)
        yield "Hit die", f"d{shown.hit_die}"
        yield "Top level", str(self.top_level(sheet))
        yield "Movement", load.movement if load else ""
        yield from ((f"{each.name} modifier", f"{each.modifier:+}") for each in shown.abilities)
        if self.tables.advancement == "classic":
            yield "XP for the next level", f"{self.xp_for_level(sheet, sheet.level + 1) or 0:,}"
            yield "XP bonus", f"{self.xp_bonus_percent(sheet):+}%"

    def unlisted(self) -> Sequence[AnyAction]:
        return (ADVANCE,)

    def ordinary(self) -> Sequence[AnyAction]:
        unused = tuple(feats.REACTIONS.keys() - {*self.tables.reactions, "friendly"})
        return (
            replace(self.attack, from_sheet=self._armed, for_each="weapon", strikes=True, deciding_dice=1),
            undead.turning(self.tables),
            Action(
                "save",
                saves.SaveFacts,
                saves.save,
                saves.WORDS,
                from_sheet=self._warded,
                group=feats.GROUP,
                ways=self.save_ways,
            ),
            feats.ABILITY_CHECK,
            feats.FORCE_DOOR,
            feats.FALL,
            replace(feats.REACTION, words=replace(feats.REACTION.words, never=unused)),
        )

    def _armed(self, sheet: Sheet, chosen: Mapping[str, Any]) -> dict[str, Any]:
        return weapon_chosen(sheet, chosen, self.tables) | {"missile_bonus": self.knacks(sheet).missile}

    def _warded(self, sheet: Sheet, chosen: Mapping[str, Any]) -> dict[str, Any]:
        return {"racial_bonus": self.knacks(sheet).saves.get(chosen.get("against", "death"), 0)}

    def knacks(self, sheet: Sheet) -> Knacks:
        return Knacks()

    def grid_for(self, action: AnyAction) -> Grid | None:
        if action.id == feats.REACTION.id:
            rungs = action.words.rungs(feats.reaction_ladder(self.tables))
            return Grid("Reactions", ["Total", "Reaction"], [[rung.span, rung.headline] for rung in rungs])
        return undead.turning_grid(self.tables) if action.id == "turn_undead" else None

    def roll_initiative(self, dice: Dice, sheet: Sheet | None = None) -> Check:
        if sheet is None:
            return Check((dice.roll(6),))
        dexterity = Modifier(row_from(self.tables.by_score, sheet.traits["dex"]).initiative, "Dexterity")
        return Check((dice.roll(6),), nonzero(dexterity, Modifier(self.knacks(sheet).initiative, "Nimble")))

    def retinue(self, sheet: Sheet) -> Retinue:
        band = row_from(self.tables.by_score, sheet.traits["cha"])
        return Retinue(band.retainers, band.loyalty)

    def foe_facts(self, given: Mapping[str, Any]) -> dict[str, Any]:
        if given.get("attacks"):
            read_attacks(given["attacks"])
        facts = {**given, "is_undead": True} if given.get("undead") else dict(given)
        if not given.get("hit_dice"):
            return facts
        hit_dice = HitDice.read(given["hit_dice"])
        if facts.setdefault("is_undead", False):
            facts.setdefault(
                "undead", min(max(1, self.undead_column(hit_dice)), len(self.tables.turning.undead))
            )
        return {"victim_level": hit_dice.count, **facts}

    def check_typed_foe_fact(self, key: str, value: Any) -> None:
        if key == "hit_dice" and (typed := HitDice.read(value)).looks_like_a_range:
            low, high = typed.count, -typed.plus
            raise Refused(f"That is a range, {low} to {high}. Give this monster’s own Hit Dice.", field=key)

    def undead_column(self, hit_dice: HitDice) -> int:
        return hit_dice.count

    def foe_hit_points(self, given: Mapping[str, Any], dice: Dice) -> int | None:
        return HitDice.read(given["hit_dice"]).roll(dice) if given.get("hit_dice") else None

    def figures(self, sheet: Sheet) -> Figures:
        return figures(sheet, self.tables, self.knacks(sheet))

    def roll_scores(self, dice: Dice) -> Sequence[Score]:
        rolls = {key: roll_many(dice, 3, 6) for key in ABILITIES}
        return [Score(key, ABILITIES[key], rolled, total_of(rolled)) for key, rolled in rolls.items()]

    def check_new(self, sheet: Sheet) -> Sheet:
        require_minimums(sheet, self.class_of(sheet).minimums, f"The {sheet.traits['class']} class", "class")
        return super().check_new(sheet)

    def check_played(self, sheet: Sheet) -> Sheet:
        self.class_of(sheet)
        return sheet

    def top_level(self, sheet: Sheet) -> int:
        return self.class_of(sheet).max_level

    def xp_for_level(self, sheet: Sheet, level: int) -> int | None:
        character_class = self.class_of(sheet)
        return character_class.levels[level].xp if level <= character_class.max_level else None

    def hit_points_for_level(self, sheet: Sheet, dice: Dice) -> HitPoints:
        levels = self.class_of(sheet).levels
        row, before = levels[sheet.level], levels.get(sheet.level - 1)
        flat = row.flat_hit_points - (before.flat_hit_points if before else 0)
        if before and row.hit_dice == before.hit_dice:
            return HitPoints(flat, Check((), (Modifier(flat, "Past the last hit die"),)))
        constitution = Modifier(self.tables.ability_modifiers[sheet.traits["con"]], "Constitution")
        check = Check(
            (dice.roll(self.figures(sheet).hit_die),), nonzero(constitution, Modifier(flat, "Class"))
        )
        return HitPoints(max(1, check.total), check)

    def improvements(self, before: Sheet, after: Sheet) -> Sequence[Change]:
        old, new = dict(self.by_level(before)), dict(self.by_level(after))
        return [Change(what, old.get(what, "none"), now) for what, now in new.items() if old.get(what) != now]

    def by_level(self, sheet: Sheet) -> Iterator[tuple[str, str]]:
        """Everything that a level can improve."""
        shown = self.figures(sheet)
        yield (
            ("Attack bonus", f"{shown.attack_bonus:+}")
            if self.tables.ascending
            else ("THAC0", str(shown.thac0))
        )
        yield from ((f"Save: {name.lower()}", f"{target}+") for name, target in shown.saves.items())
        yield from ((f"Level {level} spells", str(slots)) for level, slots in self.spell_slots(sheet).items())

    def starting_money(self, dice: Dice) -> int:
        return self.tables.starting_gold * total_of(roll_many(dice, 3, 6))

    def wares(self) -> Mapping[str, Ware]:
        return self._wares

    def _ware(self, key: str, row: Equipment) -> Ware:
        item = gear.as_gear(key, row)
        # Which armour classes make sense depends on the ruleset, so the tables alone cannot tell.
        self.gear_stats.read(item.stats)
        return Ware(int(row.price_gp * gear.WORTH["gp"]), (item, *self.comes_with(key)))

    def comes_with(self, ware: str) -> Sequence[Gear]:
        return ()

    def ammunition_for(self, gear: Iterable[Gear]) -> set[str]:
        return {self.tables.ammunition[item.tag] for item in gear if item.tag in self.tables.ammunition}

    def kit(self, sheet: Sheet) -> Sequence[str]:
        return self.class_of(sheet).kit

    def describe_gear(self, item: Gear) -> str:
        return gear.describe(item)

    def as_target(self, sheet: Sheet) -> Mapping[str, Any]:
        return {"armour_class": self.figures(sheet).armour_class}

    def spell_slots(self, sheet: Sheet) -> Mapping[int, int]:
        slots = self.class_of(sheet).levels[sheet.level].spell_slots
        return {level: count for level, count in slots.items() if count}

    def spell_list(self, sheet: Sheet) -> Sequence[Spell]:
        by_level = self.tables.spells.get(self.class_of(sheet).spell_list, {})
        return [Spell(level, name) for level, names in by_level.items() for name in names]

    def class_of(self, sheet: Sheet) -> CharacterClass:
        return self.tables.character_class(sheet.traits["class"], sheet.level)


def require_minimums(sheet: Sheet, minimums: Mapping[Any, int], who: str, field: str) -> None:
    for key, minimum in minimums.items():
        if sheet.traits[key] < minimum:
            raise Refused(
                f"{who} needs {ABILITIES[key]} {minimum} or more, not {sheet.traits[key]}.", field=field
            )
