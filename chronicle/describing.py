"""What the index keeps of a card. It is given one audience's view, so it has no secret to let slip."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from campaigns.events import Happening
from characters.happenings import CharacterMade, GoodsMoved, LevelGained, Loot, SheetChanged, Undoable
from chronicle.folding import fold
from chronicle.models import CERTAIN, Kind, Mark
from play.chat.events import WANDERERS, LooseRoll, Said
from play.rolls.events import RollCard
from play.sessions.events import AdvancementNews
from rules.actions import Outcome
from rules.results import Check

LONG_ODDS = Fraction(1, 5)
ADVANCING = "Roll to Advance"
UNTOLD, VOIDED = "untold", "voided"


@dataclass(frozen=True)
class Description:
    """Columns of an `Entry`."""

    kind: Kind
    words: str
    character_id: int | None = None
    skill: str = ""
    outcome: str = ""
    mark: str = ""
    is_secret: bool = False
    chance: int | None = None
    succeeded: bool = False


def describe(seen: Happening | None) -> Description | None:
    match seen:
        case RollCard():
            return _sheet_roll(seen)
        case LooseRoll():
            return _loose_roll(seen)
        case AdvancementNews(check=Check() as check):
            return Description(
                Kind.ROLL,
                _words(seen.name, ADVANCING, *_told(seen.outcome, [check])),
                seen.character_id,
                skill=ADVANCING,
                outcome=seen.outcome.tone,
                mark=Mark.DOUBLE_ONE if _is_double_one([check]) else "",
            )
        case Said():
            return Description(Kind.MESSAGE, _words(seen.speaker, seen.text))
        case LevelGained():
            words = _words(seen.name, seen.how, f"Level {seen.gain.level}", seen.reason)
            return Description(Kind.CHANGE, words, seen.character_id)
        case SheetChanged():
            return Description(Kind.CHANGE, _words(seen.name, seen.what), seen.character_id, mark=_mark(seen))
        case GoodsMoved():
            character_id = next(iter(seen.character_ids), None)
            mark = Mark.LOOT if loot_in(seen) else ""
            return Description(Kind.CHANGE, _words(seen.name, seen.what), character_id, mark=mark)
    return None


def loot_in(seen: Happening | None) -> Sequence[Loot]:
    match seen:
        case RollCard(released=True, voided=False):
            return [Loot(name=name) for name in seen.haul]
        case Undoable(undone=True):
            return ()
        case SheetChanged() | GoodsMoved():
            return seen.loot
    return ()


def _mark(change: SheetChanged) -> str:
    if isinstance(change, CharacterMade):
        return Mark.JOINED
    return Mark.STATUS if change.status else Mark.LOOT if loot_in(change) else ""


def _sheet_roll(card: RollCard) -> Description:
    stands = card.outcome is not None and not card.voided
    # A certainty says nothing of luck.
    chance = card.chance if stands and card.succeeded is not None and card.chance not in (0, 1) else None
    if stands and _is_double_one(card.checks):
        mark: str = Mark.DOUBLE_ONE
    elif chance and chance <= LONG_ODDS and card.succeeded:
        mark = Mark.LONG_ODDS
    else:
        mark = Mark.LOOT if loot_in(card) else ""
    reason = card.modifier.reason if card.modifier else ""
    details = (*card.circumstances, *card.secrets, *card.haul, *card.felt, *(card.reached_for or ()))
    return Description(
        Kind.ROLL,
        _words(
            card.character, card.action, card.subject, reason, *details, *_told(card.outcome, card.checks)
        ),
        card.character_id,
        skill=card.action,
        outcome=VOIDED if card.voided else card.outcome.tone if card.outcome else UNTOLD,
        mark=mark,
        is_secret="reveal" in card.controls,
        chance=round(chance * CERTAIN) if chance else None,
        succeeded=bool(chance and card.succeeded),
    )


def _loose_roll(rolled: LooseRoll) -> Description:
    return Description(
        Kind.ROLL,
        _words(rolled.roller, rolled.what, rolled.subject, *_told(rolled.outcome, rolled.checks)),
        rolled.character_id or rolled.victim_id,
        # Free dice are no skill: every new expression would lengthen the list of them, as would every turn.
        skill="" if rolled.working else WANDERERS if rolled.roller == WANDERERS else rolled.what,
        outcome=VOIDED if rolled.voided else rolled.outcome.tone if rolled.outcome else "",
        is_secret="reveal" in rolled.controls,
    )


def _is_double_one(checks: Sequence[Check]) -> bool:
    own = next((check for check in checks if not check.secret), None)
    return own is not None and [die.face for die in own.dice] == [1, 1]


def _told(outcome: Outcome | None, checks: Iterable[Check]) -> Iterator[str]:
    if outcome:
        yield from (outcome.headline, outcome.sentence)
    for check in checks:
        yield check.label
        yield from (modifier.reason for modifier in check.modifiers if modifier.value)


def _words(*parts: str) -> str:
    return fold(" ".join(dict.fromkeys(parts)))
