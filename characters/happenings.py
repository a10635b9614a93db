from collections.abc import Sequence
from typing import Self

from pydantic import BaseModel

from campaigns.events import GMOnly, Happening, Public
from campaigns.models import Audience
from characters.deltas import Delta
from rules.gear_names import Goods
from rules.results import Check
from rules.sheets import Change, Score


def character_topic(character_id: int) -> str:
    return f"character-{character_id}"


class Loot(BaseModel, frozen=True):
    """Something that came to the party from outside it, and was not bought.

    A negative count corrects an earlier one. Spending coins or using things up is no correction.
    """

    name: str
    count: int = 1
    is_coin: bool = False
    was: str = ""
    """Its former name, if it has just been renamed."""

    @classmethod
    def of_coins(cls, coin: str, by: int) -> tuple["Loot", ...]:
        return (cls(name=coin, count=by, is_coin=True),) if by > 0 else ()

    @classmethod
    def of_goods(cls, goods: Goods) -> tuple["Loot", ...]:
        coins = (cls(name=coin, count=count, is_coin=True) for coin, count in goods.coins.items())
        return (*coins, *(cls(name=gear.name, count=gear.quantity) for gear in goods.gear))

    def __str__(self) -> str:
        if self.is_coin:
            return f"{self.count:,} {self.name}"
        return self.name if self.count == 1 else f"{self.name} × {self.count:,}"


class ScoresRolled(Public):
    """In the feed, so that the table knows how many tries a paragon took."""

    kind = "scores_rolled"
    template = "characters/cards.html#scores"

    player: str
    scores: tuple[Score, ...]


class SheetTouched(Public):
    """A change too small for a card."""

    kind = "sheet_touched"

    character_id: int

    def topics(self) -> Sequence[str]:
        return (character_topic(self.character_id), "party")


class SheetChanged(SheetTouched):
    kind = "sheet_changed"
    template = "characters/cards.html#changed"

    name: str
    what: str
    """The rest of a sentence that begins with the name."""
    by: str = ""
    """Who did it, if not the character's player."""
    loot: tuple[Loot, ...] = ()
    status: str = ""
    """The character's new `Status`, if this changed it."""
    roster: bool = False
    """It changes who is in the party, or what they are called, or whose they are. Other sheets show that."""

    def topics(self) -> Sequence[str]:
        return (*super().topics(), *["roster"] * self.roster)


class Undoable(Public):
    """A change that one tap takes back."""

    deltas: tuple[Delta, ...] = ()
    undone: bool = False
    can_undo: bool = False

    def seen_by(self, audience: Audience) -> Self:
        can_undo = audience >= Audience.OWNER and not self.undone
        return self.model_copy(update={"deltas": (), "can_undo": can_undo})


class SheetShifted(Undoable, SheetChanged):
    kind = "sheet_shifted"


class GoodsMoved(Public):
    """Between sheets, or in and out of the stash."""

    kind = "goods_moved"
    template = SheetChanged.template

    name: str
    what: str
    by: str
    character_ids: tuple[int, ...]
    loot: tuple[Loot, ...] = ()

    def topics(self) -> Sequence[str]:
        return ("stash", "party", *map(character_topic, self.character_ids))


class StashShifted(Undoable, GoodsMoved):
    kind = "stash_shifted"


class CharacterMade(SheetChanged):
    kind = "character_made"

    roster: bool = True


class NotesEdited(Happening):
    kind = "notes_edited"

    character_id: int

    def seen_by(self, audience: Audience) -> Self | None:
        return self if audience >= Audience.OWNER else None

    def topics(self) -> Sequence[str]:
        return (character_topic(self.character_id), "notes")


class GMNotesEdited(GMOnly):
    kind = "gm_notes_edited"

    character_id: int

    def topics(self) -> Sequence[str]:
        return (character_topic(self.character_id), "notes")


class LevelGain(BaseModel, frozen=True):
    level: int
    hit_points: int
    hit_die: Check
    improvements: tuple[Change, ...]


class LevelGained(SheetTouched):
    kind = "level_gained"
    template = "characters/cards.html#level"

    name: str
    how: str
    reason: str
    gain: LevelGain
