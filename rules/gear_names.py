"""Recognising gear and coins by name, however they reach a sheet: typed, bought, stolen or imported."""

import re
import tomllib
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from importlib.resources import files

from rules import gear_phrases
from rules.gear_phrases import CONTAINERS, Clause, Phrase, stems, words_in
from rules.ruleset import AnyRuleset
from rules.sheets import Gear

NOT_LISTED = "not_listed"
"""The tag of an item that someone has said is nothing on the price list, whatever its name suggests."""

_OTHER_NAMES = tomllib.loads(files("rules").joinpath("gear_names.toml").read_text(encoding="utf-8"))
_ONLY_ALONE = {stems(word) for word in _OTHER_NAMES["only_alone"]}
_NOT_THE_REAL_THING = stems(
    "toy model miniature replica fake broken snapped ruined empty burnt spent shaped hair ribbon violin"
)
_MAKES_NO_DIFFERENCE = stems("standard per full new good cheap lit burning dented")
_SLASH = re.compile(r"(?<=[^\W\d]{2}) ?/ ?")
_AND = re.compile(rf" (?:and|&|\+|plus|with|w/) |(?: ?\(|, )(?=\d+ \w)|{_SLASH.pattern}", re.IGNORECASE)
_SUM = re.compile(r"(\d{1,3}(?:,\d{3}){1,2}|\d{1,9}) ?([^\W\d][^\d]*)")
_WORDS_ROUND_COINS = CONTAINERS | stems(
    "a and of with in piece coin small large leather belt money cash wealth"
)


@dataclass(frozen=True)
class Goods:
    gear: tuple[Gear, ...] = ()
    coins: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class _Name:
    words: frozenset[str]
    noun: str
    gear: Gear


def recognise(
    written: str,
    rules: AnyRuleset,
    *,
    quantity: int | None = None,
    kind: str = "",
    wanted: Collection[str] = (),
) -> Goods:
    """What one line stands for: coins, an item, or several items, as in "Sling & 20 stones".

    Items keep their written names, less any count, and take their tags and statistics from the price list.
    One that cannot be placed has no tag. A `quantity` or a `kind` overrules what the name suggests.
    Where a name fits several lines of the list, as "Arrows" may, one whose tag is `wanted` is chosen.
    """
    if kind in ("", "gear") and (coins := _coins(written, rules, quantity)):
        return Goods(coins=coins)
    names = [name for name in _names(rules) if kind in ("", name.gear.kind)]
    parts = _several(written, names) if quantity is None and _AND.search(written) else []
    wanted = {*wanted, *rules.ammunition_for(filter(None, (_match(part, names) for part in parts)))}
    names.sort(key=lambda name: name.gear.tag not in wanted)
    if parts:
        return Goods(tuple(_as_gear(part, _match(part, names), rules, None, kind) for part in parts))
    phrase = gear_phrases.read(written)
    if (listed := _match(phrase, names)) is None:
        phrase = gear_phrases.read(written, cautiously=True)
    return Goods((_as_gear(phrase, listed, rules, quantity, kind),))


def is_plain(gear: Gear) -> bool:
    """Whether the rules can do nothing with it but carry it."""
    return gear.kind == "gear" and gear.tag in ("", NOT_LISTED)


def comes_with(gear: Gear, rules: AnyRuleset) -> Sequence[Gear]:
    """What these rules count separately and a name takes for granted, such as the picks in thieves' tools."""
    ware = rules.wares().get(gear.tag)
    extras = ware.contents[1:] if ware and gear.quantity else ()
    return [replace(extra, quantity=extra.quantity * gear.quantity) for extra in extras]


def _several(written: str, names: Sequence[_Name]) -> list[Phrase]:
    """The parts of a line, if each is a different thing on the list. "Flint and steel" is one thing."""
    pieces = (piece if "(" in piece else piece.removesuffix(")") for piece in _AND.split(written))
    parts = [gear_phrases.read(piece[:1].upper() + piece[1:]) for piece in pieces]
    found = [gear for part in parts if (gear := _match(part, names))]
    # "Chain/shield" is both, but "Longsword/Scimitar" is either.
    if _SLASH.search(written) and len({gear.kind for gear in found}) == 1:
        return []
    return parts if len({gear.name for gear in found}) == len(parts) > 1 else []


def _as_gear(phrase: Phrase, listed: Gear | None, rules: AnyRuleset, quantity: int | None, kind: str) -> Gear:
    gear = listed or Gear(phrase.name, kind or "gear")
    if quantity is None:
        # "Torches" with no number are as many as are sold together.
        unsaid = gear.quantity if phrase.suggests_several else 1
        each = gear.quantity if phrase.counts_lots else 1
        quantity = unsaid if phrase.count is None else phrase.count * each
    stats = dict(gear.stats)
    # The price list has the usual statistics already: "Shield (+1 AC)" is any shield.
    bonus = phrase.bonus if gear.tag else phrase.stated_bonus
    if bonus and "magic" in rules.gear_kinds[gear.kind].stats:
        bounds = rules.gear_stats.bounds("magic")
        stats["magic"] = max(bounds["ge"], min(bonus, bounds["le"]))
    return replace(gear, name=phrase.name, quantity=quantity, stats=stats)


