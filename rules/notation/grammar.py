"""From characters to lark's tree, and from lark's errors to a player's words."""

import re
from functools import cache
from string import ascii_uppercase

from lark import Lark, ParseTree, UnexpectedCharacters, UnexpectedToken

from rules.notation.errors import BadNotation, Span

MOST_NESTING = 20

_GRAMMAR = r"""
// Straight after dice, a sign is read as their tally. `syntax` decides whether it really counts them.
?whole: sum | sum SIGN sum -> compared
?sum: product | sum (PLUS | MINUS) product -> operation
?product: factor | product (TIMES | DIVIDE) factor -> operation
?factor: pool
    | NUMBER -> number
    | NUMBER _IN NUMBER -> chance_in
    | (PLUS | MINUS) factor -> signed
    | "(" sum ")" -> bracketed

pool: [NUMBER] "d" (NUMBER | PERCENT | FUDGE) (reroll | explode | keep | drop | tally)*
reroll: "r" [ONCE] [MINUS] NUMBER
explode: "!"
keep: "k" [HIGH | LOW] [NUMBER]
drop: "d" (HIGH | LOW) [NUMBER] | "d" NUMBER
tally: SIGN [MINUS] NUMBER

// It takes its hyphens with it, so that they are never read as minus signs.
_IN.2: /(− *)?in( *−)?/
NUMBER: /[0-9]+/
SIGN: /[<>]( *=)?|[≥≤]/
PLUS: "+"
MINUS: "−"
TIMES: "×"
DIVIDE: "÷"
PERCENT: "%"
FUDGE: "f"
ONCE: "o"
HIGH: "h"
LOW: "l"
%ignore " "
"""

_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_SPELLINGS = {
    "−": "-‐‑‒–—ー",
    "×": "*x",
    "÷": "/",
    # Invisible marks, which come along when text is pasted.
    " ": "\u200b\u200e\u200f\u2060\ufeff",
    **{letter.lower(): letter for letter in ascii_uppercase},
}
_USUAL = {ord(other): usual for usual, others in _SPELLINGS.items() for other in others} | {ord("X"): "×"}


def standardised(text: str) -> str:
    """One spelling of everything. Each character becomes exactly one, so positions stay true."""
    return re.sub(r"\s", " ", text).translate(_FULL_WIDTH).translate(_USUAL)


def read(plain: str, typed: str) -> ParseTree:
    """The tree of `plain`, which is standardised and has no label. Errors quote from `typed`."""
    if not plain.strip():
        raise BadNotation("Type some dice, such as 2d6+1.", Span(0))
    _check_brackets(plain)
    try:
        return _parser().parse(plain)
    except UnexpectedCharacters as error:
        raise _fault(plain, typed, Span(error.pos_in_stream or 0), expected=set()) from None
    except UnexpectedToken as error:
        ended = error.token.type == "$END"
        span = Span(len(plain)) if ended else Span(error.token.start_pos or 0, len(error.token))
        raise _fault(plain, typed, span, error.expected) from None


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="whole", parser="lalr", lexer="basic", propagate_positions=True)


def _check_brackets(plain: str) -> None:
    opened: list[int] = []
    for at, character in enumerate(plain):
        if character == "(":
            opened.append(at)
            if len(opened) > MOST_NESTING:
                raise BadNotation(f"Parentheses can go at most {MOST_NESTING} levels deep.", Span(at))
        elif character == ")":
            if not opened:
                raise BadNotation("This “)” has no “(” before it.", Span(at))
            opened.pop()
    if opened:
        raise BadNotation("This “(” is never closed.", Span(opened[-1]))


def _fault(plain: str, typed: str, span: Span, expected: set[str]) -> BadNotation:
    # Words begin with notation often enough ("damage", "kick") that the parser stops partway through one.
    for word in re.finditer(r"[^\W\d_]{3,}|\b(?:to|vs|at|of|on)\b", typed):
        if word.start() <= span.at < word.end():
            message = f"“{word[0]}” is not dice notation. For a label, put # before it."
            return BadNotation(message, Span(word.start(), len(word[0])))
    where = slice(span.at, span.at + span.length)
    if not expected:
        return BadNotation(_about_a_stranger(plain[where], typed[where]), span)
    return BadNotation(
        _about_the_order(plain[: span.at].rstrip(), plain[where], typed[where], expected), span
    )


def _about_a_stranger(character: str, typed: str) -> str:
    if character == "=":
        return "To set a target, use >=, <=, > or <, as in 1d20+3>=14."
    if character in ".,":
        return "Use whole numbers, with no points or commas."
    name = f"“{typed}”" if typed.isprintable() else "A hidden character"
    return f"{name} is not dice notation. For a label, put # before it."


def _about_the_order(before: str, found: str, typed: str, expected: set[str]) -> str:
    if "FUDGE" in expected or re.search(r"in *−?$", before):
        return "Say how many sides the die has, as in 2d6 or 2-in-6."
    if re.search(r"[<>=≥≤][ −]*$", before):
        return "Say which number the dice must reach, as in 2d6>=9."
    if "LPAR" in expected:
        missing = "A number or some dice must come"
        return f"{missing} before “{typed}”." if found else f"This ends too soon. {missing} next."
    if re.search(r"r[ o−]*$", before):
        return "Say which face to reroll, as in 1d6r1."
    if before.endswith("d"):
        return "Say how many dice to drop, as in 4d6d1, or put + before more dice."
    if found[0] in "0123456789(d":
        return f"Put +, −, × or ÷ before “{typed}”."
    if found[0] in "<>≥≤":
        return "A roll has one target, which comes last, as in 1d20+3>=14."
    if found[0] in "!kr":
        return f"“{typed}” must come straight after some dice."
    return f"“{typed.strip()}” does not belong here. For a label, put # before it."
