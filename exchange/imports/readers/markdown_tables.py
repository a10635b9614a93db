"""A table copied from a wiki, a chat or a page of notes."""

import re
from functools import cache
from typing import TYPE_CHECKING

from exchange.imports.readers import limits

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_MARK = re.compile(r"[*_`~<&\\\[]")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]]{0,200}&#124;)?([^\[\]]{1,200})\]\]")
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)


def is_table(text: str) -> bool:
    """Told by the rule under its header, or by the bar before each row."""
    return bool(re.search(r"(?m)^ {0,3}(?:\||:?-{3,40}:? {0,40}\|)", text))


def ready_to_split(text: str) -> str:
    """A bar inside a cell is written \\|."""
    limits.at_most(limits.LONGEST_HTML, len(text), "characters in the Markdown table")
    limits.at_most(limits.MOST_TAGS, len(_MARK.findall(text)), "marks of Markdown")
    return text.replace("\\|", "&#124;")


def with_line_breaks(cell: str) -> str:
    return _BREAK.sub("\n", cell).replace("&#124;", "|")


def plain(cell: str) -> str:
    """What the cell would show: a link's label, and words without their emphasis."""
    if not _MARK.search(cell):
        return cell
    [inline] = _parser().parseInline(_BREAK.sub("&#10;", _WIKI_LINK.sub(r"\1", cell)))
    shown = (token.content for token in inline.children or () if token.type in ("text", "code_inline"))
    return "".join(shown).strip()


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # Here, because most files are not Markdown.

    return MarkdownIt().enable("strikethrough")
