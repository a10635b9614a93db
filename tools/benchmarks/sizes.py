from typing import NamedTuple


class Size(NamedTuple):
    careers: int
    """Parties of six that have come and gone."""
    nights: int = 25
    """In each career."""
    events: int = 200
    """In each night."""


SIZES = {"new": Size(0), "five-years": Size(10), "largest": Size(100)}
