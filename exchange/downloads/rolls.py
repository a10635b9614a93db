"""A roll's dice in words, for a spreadsheet or a log."""

from rules.notation.rolling import Piece, Working
from rules.notation.tree import Threshold
from rules.results import Check


def free_dice_of(working: Working) -> str:
    return " ".join(map(_piece, working.pieces))


def _piece(piece: Piece) -> str:
    """A die that does not count is in brackets."""
    faces = ((f"d{each.sides}:{each.shown or each.face}", each.counts) for each in piece.throws)
    return " ".join(face if counts else f"({face})" for face, counts in faces) or piece.text


def dice_of(check: Check) -> str:
    return " ".join(f"d{sides}:{face}" for sides, face in check.dice)


def modifiers_of(check: Check) -> str:
    known = [f"{each.reason} {each.value:+}" for each in check.modifiers if each.value]
    return ", ".join(known + ["what the GM knows"] * check.incomplete)


def target_of(thrown: Check | Working) -> tuple[int | None, str]:
    """The number to meet, and from which side."""
    match thrown:
        case Check(target=int(target), roll_under=under):
            return target, "or less" if under else "or more"
        case Working(needs=Threshold(target, at_least)):
            return target, "or more" if at_least else "or less"
    return None, ""


def _needs(thrown: Check | Working) -> str:
    target, side = target_of(thrown)
    return side and f"needs {target} {side}"


def check_in_words(check: Check) -> str:
    parts = (check.label, dice_of(check), modifiers_of(check), f"total {check.total}", _needs(check))
    return ", ".join(filter(None, parts))


def free_dice_in_words(working: Working) -> str:
    return ", ".join(filter(None, (free_dice_of(working), f"total {working.total}", _needs(working))))
