"""An event in one line of plain text."""

from campaigns.wording import number, signed
from exchange.api import replies
from exchange.plain import parts_of_card
from rules.notation.rolling import Piece, Working

MOST_FACES_LISTED = 24


def line_of_roll(roll: replies.Roll, working: Working | None) -> str:
    parts = [f"{roll.roller}: {roll.title}" + (f" ({roll.subject})" if roll.subject else "")]
    if working:
        needs = f", needs {working.needs}" if working.needs else ""
        parts.append(f"{' '.join(map(_piece, working.pieces))} = {number(working.total)}{needs}")
        parts += [roll.outcome.headline] if roll.outcome else []
    else:
        parts += map(_throw, roll.throws)
        outcome = roll.outcome
        parts += [outcome.headline, outcome.sentence] if outcome else ["The GM has not said how it went"]
    return _sentences(["Voided"] * roll.voided + parts)


def _piece(piece: Piece) -> str:
    if not 0 < len(piece.throws) <= MOST_FACES_LISTED:
        return piece.text
    faces = ((throw.shown or str(throw.face), throw.counts) for throw in piece.throws)
    return f"[{', '.join(face if counts else f'({face})' for face, counts in faces)}]"


def _throw(throw: replies.Throw) -> str:
    faces = ", ".join(str(die.face) for die in throw.dice)
    bonus = throw.total - sum(die.face for die in throw.dice)
    words = f"{throw.label} [{faces}] {signed(bonus) if bonus else ''} = {number(throw.total)}"
    if throw.target is None:
        return words
    needs = number(throw.target) + (" or less" if throw.roll_under else "+")
    return f"{words}{' + ?' * throw.incomplete}, needs {needs}"


def _sentences(parts: list[str]) -> str:
    said = filter(None, map(str.strip, parts))
    return " ".join(part if part.endswith((".", "!", "?", "…")) else f"{part}." for part in said)


def words_on(card: str) -> str:
    return _sentences(parts_of_card(card))
