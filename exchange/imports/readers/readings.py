"""What a file says of its characters, before any campaign's rules are applied."""

from dataclasses import dataclass, field
from typing import Any

from exchange.imports.readers import limits
from rules.errors import Refused
from rules.measures import ABILITIES, Measures


@dataclass
class Item:
    name: str
    kind: str = ""
    """Blank if the file does not say."""
    quantity: int = 1
    equipped: bool | None = None
    stats: dict[str, Any] = field(default_factory=dict)
    notes: str = ""
    tag: str = ""


@dataclass
class Spell:
    name: str
    level: int | None = None
    prepared: int = 0
    spent: int = 0


@dataclass
class Reading:
    """None is a number that the file does not give. Nothing is filled in from another."""

    source: str
    name: str
    measures: Measures | None = None
    """The scale of its armour classes and weights, if the file tells."""
    level: int | None = None
    traits: dict[str, Any] = field(default_factory=dict)
    hp: int | None = None
    max_hp: int | None = None
    armour_class: int | None = None
    lists_its_armour: bool = False
    """Whether the armour class was worked out from the items, so that no armour can be missing from them."""
    saves: dict[str, int] = field(default_factory=dict)
    classic_xp: int | None = None
    quarters: int = 0
    coins: dict[str, int] = field(default_factory=dict)
    items: list[Item] = field(default_factory=list)
    spells: list[Spell] = field(default_factory=list)
    notes: str = ""
    gm_notes: str = ""
    player: str = ""
    is_retainer: bool = False
    warnings: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    entries: int = 0
    """In its lists. Each takes time to recognise, even one that makes no item, such as coins."""
    # Only Tenfoot's own file has the rest.
    ruleset: str = ""
    class_like: str = ""
    employer: str = ""
    columns: dict[str, Any] = field(default_factory=dict)
    marks: dict[str, int] = field(default_factory=dict)
    saved_rolls: list[dict[str, str]] = field(default_factory=list)
    ledger: list[dict[str, Any]] = field(default_factory=list)

    def set_hit_points(self, now: int | None, most: int | None) -> None:
        """One number alone is both, unless it is too low to be a maximum."""
        self.hp = most if now is None else now
        self.max_hp = most or (now if now and now > 0 else None)
        if now is None and most:
            self.warnings.append("Only the maximum hit points are given, so they are taken to be full.")
        if now and most and now > most:
            self.hp = most
            self.warnings.append(f"{now} hit points is above the maximum of {most}, so it is read as {most}.")

    def add_coins(self, coin: str, count: int) -> None:
        if count:
            self.coins[coin] = self.coins.get(coin, 0) + count

    def count_entries(self, more: int) -> None:
        self.entries += more
        limits.at_most(limits.MOST_ITEMS + limits.MOST_SPELLS, self.entries, "things in the lists")

    def add_note(self, text: str, heading: str = "") -> None:
        if text:
            self.notes = f"{self.notes}\n\n{f'**{heading}:** ' if heading else ''}{text}".strip()

    def checked(self) -> "Reading":
        limits.at_most(limits.MOST_ITEMS, len(self.items), "items on the sheet")
        limits.at_most(limits.MOST_SPELLS, len(self.spells), "spells on the sheet")
        longest = max(len(self.notes), len(self.gm_notes))
        limits.at_most(limits.LONGEST_NOTES, longest, "characters in the notes")
        limits.at_most(limits.COINS[-1], max(self.coins.values(), default=0), "of one coin")
        if not self.name:
            raise Refused("The character has no name.")
        return self

    def as_json(self) -> dict[str, Any]:
        abilities = {key: self.traits[key] for key in ABILITIES if key in self.traits}
        needed = {"level": self.level, "hit points": self.max_hp}
        if not self.ruleset:
            needed |= {key: self.traits.get(key) for key in ("class", *ABILITIES)}
        return {
            "name": self.name,
            "class": self.traits.get("class"),
            "level": self.level,
            "abilities": abilities,
            **{key: value for key, value in self.traits.items() if key not in abilities},
            "hp": self.hp,
            "max_hp": self.max_hp,
            "armour_class": self.armour_class,
            "armour_class_ascends": self.measures and self.measures.ascending,
            "saves": self.saves,
            "classic_xp": self.classic_xp or 0,
            "advancement_xp": self.quarters / 4 if self.quarters % 4 else self.quarters // 4,
            "coins": self.coins,
            "items": [vars(item) for item in self.items],
            "spells": [vars(spell) for spell in self.spells],
            "notes": self.notes,
            "gm_notes": self.gm_notes,
            "source": self.source,
            "missing": [what for what, value in needed.items() if value is None],
            "warnings": self.warnings,
            "left_out": self.left_out,
        }


@dataclass
class Party:
    characters: list[Reading] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    """Sheets, rows and columns, which belong to no one character."""
    warnings: list[str] = field(default_factory=list)
    things: int = 0
    most_characters: int = limits.MOST_CHARACTERS
    most_things: int = limits.MOST_THINGS_IN_A_FILE

    def add(self, reading: Reading) -> None:
        self.characters.append(reading.checked())
        self.things += max(len(reading.items) + len(reading.spells), reading.entries)
        self._require_room()

    def join(self, other: "Party", source: str) -> None:
        self.characters += other.characters
        self.things += other.things
        self.left_out += [source + part for part in other.left_out]
        self.warnings += [source + warning for warning in other.warnings]
        self._require_room()

    def _require_room(self) -> None:
        advice = "Import them in parts"
        limits.at_most(self.most_characters, len(self.characters), f"characters. {advice}")
        limits.at_most(self.most_things, self.things, f"items and spells in all. {advice}")
