from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby

from rules.classic import advancement, monsters
from rules.classic.facts import with_needs
from rules.classic.tables import SAVES, CharacterClass, ClassicTables
from rules.experience import quarters_in_words
from rules.measures import ABILITIES
from rules.reference import Chapter, Grid
from rules.tables import Dungeon


def chapters(tables: ClassicTables, xp_bonus: str, nimble: str) -> Iterator[Chapter]:
    """`xp_bonus` and `nimble` are the ruleset's own sentences on who gains more XP, and better initiative."""
    yield _roll_to_advance(tables) if tables.advancement == "roll" else _classic_xp(tables, xp_bonus)
    yield _fights(tables, nimble)
    yield _morale(tables)
    if tables.dungeon:
        yield _dungeon(tables.dungeon, tables)
    yield Chapter(
        "Abilities and classes",
        [
            "A new level adds one hit die and the Constitution modifier, at least 1, to both maximum and "
            "current hit points. Past the last hit die it adds the class’s flat amount instead.",
            "A natural 20 always hits and a natural 1 always misses. A hit does at least 1 damage. "
            "A save succeeds on its number or more, on a d20."
            + (" It always passes on a 20, and fails on a 1." if tables.natural_saves else ""),
        ],
        grids=[
            _abilities(tables),
            _scores(tables),
            _classes(tables),
            *(_levels(name, row, tables) for name, row in tables.classes.items()),
        ],
    )


def _roll_to_advance(tables: ClassicTables) -> Chapter:
    targets = [
        (name.capitalize(), f"{row.advance_on}+", row.max_level) for name, row in tables.classes.items()
    ]
    awards = ", ".join(map(quarters_in_words, sorted(tables.awards)))
    double_one = "always fails, whatever is banked" if tables.double_one_stays else "is no automatic failure"
    return Chapter(
        "Roll to advance",
        [
            f"When a session closes, the GM gives each character one of these XP awards: {awards}. "
            "Each player then rolls 2d6 and adds their Intelligence modifier. "
            "Reaching the class’s target gains a level, for free.",
            "A player who falls short may spend banked XP, tonight’s included, to make up the difference. "
            "Whatever is not spent carries over.",
        ],
        [
            "One XP buys +1. You spend exactly the shortfall or nothing, after seeing the dice.",
            f"Double 1 {double_one}. "
            "There is one roll and one level a session, and no roll at the class’s top level.",
        ],
        [Grid("Targets", ["Class", "Needs", "Top level"], targets)],
        replace(advancement.WORDS, never=() if tables.double_one_stays else ("double_one",)),
    )


def _classic_xp(tables: ClassicTables, xp_bonus: str) -> Chapter:
    heads = "counts as half a head, and gets" if tables.retainer_counts_as < 1 else "counts in full, but gets"
    return Chapter(
        "Classic XP",
        [
            f"When a session closes, the GM’s total is shared equally. A retainer {heads} half a "
            f"share. {xp_bonus}",
            "Reaching the next level’s XP offers that level. Nobody gains two in a session: XP stops "
            "one short of the second.",
        ],
        [
            "Shares round down. A drained level takes XP down to the start of the level below, and a "
            "granted one brings it up to the start of the new level."
        ],
    )


def _fights(tables: ClassicTables, nimble: str) -> Chapter:
    who = "Each side" if tables.initiative == "sides" else "Each fighter"
    uneven = (
        "any plus, as in 2+1, counts as another Hit Die"
        if tables.monsters.plus_is_a_hit_die
        else "a plus or minus counts for nothing, except that 1−1 is under one Hit Die"
    )
    helps = ", ".join(f"{ABILITIES[by]} against {effect}" for effect, by in tables.save_abilities.items())
    check = (
        "An ability check is a d20 and the ability’s modifier, against a number that falls with level."
        if tables.ability_targets
        else "An ability check is a d20, at or under the score. A 1 always passes, and a 20 always fails."
    )
    attacks = [[hit_dice, f"{bonus:+}"] for hit_dice, bonus in tables.monsters.attack_bonus.items()]
    saves = [[level, *(row[save] for save in SAVES)] for level, row in tables.monsters.saves.items()]
    targets = [[level, f"{target}+"] for level, target in tables.ability_targets.items()]
    return Chapter(
        "Fights and monsters",
        [
            f"{who} rolls a d6, every round. The highest acts first, and those who tie act together. Where "
            f"each fighter rolls, Dexterity adds to it. {nimble}",
            f"An ability can help a save: {helps}. {check}",
            f"A monster attacks and saves by its Hit Dice. To attack, {uneven}. Its damage has any bonus "
            "that its stat block gives.",
            *["A natural 20 always saves, and a natural 1 never does."] * tables.natural_saves,
            *["Strength adds to the damage of a thrown weapon or a sling."] * tables.strength_helps_throws,
        ],
        ["Monsters of one kind share an initiative roll. One that players cannot see yet rolls none."],
        [
            Grid("Monsters’ attacks", ["From Hit Dice", "Bonus"], attacks),
            Grid("Monsters’ saves", ["From Hit Dice", *map(str.capitalize, SAVES)], saves),
            *[Grid("Ability checks", ["From level", "Needs"], targets)] * bool(targets),
        ],
    )


