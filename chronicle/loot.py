"""Adding up what the party found in a night."""

from collections import Counter
from collections.abc import Iterable, Sequence

from campaigns.events import Happening
from characters.happenings import Loot
from chronicle.describing import loot_in
from play.rolls.events import RollCard
from rules.gear_names import recognise
from rules.ruleset import AnyRuleset


def added_up(cards: Iterable[Happening], rules: AnyRuleset) -> list[Loot]:
    """One holder's finds, oldest first. A correction takes back only what was found before it."""
    hoard: Counter[tuple[str, bool]] = Counter()
    for loot in (loot for card in cards for loot in _as_stowed(card, rules)):
        key = (loot.name, loot.is_coin)
        renamed = hoard.pop((loot.was, False), 0)
        hoard[key] = max(0, hoard[key] + renamed + loot.count)
    return [Loot(name=name, count=count, is_coin=is_coin) for (name, is_coin), count in (+hoard).items()]


def _as_stowed(card: Happening, rules: AnyRuleset) -> Sequence[Loot]:
    """A theft's card has the GM's words, such as "3 torches". Corrections have the sheet's."""
    if isinstance(card, RollCard):
        return [loot for line in loot_in(card) for loot in Loot.of_goods(recognise(line.name, rules))]
    return loot_in(card)
