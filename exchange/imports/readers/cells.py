"""Cells that hold more than a plain number: 7/9, 7 [12], 16 (+2), 1¾."""

import re

from exchange.imports.readers import limits
from exchange.imports.readers.values import decimal, figures, quoted, whole
from rules.errors import Refused
from rules.experience import quarters_from
from rules.measures import ASCENDING_FROM_10, DESCENDING, Measures

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = f"({'|'.join(_MONTHS)})[a-z]*"
_DATES = (
    r"\d{4}[-/](\d\d?)[-/](\d\d?)(?:[ t]00:00:00)?",
    r"(\d\d?)[-/.](\d\d?)[-/.]\d{4}",
    rf"(\d\d?)[-. ]+{_MONTH}",
)
WORST_DESCENDING = 12
"""Unarmoured, with Dexterity 3."""


def _fraction_from_date(text: str) -> tuple[int, int] | None:
    """A spreadsheet makes 7/9 into 9 July or 7 September. Either way, the smaller number came first."""
    for pattern in _DATES:
        if date := re.fullmatch(pattern, text.casefold()):
            low, high = sorted(
                _MONTHS.index(part) + 1 if part in _MONTHS else int(part) for part in date.groups()
            )
            return low, high
    return None


def _made_a_date(text: str, example: str) -> Refused:
    return Refused(
        f"The spreadsheet has made this a date, {quoted(text)}. "
        f"Type it again with an apostrophe first, as in '{example}."
    )


def hit_points(value: object, warnings: list[str]) -> tuple[int | None, int | None]:
    """Now, and the maximum if it is there too."""
    text = figures(value)
    pair = _fraction_from_date(text)
    # The first of a month may have been 1/7, or 7/13 taken for July 2013.
    if (pair and pair[0] <= 1) or re.fullmatch(rf"{_MONTH}[-. ]+\d+", text.casefold()):
        raise _made_a_date(text, "7/13")
    if pair:
        warnings.append(
            f"The spreadsheet had made the hit points a date. They are read as {pair[0]}/{pair[1]}."
        )
        return pair
    if both := re.fullmatch(r"(-?\d+) ?(?:/|of|\() ?(\d+)\)?(?: ?hp)?", text.casefold()):
        return whole(both[1], limits.HIT_POINTS), whole(both[2], limits.MAX_HIT_POINTS)
    return whole(_without("hp", value), limits.HIT_POINTS), None


def armour_class(value: object, measures: Measures | None) -> tuple[int | None, Measures | None]:
    """`measures` is what the heading says, if anything. Ascending from 10 is given as descending."""
    text = figures(value)
    if both := re.fullmatch(r"(-?\d+) ?[\[(/] ?(\d+) ?[\])]?", text):
        first, second = int(both[1]), int(both[2])
        # Some games count up from 10 and down from 10, so that the two make 20.
        if first + second in (19, 20):
            return whole(second if first > WORST_DESCENDING else first, limits.ARMOUR_CLASSES), DESCENDING
        if "[" not in text:
            raise Refused(f"{quoted(text)} is two armour classes that disagree. Keep one.")
        return whole(first, limits.ARMOUR_CLASSES), DESCENDING
    if bracketed := re.fullmatch(r"\[(\d+)\]", text):
        text, measures = bracketed[1], ASCENDING_FROM_10
    number = whole(re.sub(r" ?\([^\d()]+\)$", "", text), limits.ARMOUR_CLASSES)
    if measures is ASCENDING_FROM_10:
        return None if number is None else DESCENDING.armour_class(measures.protection(number)), DESCENDING
    return number, measures


def score(value: object, within: range = limits.SCORES) -> int | None:
    text = figures(value)
    with_modifier = re.fullmatch(r"(\d+) ?(?:[(\[] ?[+±-]? ?\d? ?[)\]]|/? ?[+±]\d|[ /]-\d)", text)
    return whole(with_modifier[1] if with_modifier else value, within)


def level(value: object) -> int | None:
    named = re.fullmatch(
        r"(?:l|lv|lvl|level)?\.? ?(\d+)(?:st|nd|rd|th)?(?: level)?", figures(value).casefold()
    )
    return whole(named[1] if named else value, limits.LEVELS)


def classic_xp(value: object) -> int | None:
    """What follows a slash is the XP for the next level."""
    text = figures(value)
    if quarters_from(text) and re.search(r"[/⁄¼½¾]", text):
        raise Refused(f"{quoted(text)} is not classic XP. Name the column Advancement, or Banked XP.")
    towards = re.fullmatch(r"([\d,. ]+?) ?/ ?[\d,. ]{4,}", text)
    return whole(towards[1] if towards else _without("xp", value), limits.XP)


def quarters(value: object, warnings: list[str]) -> int:
    if not (text := figures(_without("xp", value))):
        return 0
    if pair := _fraction_from_date(text):
        if pair not in ((1, 2), (1, 4), (2, 4), (3, 4)):
            raise _made_a_date(text, "1/2")
        text = f"{pair[0]}/{pair[1]}"
        warnings.append(f"The spreadsheet had made the banked XP a date. It is read as {text}.")
    if re.fullmatch(r"\d(?:[.,]\d+)?[eE][+-]?\d\d?", text):
        text = f"{decimal(text):g}"
    found = quarters_from(re.sub(r"(?<=\d)[-+](?=\d/)", " ", text))
    if found is None:
        raise Refused(f"{quoted(text)} is not a number of quarters, such as 1¾, 1 3/4 or 1.75.")
    if found not in limits.QUARTERS:
        raise Refused(f"{quoted(text)} is too much to have banked. Classic XP goes in a column named XP.")
    return found


def coins(value: object, coin: str) -> dict[str, int]:
    """Many keep their whole purse in gold, where 12.35 is 12 gp, 3 sp and 5 cp."""
    amount = _without(coin, value)
    if coin == "gp" and (with_change := re.fullmatch(r"(\d.*)[.,](\d)(\d?)", figures(amount))):
        gold, silver, copper = with_change.groups()
        change = {"sp": int(silver), "cp": int(copper or 0)}
        return {"gp": whole(gold, limits.COINS) or 0} | {key: n for key, n in change.items() if n}
    return {coin: whole(amount, limits.COINS) or 0}


def _without(unit: str, value: object) -> object:
    return re.sub(rf"(?i) ?{unit}$", "", figures(value)) if isinstance(value, str) else value
