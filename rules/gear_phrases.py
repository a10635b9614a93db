"""Taking apart a line of gear as someone wrote it: how many, what bonus, and which words name the thing."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

NUMBERS_TRIED = 3
"""A count is among a name's first numbers. Judging each one means reading the whole name again."""

_SPELLINGS = {
    "armor": "armour", "saber": "sabre", "thieves": "thief", "knives": "knife", "staves": "staff",
    "quarrel": "bolt", "quarrels": "bolt", "silvered": "silver", "lg": "large", "sm": "small",
}  # fmt: skip
# Books differ on whether these are one word or two, so they are always made two.
_COMPOUND = re.compile(
    r"\b(back|battle|bottle|broad|chain|cross|crow|great|hand|lock|long|morning|plate|pole|pry|quarter|ring"
    r"|scale|short|sling|spell|splint|tinder|tool|war|water|wine|wolfs)"
    r"(?=(?:arm|axe?|bane|bar|book|bow|box|cap|hammer|kit|mail|pack|pick|picking|skin|spear|staff|staves|star"
    r"|stone|sword)(?:e?s)?\b)"
)
_NUMBERS = {
    "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9,
    "ten": 10, "eleven": 11, "twelve": 12, "fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40,
    "fifty": 50, "half a dozen": 6, "a dozen": 12, "dozen": 12, "a pair of": 2, "pair of": 2,
}  # fmt: skip
_NUMBER = rf"\d{{1,3}}(?:,\d{{3}}){{1,2}}|\d{{1,9}}|{'|'.join(_NUMBERS)}"
_UNIT = r"['’′\"”]|(?:ft|feet|foot|in|inch|m|mm|yards?|lbs?|pounds?|oz|cn|gauge)\b"
_COUNT = re.compile(
    rf"(?<![\w.+−–/#-])(?P<times>[x×] ?)?(?P<number>(?a:{_NUMBER}))(?:/\d+)?(?P<by> ?[x×])?"
    rf"(?![\w%-]|[.,]\d| ?(?:{_UNIT}|hande[dr]))(?P<period> (?:day|week|wk)s?\b)?",
    re.IGNORECASE,
)
_BONUS = re.compile(r"(?<!\d)(?:\+|(?<!\w)[-−–](?=\d\b))(\d{1,2})\b")
_ARMOUR_CLASS = r"[ad]?ac|armou?r class"
# What a rule book prints beside a name. None of these numbers is a count, or an enchantment.
_STATISTIC = re.compile(
    rf"\b(?:{_ARMOUR_CLASS}|range|weight|wt|enc|cost|price|value|damage|dmg)[.:]? ?[-+−–]?\d[\dd/+–-]*"
    r"(?: ?[\[(]\d+[\])])?"
    rf"|[-+−–]\d+ (?:(?:to )?(?:{_ARMOUR_CLASS}|str|dex)\b|to hit\b(?! and| &|/))"
    r"|\b\d+ ?\[\d+\]|\b\d+(?:/\d+){2,}|\b\d*d\d+ ?[-+−–] ?\d+|(?<=[(,]) ?\d+ ?[cegps]p\b",
    re.IGNORECASE,
)
# Lengths, weights, dice and armour classes describe a thing without naming it.
_FIGURE = re.compile(rf"(?:\d+|\b(?:{_NUMBER}))[ -]?(?:{_UNIT})|\b\d*d\d+\b|\bac ?\d+|\d+")
_LENGTH = re.compile(r"(?:\d|ten|fifty)[ -]?(?:['’′]|f(?:ee|oo)?t\b)", re.IGNORECASE)
_PRICE = re.compile(r" ?[cegps]p\b", re.IGNORECASE)
_CLAUSE = re.compile(r"([,;:(\[\"“]| [-–—] |\b(?:of|and|with|for|in|from|named|called|worth|vs)\b)")


def _stem(word: str) -> str:
    """What a singular and its plural have in common."""
    return re.sub(r"(?<=\w\w)(?:es|e|(?<!s)s)$", "", _SPELLINGS.get(word, word))


def stems(words: str) -> frozenset[str]:
    return frozenset(map(_stem, words.split()))


_FILLERS = stems(
    "a an the my some set suit normal regular ordinary common plain basic spare extra magic magical enchanted"
    " cursed worn equipped left remaining each x"
)
CONTAINERS = stems(
    "quiver case flask vial bottle jar pint pot bundle pack bag pouch purse sack box coil length sheaf bunch"
    " day week scabbard sheath"
)
# After one of these, a bare number is an armour class, a length, or what it holds: "Plate (3)", "Rope (50)".
_MEASURED = frozenset(
    ("armor", "armour", "chain", "leather", "mail", "plate", "pole", "quiver", "rod", "rope", "staff", "wand")
)
_LOT = re.compile(r" ?(?:quiver|case|bundle)s?\b", re.IGNORECASE)


@dataclass(frozen=True)
class Clause:
    joint: str
    """The word or mark that leads into it, such as "of" or a bracket."""
    words: tuple[str, ...]


@dataclass(frozen=True)
class _Count:
    number: int
    rest: str
    """The line without it."""
    multiplies: bool
    """It applies to the whole line, unlike the 7 in "Rations x7 (1 week)"."""
    is_of_lots: bool


