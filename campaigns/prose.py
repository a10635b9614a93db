"""People's Markdown, read once for each text and at a bounded cost."""

import re
from hashlib import sha256
from threading import Condition

import nh3
from cachetools import LRUCache, cached
from django.utils.html import linebreaks
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

MOST_STEPS = 100_000
"""A line, a mark, a run of words and a table's cell are each a few. The longest real log takes a third."""
DEEPEST = 30
CACHED_CHARACTERS = 8_000_000


class _TooIntricate(Exception):
    pass


def _count_a_step(state: StateBlock | StateInline, *_: object) -> bool:
    """A rule that matches nothing. Brackets, quotes and sparse tables all cost far more than their length."""
    state.env["steps"] += 1
    if state.env["steps"] + len(state.tokens) > MOST_STEPS or state.level > DEEPEST:
        raise _TooIntricate
    return False


# An image would have each reader's browser call another site. A reference repeats its address at each use,
# so a page of them can come to gigabytes.
_MARKDOWN = MarkdownIt("js-default", {"breaks": True}).disable(["image", "reference"])
_MARKDOWN.block.ruler.before("table", "count", _count_a_step, {"alt": ["paragraph", "blockquote", "list"]})
_MARKDOWN.inline.ruler.before("text", "count", _count_a_step)


def tokens_of(text: str) -> list[Token]:
    """None at all, if it is too intricate."""
    try:
        return _MARKDOWN.parse(text, {"steps": 0})
    except _TooIntricate:
        return []


# The condition makes a table of readers wait for the first of them, and not each do the same work.
@cached(
    LRUCache(CACHED_CHARACTERS, getsizeof=lambda html: len(html) + 300),  # An entry has a size of its own.
    key=lambda text: sha256(text.encode()).digest(),
    condition=Condition(),
)
def as_html(text: str) -> SafeString:
    """What is too intricate to format is shown as it was typed."""
    if tokens := tokens_of(text):
        return mark_safe(nh3.clean(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})))
    return mark_safe(linebreaks(text, autoescape=True) if text.strip() else "")


def without_html(text: str) -> str:
    """For a file. Our pages show HTML as text, but another reader of Markdown might run it."""
    return re.sub(r"(\\.)|<(?!https?://)(?=[a-zA-Z/!?])", lambda match: match[1] or r"\<", text)
