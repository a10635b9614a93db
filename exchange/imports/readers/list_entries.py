"""Splitting a typed list into its entries. `rules.gear_phrases` reads each one."""

import re
from collections.abc import Iterator

from rules.gear_phrases import spelt_out, stems

_IN_BRACKETS = r"\((?:[^()\n]|\([^()\n]{0,80}\)){0,500}\)|\[[^\[\]\n]{0,80}\]"
_BETWEEN_SEMICOLONS = re.compile(rf"(?:{_IN_BRACKETS}|[^;])+")
_BETWEEN_COMMAS = re.compile(rf"(?:{_IN_BRACKETS}|(?<=\d),(?=\d{{3}}\b)|[^,;])+")
_LEAD_IN = re.compile(r"^(?:[-*•·–] *|\d\d?[.)] +(?=\D)|and )+")
_FURTHER_BONUS = re.compile(r"\+\d (?:vs?|versus|against|to)\b", re.IGNORECASE)
# Price lists put these after a comma, as in "Rations, dry, one week".
_QUALIFIERS = stems(
    "small large iron standard dry dried preserved fresh hemp silk hooded bullseye wooden steel metal silver "
    "common outfit winter hand sized one two three a per day week ft foot feet flask vial pint radius x "
    "burning"
)
# These qualify only a weapon, as in "Crossbow, light". After "Sleep", Light is another spell.
_WEAPON_AND_ITS_SORT = re.compile(
    r"(?:\d+ )?(?:axe?|(?:cross)?bow|flail|hammer|mace|pick|sword)s?, "
    r"(?:bastard|battle|broad|great|heavy|light|long|normal|short|throwing|(?:two|2)[ -]handed|war)"
    r"(?: ?[-+(\[x×][^,]*)?",
    re.IGNORECASE,
)


def entries_in(text: str) -> list[str]:
    parts = _pieces(_BETWEEN_SEMICOLONS, text)
    entries = []
    for part in parts:
        between_commas = list(_with_qualifiers(_pieces(_BETWEEN_COMMAS, part)))
        # Whoever uses semicolons keeps commas for use within an entry, unless each piece has its own figure.
        is_one = len(parts) > 1 and not all(re.search(r"\d", each) for each in between_commas)
        entries += [part] if is_one else between_commas
    return entries


def _pieces(between: re.Pattern[str], text: str) -> list[str]:
    pieces = between.findall(text)
    return [tidied for piece in pieces if (tidied := _LEAD_IN.sub("", piece.strip()).rstrip(". "))]


def _with_qualifiers(pieces: list[str]) -> Iterator[str]:
    entry, *rest = pieces or [""]
    for piece in rest:
        if _only_qualifies(piece) or _WEAPON_AND_ITS_SORT.fullmatch(f"{entry}, {piece}"):
            entry = f"{entry}, {piece}"
        else:
            yield entry
            entry = piece
    yield entry


def _only_qualifies(piece: str) -> bool:
    """As "dry" does, or "50 ft", or "+3 against dragons". "12 silver" is money."""
    if re.fullmatch(r"[\d, ]+silver", piece, re.IGNORECASE):
        return False
    return bool(_FURTHER_BONUS.match(piece)) or stems(" ".join(spelt_out(piece))) <= _QUALIFIERS
