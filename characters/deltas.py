"""What a change did to a sheet, kept so that it can be taken back without losing what came after."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any, NotRequired, cast

from pydantic import BaseModel
from typing_extensions import TypedDict

from characters.models import Character, Holder, Item
from characters.models.possessions import items_of, spells_of


class ItemRow(TypedDict):
    id: int
    name: str
    kind: str
    quantity: int
    equipped: bool
    stats: dict[str, Any]
    tag: str
    notes: str
    paid: NotRequired[list[int]]


ITEM_COLUMNS = tuple(ItemRow.__annotations__)


class Delta(BaseModel, frozen=True):
    character_id: int | None
    """None for the party’s stash."""
    hit_points: int = 0
    coins: dict[str, int] = {}
    marks: dict[str, int] = {}
    spells_spent: dict[int, int] = {}
    items: tuple[tuple[ItemRow | None, ItemRow | None], ...] = ()
    """Each before and after. None where there was no such item."""


class _Snapshot:
    def __init__(self, holder: Holder) -> None:
        character = holder if isinstance(holder, Character) else None
        self.character_id = character.pk if character else None
        self.hit_points = character.hit_points if character else 0
        self.coins, self.marks = deepcopy((holder.coins, character.marks if character else {}))
        self.spent = {spell.pk: spell.spent for spell in spells_of(character.pk)} if character else {}
        items = items_of(character.pk) if character else holder.items.all()
        self.items = {item.pk: cast(ItemRow, _columns_of(item)) for item in items}


def _columns_of(item: Item) -> dict[str, Any]:
    return {name: getattr(item, name) for name in ITEM_COLUMNS}


def _moved(before: dict[Any, int], after: dict[Any, int]) -> dict[Any, int]:
    return {key: by for key in before | after if (by := after.get(key, 0) - before.get(key, 0))}


@contextmanager
def noting(*holders: Holder) -> Iterator[list[Delta]]:
    """Gives a list that, when the block ends, holds whatever it changed on these sheets."""
    deltas: list[Delta] = []
    before = {holder: _Snapshot(holder) for holder in holders}
    yield deltas
    for holder, old in before.items():
        new = _Snapshot(holder)
        pairs = ((old.items.get(pk), new.items.get(pk)) for pk in old.items | new.items)
        delta = Delta(
            character_id=new.character_id,
            hit_points=new.hit_points - old.hit_points,
            coins=_moved(old.coins, new.coins),
            marks=_moved(old.marks, new.marks),
            spells_spent=_moved(old.spent, new.spent),
            items=tuple(pair for pair in pairs if pair[0] != pair[1]),
        )
        if delta != Delta(character_id=new.character_id):
            deltas.append(delta)