@dataclass(frozen=True)
class Phrase:
    name: str
    """As it was written, less the count, which would go out of date."""
    count: int | None
    counts_lots: bool
    """As in "2 quivers of arrows", which leaves the price list to say how many are in each."""
    bonus: int
    stated_bonus: int
    """The same, or failing that one among its statistics, as in "Ring (+1 AC)"."""
    clauses: tuple[Clause, ...]

    @property
    def words(self) -> frozenset[str]:
        return words_in(self.clauses)

    @property
    def noun(self) -> str:
        return self.clauses[0].words[-1] if self.clauses else ""

    @property
    def has_length(self) -> bool:
        return bool(_LENGTH.search(self.name))

    @property
    def suggests_several(self) -> bool:
        words = spelt_out(re.split(r"[(\[]", self.name)[0])
        return any(word.endswith("s") or _LOT.match(word) for word in words)


def read(written: str, *, cautiously: bool = False) -> Phrase:
    """With `cautiously`, a number that could be part of the name, as in "Seven league boots", stays in it."""
    name, count, counts_lots = " ".join(written.split()), None, False
    if first := _count_in(name, cautiously):
        name, count, counts_lots = first.rest, first.number, first.is_of_lots
        # "Torches (6) x2" and "2 quivers of 20 arrows", but not "40 arrows (2 quivers)".
        second = _count_in(name, cautiously)
        if second and (first.multiplies or second.multiplies or first.is_of_lots):
            name, count, counts_lots = second.rest, first.number * second.number, False
    bare = _without_statistics(name)
    bonus = _bonus_in(bare)
    naming = re.sub(r"(?i)to hit (?:and|&) damage", "", _BONUS.sub(",", bare))
    return Phrase(name, count, counts_lots, bonus, bonus or _bonus_in(name), _clauses(naming))


def _without_statistics(text: str) -> str:
    """All else keeps its place."""
    return _STATISTIC.sub(lambda found: " " * len(found[0]), text)


def _bonus_in(text: str) -> int:
    bonus = _BONUS.search(text)
    return int(bonus[1]) * (1 if bonus[0].startswith("+") else -1) if bonus else 0


def words_in(clauses: Iterable[Clause]) -> frozenset[str]:
    return frozenset(word for clause in clauses for word in clause.words)


def spelt_out(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", _folded(text))


def _folded(text: str) -> str:
    letters = "".join(each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    folded = re.sub(r"\b(?:2|two)[ -]?h(and(?:ed|er)?)?\b", _two_handed, letters.casefold())
    folded = re.sub(r"(?<=[^\W\d])['’‘`ʼ]|\.(?=p\b)", "", _FIGURE.sub(" ", folded))
    return _COMPOUND.sub(r"\1 ", folded.replace("&", " and ").replace("w/", " with "))


def _two_handed(written: re.Match[str]) -> str:
    return "twohander" if written[1] == "ander" else "twohanded"


def _clauses(text: str) -> tuple[Clause, ...]:
    pieces = ["", *_CLAUSE.split(_folded(text))]
    clauses = (
        Clause(joint, tuple(word for word in map(_stem, spelt_out(piece)) if word not in _FILLERS))
        for joint, piece in zip(pieces[::2], pieces[1::2], strict=True)
    )
    return tuple(clause for clause in clauses if clause.words)


def _count_in(text: str, cautiously: bool) -> _Count | None:
    for found in islice(_COUNT.finditer(_without_statistics(text)), NUMBERS_TRIED):
        before, after = text[: found.start()], text[found.end() :]
        if _is_a_count(found, before, after) and not (cautiously and _may_be_a_name(found, before, after)):
            number = found["number"].casefold()
            count = _NUMBERS.get(number) or int(number.replace(",", ""))
            if period := found["period"]:
                count *= 1 if "day" in period.casefold() else 7
                after = re.sub(r"^['’]?s?(?: worth)?(?: of)?", "", after)
            multiplies = bool(found["times"] or found["by"]) and not (before and after)
            if rest := _tidied(before + after):
                return _Count(count, rest, multiplies, bool(_LOT.match(after)))
    return None


def _is_a_count(found: re.Match[str], before: str, after: str) -> bool:
    """As in "Quiver of 20 arrows" and "Oil (3 flasks)". Not "50 gp gem" or "Wand (9 charges)"."""
    following = re.split(r"[,;()\]]", after)[0]
    if found["times"] or found["by"]:
        return True
    if words_in(_clauses(before)) <= CONTAINERS and spelt_out(following):
        return not _PRICE.match(following)
    if _measures(found, before) and not spelt_out(following):
        return False
    if re.match(r"\) (?:and|&) ", after):
        following = after  # "Stakes (3) and mallet" is one set.
    set_apart = re.search(r"(?:[(\[,:–—-]|\(\w+ of) ?$", before)
    after_a_word = re.search(r"[^\W\d] $", before) and found["number"].isdigit()
    return bool(set_apart or after_a_word) and words_in(_clauses(following)) <= CONTAINERS


def _measures(found: re.Match[str], before: str) -> bool:
    """One or two are more likely to be a count."""
    noun = spelt_out(_CLAUSE.split(before)[0])[-1:]
    return bool(_MEASURED.intersection(noun)) and found["number"].isdigit() and int(found["number"]) > 2


def _may_be_a_name(found: re.Match[str], before: str, after: str) -> bool:
    words = spelt_out(re.split(r"[,;)\]]", after)[0])
    if found["times"] or found["by"]:
        return False
    if not words:
        return bool(re.search(r"[^\Ws] $", before)) and not before.endswith(" of ")
    plural = any(word.endswith("s") for word in words)
    return not plural or (len(words) > 1 and not found["number"][0].isdigit())


def _tidied(name: str) -> str:
    name = re.sub(r"(?<=[(\[]) +", "", name)
    name = re.sub(r"(?: of|,) ?(?=[)\]])", "", name)
    name = re.sub(r"[(\[](?:left|remaining)?[)\]]", "", name)
    name = " ".join(name.split()).strip(" ,:-–—")
    return name[:1].upper() + name[1:]
