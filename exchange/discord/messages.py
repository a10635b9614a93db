"""Cutting Markdown into messages that fit, without breaking a link or a block of code."""

import re
from collections.abc import Iterable, Iterator

from campaigns import prose
from exchange.discord.webhook import LONGEST_MESSAGE

# A link's words and a span of code may have spaces in them.
_WORD = re.compile(r"(?:\[[^\[\]]*\]\([^\s()]*\)|`[^`]*`|\S)+\s*|\s+")
_LANGUAGE = re.compile(r"\w{0,20}")


def messages_of(lines: Iterable[str]) -> list[str]:
    """As few as will hold these lines. Only a line or a block that is too long by itself is broken."""
    messages = _packed(_blocks("\n".join(lines).splitlines()), "\n", LONGEST_MESSAGE)
    return [message.strip() for message in messages if message.strip()]


def _blocks(lines: list[str]) -> Iterator[str]:
    """Each fits in a message. A long block of code becomes several, each with fences of its own."""
    reached = 0
    for token in prose.tokens_of("\n".join(lines)):
        if token.type == "fence" and token.map:
            yield from _pieces(lines[reached : token.map[0]], LONGEST_MESSAGE)
            opening, closing = f"```{_LANGUAGE.findall(token.info)[0]}\n", "\n```"
            room = LONGEST_MESSAGE - _length(opening + closing)
            for code in _packed(_pieces(token.content.splitlines(), room), "\n", room):
                yield opening + code + closing
            reached = token.map[1]
    yield from _pieces(lines[reached:], LONGEST_MESSAGE)


def _pieces(lines: Iterable[str], room: int) -> Iterator[str]:
    for line in lines:
        words = (part for word in _WORD.findall(line) for part in _cut(word, room))
        yield from _packed(words, "", room) or [""]


def _cut(word: str, room: int) -> Iterator[str]:
    while word:
        head = word[:room].encode("utf-16-le")[: 2 * room].decode("utf-16-le", "ignore")
        yield head
        word = word[len(head) :]


def _packed(parts: Iterable[str], separator: str, room: int) -> list[str]:
    packed: list[str] = []
    for part in parts:
        if packed and _length(longer := packed[-1] + separator + part) <= room:
            packed[-1] = longer
        else:
            packed.append(part)
    return packed


def _length(text: str) -> int:
    """In UTF-16 units, the stricter way to count an emoji."""
    return len(text.encode("utf-16-le")) // 2
