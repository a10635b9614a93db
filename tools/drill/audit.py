"""Holds the database, each browser and Discord to what the drill knows that it sent."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from tools.drill.browsers import Browser, Frame
from tools.drill.records import Action, Finding, StoredTable
from tools.drill.tables import Table

MOST_MISSED = 1000
"""A browser that has missed more is told to reload."""


class Audit:
    def __init__(self, table: Table, stored: StoredTable) -> None:
        self.table, self.stored = table, stored
        self.numbers = {event.public_id: event.number for event in stored.events}
        self.played = [event for event in stored.events if event.number > table.seating.last_event_number]
        by_key = {action.key: action for action in table.actions}
        self.actions = {e.public_id: by_key[e.request_key] for e in self.played if e.request_key in by_key}
        """By their events' ids, in the log's order."""

    def findings(self) -> Iterator[Finding]:
        yield from self._of_the_log()
        yield from self._of_the_rows()
        for browser in self.table.browsers:
            yield from self._of_the_feed(browser)

    def _of_the_log(self) -> Iterator[Finding]:
        stored = set(self.actions.values())
        for action in self.table.actions:
            if action.acknowledged_at and action not in stored:
                yield Finding("lost", f"The log lacks the acknowledged {action}.")
        for event in self.played:
            if event.public_id not in self.actions:
                yield Finding("duplicated", f"The log’s event {event.number} is one more than was asked for.")
        if sorted(self.numbers.values()) != list(range(1, len(self.stored.events) + 1)):
            yield Finding("damaged", "The log’s numbers have a gap.")
        latest_sent = 0
        for action in self.actions.values():
            if 0 < action.acknowledged_at < latest_sent:
                yield Finding("misordered", f"The log has {action} after one that was sent later.")
            latest_sent = max(latest_sent, action.sent_at)

    def _of_the_rows(self) -> Iterator[Finding]:
        rows = Counter(self.stored.rolls)
        for subject in self.table.rolls:
            if rows[subject] != 1:
                yield Finding("duplicated" if rows[subject] else "lost", f"A roll has {rows[subject]} rows.")
        for pk, sheet in self.stored.sheets.items():
            quarters, damage = self.table.quarters[pk], self.table.damage[pk]
            if not sheet.quarters == sheet.quarters_in_ledger == quarters:
                figures = f"{sheet.quarters} quarters, its ledger {sheet.quarters_in_ledger}"
                yield Finding("unbalanced", f"A sheet has {figures}, and the drill gave {quarters}.")
            if sheet.damage != damage:
                yield Finding(
                    "unbalanced", f"A sheet has {sheet.damage} damage, and the drill dealt {damage}."
                )

    def _of_the_feed(self, browser: Browser) -> Iterator[Finding]:
        name = browser.name
        frames = [frame for visit in browser.visits for frame in visit.frames]
        times = Counter(frame.event_id for frame in frames)
        reloaded_past: set[str] = set()
        for missed in self._missed_at_each_reload(browser):
            reloaded_past |= missed
            if len(missed) <= MOST_MISSED:
                yield Finding("misanswered", f"{name} was told to reload, {len(missed)} events behind.")
        for event_id, action in self.actions.items():
            if name in action.told and not times[event_id] and event_id not in reloaded_past:
                yield Finding("lost", f"{name} never got {action}.")
            if times[event_id] > 1:
                yield Finding("duplicated", f"{name} got {action} {times[event_id]} times.")
        for frame in frames:
            if frame.event_id not in self.numbers:
                yield Finding("lost", f"{name} got an event that the log lacks.")
            elif frame.event_id in self.actions:
                yield from _of_a_frame(name, frame, self.actions[frame.event_id])
        numbers = [self.numbers[frame.event_id] for frame in frames if frame.event_id in self.numbers]
        for earlier, later in pairwise(numbers):
            if later < earlier:
                yield Finding("misordered", f"{name} got event {later} after {earlier}.")
        allowed = {marker for action in self.table.actions for marker in action.told.get(name, ())}
        for marker in browser.markers_in_replies - allowed:
            yield Finding("leaked", f"A page gave {name} the word {marker}.")

    def _missed_at_each_reload(self, browser: Browser) -> Iterator[set[str]]:
        """The events that a fresh page stood in for."""
        for visit, following in pairwise(browser.visits):
            gap = range(self.numbers.get(visit.last_seen, 0) + 1, self.numbers.get(following.cursor, 0) + 1)
            yield {
                event_id
                for event_id, action in self.actions.items()
                if self.numbers[event_id] in gap and browser.name in action.told
            }


def _of_a_frame(name: str, frame: Frame, action: Action) -> Iterator[Finding]:
    if name not in action.told:
        yield Finding("leaked", f"{name} was told of {action}.")
        return
    parts = {
        f"word {marker}": (marker in frame.markers, marker in action.told[name])
        for marker in frame.markers | action.told[name]
    }
    if action.shown_dice is not None:
        parts["dice"] = frame.has_dice, name in action.shown_dice
    if action.shown_outcome is not None:
        parts["outcome"] = frame.has_outcome, name in action.shown_outcome
    # A GM's card must hold each secret, or its absence from the others would prove nothing.
    for part, (is_there, is_due) in parts.items():
        if is_there and not is_due:
            yield Finding("leaked", f"{name} got the {part} of {action}.")
        elif is_due and not is_there:
            yield Finding("lost", f"{name}’s card of {action} lacks its {part}.")


def of_discord(tables: list[Table], posted: Counter[str]) -> Iterator[Finding]:
    """A worker that dies before it has noted Discord's answer posts again, so a repeat is no finding."""
    due = {action.posted: action for table in tables for action in table.actions if action.posted}
    for marker in due.keys() - posted.keys():
        yield Finding("lost", f"Discord never got {due[marker]}.")
    for marker in posted.keys() - due.keys():
        yield Finding("leaked", f"Discord got the word {marker}.")