def _morale(tables: ClassicTables) -> Chapter:
    lowest = f" At {monsters.NEVER_FIGHTS} it always breaks." * tables.monsters.lowest_morale_always_breaks
    return Chapter(
        "Morale",
        [
            "A monster stays in a fight, and a retainer in service, on 2d6 at or under their score. "
            f"At {monsters.NEVER_FLEES} it never breaks.{lowest}"
        ],
        roll=replace(
            monsters.MORALE.words, in_general={"holds": "They stay.", "breaks": "They flee, or give up."}
        ),
    )


def _dungeon(dungeon: Dungeon, tables: ClassicTables) -> Chapter:
    def amount(flat: int, die: int) -> str:
        return "+".join(filter(None, [f"d{die}" * bool(die), str(flat or "")])) or "no"

    lights = (
        f"A {each.name.lower()} burns {amount(each.turns, each.die)} turns."
        for each in dungeon.lights.values()
    )
    rests = (
        f"{each.label} heals {(healed := amount(each.heals, each.die))} hit point{'s' * (healed != '1')}."
        for each in tables.rests.values()
    )
    otherwise = f", or it is {dungeon.weariness}" if dungeon.weariness else ""
    breather = f"After {dungeon.turns_between_rests} turns comes one of rest{otherwise}."
    how_far = f" It is met {dungeon.distance_dice}d6 × 10 ft away." * bool(dungeon.distance_dice)
    wanderers = (
        f"Unless the GM sets the clock otherwise, there is a chance of {dungeon.wander_in_6} in 6 of a "
        f"wandering monster every {dungeon.wander_every} turns.{how_far}"
    )
    return Chapter(
        "Time, light and rest",
        [
            " ".join(["A turn is ten minutes.", *lights, breather if dungeon.turns_between_rests else ""]),
            " ".join([*rests, "Either brings back the spells that were cast."]),
            *[wanderers] * bool(dungeon.wander_every),
        ],
        ["Characters work side by side, so the clock is offered the time of whoever has spent the most."],
    )


def _scores(tables: ClassicTables) -> Grid:
    columns = [
        "From score",
        "Reactions (Cha)",
        "Retainers (Cha)",
        "Loyalty (Cha)",
        "Initiative (Dex)",
        "Doors, in 6 (Str)",
    ]
    rows = [[score, *band.model_dump().values()] for score, band in tables.by_score.items()]
    return Grid("What else a score does", columns, rows)


def _classes(tables: ClassicTables) -> Grid:
    rows = []
    for name, row in tables.classes.items():
        knacks = {
            "thief’s skills": row.thief_skills,
            "turns undead": row.turns_undead,
            f"{row.spell_list} spells": row.spell_list,
        }
        powers = ", ".join(knack for knack, has_it in knacks.items() if has_it)
        armour = {"any": "Any", "leather": "Leather only", "none": "No armour"}[row.armour]
        rows.append([name.capitalize(), armour, powers.capitalize() or "–"])
    return Grid("Classes", ["Class", "Armour", "Also"], rows)


def _abilities(tables: ClassicTables) -> Grid:
    rows = []
    for modifier, group in groupby(sorted(tables.ability_modifiers), tables.ability_modifiers.__getitem__):
        low, *rest = group
        rows.append((f"{low}–{rest[-1]}" if rest else low, f"{modifier:+}"))
    return Grid("Ability modifiers", ["Score", "Modifier"], rows)


def _slots(slots: Mapping[int, int]) -> str:
    highest = max((level for level, count in slots.items() if count), default=0)
    return " ".join(str(count) for level, count in slots.items() if level <= highest) or "–"


def _levels(name: str, character_class: CharacterClass, tables: ClassicTables) -> Grid:
    rows = [
        [
            level,
            f"{row.xp:,}",
            f"{row.hit_dice}d{character_class.hit_die}"
            + (f"+{row.flat_hit_points}" if row.flat_hit_points else ""),
            f"{row.attack_bonus:+}" if tables.ascending else row.thac0,
            *(row.saves[save] for save in SAVES),
            _slots(row.spell_slots),
        ]
        for level, row in character_class.levels.items()
        if level <= character_class.max_level
    ]
    attack = "Attack" if tables.ascending else "THAC0"
    columns = ["Level", "XP", "Hit dice", attack, *map(str.capitalize, SAVES), "Slots"]
    return Grid(with_needs(name, character_class.minimums), columns, rows)