@lru_cache(maxsize=32)
def _names(rules: AnyRuleset) -> Sequence[_Name]:
    """The list's own names come first, so that they win a tie."""
    phrases = (
        (gear_phrases.read(name.replace("_", " ").partition("(")[0]), gear)
        for name, gear in _spellings(rules)
    )
    return [_Name(phrase.words, phrase.noun, gear) for phrase, gear in phrases]


def _spellings(rules: AnyRuleset) -> Iterator[tuple[str, Gear]]:
    wares = rules.wares()
    yield from ((gear.name, gear) for ware in wares.values() for gear in ware.contents)
    yield from ((key, ware.gear) for key, ware in wares.items())
    for key, names in _OTHER_NAMES["wares"].items():
        if key in wares:
            yield from ((name, wares[key].gear) for name in names)
    for kind, names in _OTHER_NAMES["kinds"].items():
        if kind in rules.gear_kinds:
            yield from ((name, Gear(name, kind)) for name in (kind, *names))


def _match(phrase: Phrase, names: Sequence[_Name]) -> Gear | None:
    words = phrase.words
    if phrase.has_length:
        names = [name for name in names if name.gear.kind != "armour"]  # "Chain (10 ft)"
    if phrase.bonus:
        names = sorted(names, key=lambda name: name.gear.kind == "gear")  # "Hammer +1"
    if exact := [name for name in names if words and name.words == words]:
        return max(exact, key=lambda name: name.noun == phrase.noun).gear  # "Lamp oil" and "Oil lamp"
    if words & _NOT_THE_REAL_THING:
        return None
    # A quiver of arrows is arrows, but a leather pouch is not leather armour.
    supplies = [name for name in names if name.gear.kind == "gear"]
    found = _closest(_contents(phrase.clauses), supplies) or _closest(phrase.clauses, names)
    if not found and phrase.bonus and phrase.clauses[1:] and phrase.clauses[1].joint in "(,:":
        return _closest(phrase.clauses[1:], names)  # "Sting (short sword +1)"
    return found


def _contents(clauses: Sequence[Clause]) -> list[Clause]:
    """What is said to be inside a container. Nothing, if no container is named."""
    if not words_in(clauses) & CONTAINERS:
        return []
    # "Flask of oil" names its contents afterwards, but "Oil flask (full)" has named them already.
    if words_in(clauses[1:]) - _MAKES_NO_DIFFERENCE and clauses[0].words[-1] in CONTAINERS:
        clauses = clauses[1:]
    inside = (Clause(each.joint, tuple(w for w in each.words if w not in CONTAINERS)) for each in clauses)
    return [clause for clause in inside if clause.words]


def _closest(clauses: Sequence[Clause], names: Sequence[_Name]) -> Gear | None:
    fitting = [name for name in names if clauses and _fits(name, clauses)]
    if not fitting:
        return None
    return max(fitting, key=lambda name: (len(name.words), name.noun == clauses[0].words[-1])).gear


def _fits(name: _Name, clauses: Sequence[Clause]) -> bool:
    """English puts the thing itself last in the first clause: a torch bearer's hat is a hat."""
    first, *rest = clauses
    if first.words[-1] not in name.words or not name.words <= (words := words_in(clauses)):
        return False
    if name.words in _ONLY_ALONE:
        return words - _MAKES_NO_DIFFERENCE == name.words
    # A sword of sharpness is a sword, but a rope of pearls is no rope.
    binding = ("and", "of") if name.gear.kind == "gear" else ("and",)
    return words_in(clause for clause in rest if clause.joint in binding) <= name.words | CONTAINERS


def _coins(written: str, rules: AnyRuleset, quantity: int | None) -> dict[str, int]:
    """Empty unless the whole line is money: "12 gp 3 sp", "Gold pieces (5)", "a purse of ten silver"."""
    sums = _SUM.findall(written)
    leading = written[: found.start()] if (found := _SUM.search(written)) else ""
    if sums and not leading.endswith((".", "-")) and not _besides_wrapping(leading):
        counts = [(_coin(words, rules), int(count.replace(",", ""))) for count, words in sums]
    else:
        phrase = gear_phrases.read(re.sub(r"(?<=[^\W\d]) (?=[\d,]+$)", ": ", written))
        single = gear_phrases.spelt_out(written)[-1:] in (["coin"], ["piece"])
        count = phrase.count or (1 if single else 0)
        counts = [("" if re.search(r"\d", phrase.name) else _coin(phrase.name, rules), count)]
    if not all(coin for coin, _ in counts):
        return {}
    if quantity is not None and len(counts) == 1:
        counts = [(counts[0][0], quantity)]
    purse: Counter[str] = Counter()
    for coin, count in counts:
        purse[coin] += count
    return dict(+purse)


def _besides_wrapping(text: str) -> set[str]:
    return {word for word in gear_phrases.spelt_out(text) if not stems(word) <= _WORDS_ROUND_COINS}


def _coin(text: str, rules: AnyRuleset) -> str:
    words = _besides_wrapping(text)
    for coin, label in rules.coins.items():
        if words and words <= {name + ending for name in (coin, label.casefold()) for ending in ("", "s")}:
            return coin
    return ""
