"""Finding things. Only the rows of the viewer's own audience are ever looked at."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaigns.events import render_card
from campaigns.models import Audience, Member
from characters.models import Character
from chronicle import writings
from chronicle.digests import STRETCH, stretches_about, stretches_with
from chronicle.folding import fold
from chronicle.models import Entry, Kind, Mark
from chronicle.models.index import EntryQuerySet
from chronicle.naming import Names, as_now_named, names_in

PAGE_SIZE = 20
MOST_TERMS = 8
WORDS_BEFORE, WORDS_SHOWN, LONGEST_WORD = 10, 40, 60

_TERM = re.compile(r'["“”]([^"“”]+)["“”]|([^\s"“”]+)')
_EMPHASIS = re.compile(r"(?<![\w*])\*{1,3}(?=\w)|(?<=[^\s*])\*{1,3}(?![\w*])")


def terms_in(query: str) -> list[str]:
    """Words, and phrases in quotation marks."""
    folded = (fold(phrase or word) for phrase, word in _TERM.findall(query))
    return list(dict.fromkeys(filter(None, folded)))


@dataclass(frozen=True)
class Query:
    terms: Sequence[str] = ()
    kind: str = ""
    character: int | None = None
    skill: str = ""
    outcome: str = ""
    session: int | None = None
    before: UUID | None = None
    """The last card of the page before."""


@dataclass(frozen=True)
class Hit:
    """A card, or an excerpt under a title."""

    session: int | None
    html: SafeString
    title: str = ""
    address: str = ""


@dataclass(frozen=True)
class Results:
    hits: Sequence[Hit]
    more_after: UUID | None


def search(viewer: Member, query: Query) -> Results:
    names = names_in(viewer.campaign_id)
    found = _matching(viewer, query, names).select_related("event").defer("words")
    entries = list(found.order_by("-stretch", "-place")[: PAGE_SIZE + 1])
    shown = entries[:PAGE_SIZE]
    more_after = shown[-1].card if len(entries) > PAGE_SIZE else None
    return Results(_hits(viewer, shown, query.terms, names), more_after)


def _matching(viewer: Member, query: Query, names: Names) -> EntryQuerySet:
    known = Entry.objects.known_to(viewer)
    entries = _with_words(known.in_campaign(viewer.campaign_id), viewer, query, names)
    wanted: dict[str, object] = {
        "kind": query.kind,
        "character_id": query.character,
        "skill": query.skill,
        "mark" if query.outcome in Mark.values else "outcome": query.outcome,
    }
    entries = entries.filter(**{column: value for column, value in wanted.items() if value})
    if query.session:
        session = viewer.campaign.sessions.filter(number=query.session).values_list("pk", flat=True).first()
        entries = entries.filter(session=session) if session else entries.none()
    if query.before:
        # A card that is hidden from the viewer is to them like one that never was.
        places = dict(known.filter(card=query.before).values_list("campaign", "place"))
        if viewer.campaign_id in places:
            place = places[viewer.campaign_id]
            entries = entries.filter(stretch__lte=place // STRETCH, place__lt=place)
    return entries


def _with_words(entries: EntryQuerySet, viewer: Member, query: Query, names: Names) -> EntryQuerySet:
    """A character's name also finds the cards from when they had another."""
    words = [each for each in (query.kind, query.outcome, fold(query.skill)) if each]
    stretches = []
    for term in query.terms:
        found = Q(words__contains=term)
        if named := [pk for pk, name in names.items() if term in fold(name)]:
            found |= Q(character_id__in=named, event__isnull=False)
            stretches.append(stretches_with(viewer, [term]) | stretches_about(viewer, named))
        else:
            words.append(term)
        entries = entries.filter(found)
    if words:
        stretches.append(stretches_with(viewer, words))
    return entries.filter(stretch__in=set.intersection(*stretches)) if stretches else entries


def _hits(viewer: Member, entries: Sequence[Entry], terms: Sequence[str], names: Names) -> list[Hit]:
    campaign = viewer.campaign
    numbers = dict(
        campaign.sessions.filter(pk__in={each.session_id or 0 for each in entries}).values_list(
            "pk", "number"
        )
    )
    texts = writings.texts_of({each.session_id or 0 for each in entries if each.kind == Kind.LOG})
    noted = campaign.characters.in_bulk({each.character_id for each in entries if each.kind == Kind.NOTES})
    hits = []
    for entry in entries:
        number = numbers.get(entry.session_id or 0)
        seen = entry.event and as_now_named(entry.seen_by(Audience.of(viewer, entry.event.owner_id)), names)
        if entry.event and seen:
            hits.append(Hit(number, render_card(entry.event, seen)))
        elif entry.kind == Kind.LOG and entry.session_id in texts and number:
            part = writings.part_of(entry)
            address = reverse("recap" if part == writings.RECAP else "session", args=[campaign.pk, number])
            text = texts[entry.session_id][part]
            hits.append(Hit(number, excerpt(text, terms), writings.PART_NAMES[part], address))
        elif (
            entry.kind == Kind.NOTES
            and (character := noted.get(entry.character_id))
            and character.answers_to(viewer)
        ):
            hits.append(_in_notes(character, entry, terms))
    return hits


def _in_notes(character: Character, entry: Entry, terms: Sequence[str]) -> Hit:
    if entry.least == Audience.GM:
        text, title, anchor = character.gm_notes, f"The GM’s notes on {character}", "gm-notes"
    else:
        text, title, anchor = character.notes, f"{character}’s notes", "notes"
    return Hit(None, excerpt(text, terms), title, f"{character.get_absolute_url()}#{anchor}")


def excerpt(text: str, terms: Sequence[str]) -> SafeString:
    """The words round the first match, with those that match marked, and without Markdown's asterisks."""
    text = _EMPHASIS.sub("", text)
    words, pieces = text.split(), [piece for term in terms for piece in term.split()]
    folded = fold(text)
    first = min((at for term in terms if (at := folded.find(term)) >= 0), default=0)
    start = max(0, folded.count(" ", 0, first) - WORDS_BEFORE)
    parts = ["…"] * (start > 0)
    for word in words[start : start + WORDS_SHOWN]:
        plain = fold(word)
        matches = [plain.index(piece) for piece in pieces if piece in plain]
        shown = _shortened(word, min(matches, default=0))
        parts.append(format_html("<mark>{}</mark>", shown) if matches else shown)
    parts += ["…"] * (start + WORDS_SHOWN < len(words))
    return format_html_join(" ", "{}", ((part,) for part in parts))


def _shortened(word: str, at: int) -> str:
    """Some scripts have no spaces, so a "word" can be a page long."""
    if len(word) <= LONGEST_WORD:
        return word
    start = max(0, at - LONGEST_WORD // 3)
    return f"{'…' * (start > 0)}{word[start : start + LONGEST_WORD]}…"
