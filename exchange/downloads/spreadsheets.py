"""Rolls and XP as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

from django.db.models import Q

from campaigns.models import Member
from characters.models import LedgerEntry
from exchange.downloads.cards import BATCH, cards_known_to
from exchange.downloads.rolls import check_in_words, dice_of, free_dice_of, modifiers_of, target_of
from exchange.plain import PlainRoll, plain_roll

Cells = Sequence[str | int | float | None]

ROLL_HEADINGS = (
    *("Time (UTC)", "Session", "Who", "Roll", "Against", "Dice", "Modifier", "Modifiers", "Total", "Target"),
    *("Needs", "Other throws", "Chance (%)", "Outcome", "What happened", "Notes", "Seen", "Voided"),
)
XP_HEADINGS = (
    *("Time (UTC)", "Session", "Character", "Entry", "XP", "XP after", "Levels", "Level after"),
    *("Hit points", "Skill points", "Reason", "Undone", "Kind of XP"),
)

# Wherever a cell could begin: a spreadsheet that expects semicolons or tabs splits even inside quotes.
_FORMULA = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=(?:[^\S\t\r\n]|")*+[=+\-@＝＋－＠])|^(?=\s)""")


def as_text(cell: str) -> str:
    return _FORMULA.sub("'", cell)


def csv_lines(headings: Cells, rows: Iterable[Cells]) -> Iterator[str]:
    # Without the mark, Excel would not read it as UTF-8.
    yield "\N{BYTE ORDER MARK}" + _line(headings)
    yield from map(_line, rows)


def _line(cells: Cells) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(as_text(cell) if isinstance(cell, str) else cell for cell in cells)
    return line.getvalue()


def _time(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %H:%M:%S}"


def roll_rows(viewer: Member) -> Iterator[Cells]:
    numbers: dict[int | None, int] = dict(viewer.campaign.sessions.values_list("pk", "number"))
    for first, seen in cards_known_to(viewer, Q()):
        if roll := plain_roll(seen):
            yield (
                *(_time(first.created_at), numbers.get(first.session_id), roll.who, roll.what, roll.subject),
                *_throws(roll),
                None if roll.chance is None else round(float(100 * roll.chance), 2),
                *((roll.outcome.headline, roll.outcome.sentence) if roll.outcome else ("", "")),
                *(", ".join(roll.notes), roll.visibility, "yes" * roll.voided),
            )


def _throws(roll: PlainRoll) -> Cells:
    if roll.working:
        return free_dice_of(roll.working), None, "", roll.working.total, *target_of(roll.working), ""
    if not roll.checks:
        return "", None, "", None, None, "", ""
    own = next((check for check in roll.checks if not check.secret), roll.checks[0])
    others = " / ".join(check_in_words(check) for check in roll.checks if check is not own)
    return dice_of(own), own.bonus, modifiers_of(own), own.total, *target_of(own), others


def xp_rows(viewer: Member) -> Iterator[Cells]:
    """Every seat may read every ledger."""
    entries = LedgerEntry.objects.filter(character__in=viewer.campaign.characters.all()).order_by("pk")
    entries = entries.select_related("character", "session", "reversal")
    entries = entries.defer("character__notes", "character__gm_notes", "session__log", "session__gm_log")
    points = "Points" if viewer.campaign.rules.tables.advancement == "granted" else "Classic"
    after = 0
    while batch := list(entries.filter(pk__gt=after)[:BATCH]):
        for entry in batch:
            number = entry.session.number if entry.session else None
            yield (
                *(_time(entry.created_at), number, entry.character.name),
                entry.get_kind_display(),
                entry.points or _whole(entry.quarters),
                entry.balance if entry.in_points or entry.balance is None else _whole(entry.balance),
                *(entry.levels, entry.level_after, entry.hit_points, entry.skill_points),
                *(entry.reason, "yes" * entry.is_undone),
                points if entry.counts_points else "Banked",
            )
        after = batch[-1].pk


def _whole(quarters: int) -> int | float:
    return quarters / 4 if quarters % 4 else quarters // 4
