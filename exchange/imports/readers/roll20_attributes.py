"""Roll20's attributes. One that was never changed from its sheet's default is not in the export."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial

from exchange.imports.readers.documents import Node

NOTHING = Node(None)

Row = Callable[..., Node]
"""Gives the first of the named fields that this row of a list has."""


class Attributes:
    """By name, in any letter case. It remembers which were asked for."""

    def __init__(self, stored: list[Node]) -> None:
        self.named = {each["name"].line("An attribute’s name", 500): each for each in stored}
        self._folded = {
            name.casefold(): each for name, each in self.named.items() if each["current"] or each["max"]
        }
        self.unread = set(self._folded)
        self._rows: dict[str, dict[str, Row]] = defaultdict(dict)
        for name in self._folded:
            if parts := re.match(r"repeating_([^_]+)_.+_", name):
                self._rows[parts[1]][parts[0]] = partial(self._field, parts[0])

    def has(self, *names: str) -> bool:
        return any(name in self._folded for name in names)

    def first(self, *names: str, part: str = "current") -> Node:
        self.unread -= set(names)
        return next(filter(None, (self._folded.get(name, NOTHING)[part] for name in names)), NOTHING)

    def rows(self, section: str) -> Iterator[Row]:
        """A list is stored as attributes named repeating_<section>_<row's id>_<field>."""
        return iter(self._rows[section].values())

    def _field(self, prefix: str, *fields: str) -> Node:
        return self.first(*(prefix + field for field in fields))
