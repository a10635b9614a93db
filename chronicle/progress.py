"""Each character's level and XP after each session, worked back from what their sheet says now."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from django.db.models import Q, Sum

from campaigns import wording
from campaigns.charts import STYLES, Chart, Series, Value, plain
from campaigns.models import Campaign
from characters.models import Character, Status
from characters.namesakes import told_apart
from chronicle.models import Entry, Mark, Step
from play.sessions.attendance import who_came

PAGE_SIZE = 30
MOST_CHARACTERS = 3 * STYLES
START = "Start"


@dataclass(frozen=True)
class Progress:
    levels: Chart
    xp: Chart


def party_during(campaign: Campaign, numbers: Sequence[int], *, is_latest: bool) -> list[Character]:
    """Those still adventuring come first, and retainers after the rest."""
    sessions = list(campaign.sessions.filter(number__in=numbers).values_list("pk", flat=True))
    came = Q(pk__in=set[int]().union(*who_came(campaign, sessions).values()))
    characters = campaign.characters.filter(came | Q(status=Status.ACTIVE) if is_latest else came)
    characters = characters.defer("notes").select_related("player")
    return sorted(characters, key=lambda each: (not each.is_active, each.is_retainer, each.pk))


def progress_of(
    campaign: Campaign, characters: Sequence[Character], chapters: Sequence[int]
) -> list[Progress]:
    """`chapters` are in the order played. A chart has as many characters as there are styles of line."""
    played = [0, *campaign.sessions.as_played().values_list("number", flat=True)]
    places = {chapter: place for place, chapter in enumerate(played)}
    in_points = campaign.rules.tables.advancement != "roll"
    unit = "entry__points" if in_points else "entry__quarters"
    gains = _gains(campaign, characters, chapters, played[places[chapters[-1]] + 1 :], unit)
    spans = _spans(campaign, characters, places)
    levels, xp = [], []
    for character, name in told_apart(characters).items():
        level, held = character.level, character.xp_points if in_points else character.xp_quarters
        first, last = spans[character.pk]
        levels_back: list[Value | None] = []
        xp_back: list[Value | None] = []
        for later, chapter in zip([None, *chapters[:0:-1]], chapters[::-1], strict=True):
            levels_gained, xp_gained = gains.get((character.pk, later), (0, 0))
            level, held = level - levels_gained, held - xp_gained
            there = first <= places[chapter] and (last is None or places[chapter] <= last)
            # A past session that was recorded late may have spent what was only gained after its date.
            levels_back.append(max(1, level) if there else None)
            xp_back.append(max(0, held if in_points else held / 4) if there else None)
        levels.append(Series(name, levels_back[::-1]))
        xp.append(Series(name, xp_back[::-1]))
    labels = [chapter or START for chapter in chapters]
    xp_title, write = ("XP", plain) if in_points else ("XP in the bank", _in_quarters)
    chart = partial(Chart, across="After session", labels=labels, whole_steps=True, fans_out=True)
    return [
        Progress(
            chart("Level", series=levels[start : start + STYLES]),
            chart(xp_title, series=xp[start : start + STYLES], write=write),
        )
        for start in range(0, len(characters), STYLES)
    ]


def _in_quarters(value: Value) -> str:
    return wording.xp(round(value * 4))


def _gains(
    campaign: Campaign,
    characters: Sequence[Character],
    chapters: Sequence[int],
    later: Sequence[int],
    unit: str,
) -> dict[tuple[int, int | None], tuple[int, int]]:
    """Levels and XP by character and chapter. All that came in the `later` ones is under None."""
    ids = {character.pk for character in characters}
    steps, sums = Step.objects.filter(campaign=campaign), (Sum("entry__levels"), Sum(unit))
    within = steps.filter(chapter__in=chapters).values_list("entry__character", "chapter").annotate(*sums)
    since = steps.filter(chapter__in=later).values_list("entry__character").annotate(*sums)
    rows = [*within, *((pk, None, levels, xp) for pk, levels, xp in since)]
    return {(pk, chapter): (levels, xp) for pk, chapter, levels, xp in rows if pk in ids}


def _spans(
    campaign: Campaign, characters: Sequence[Character], places: Mapping[int, int]
) -> dict[int, tuple[int, int | None]]:
    """The places of the chapters in which each joined, and left if they have."""
    entries = Entry.objects.filter(campaign=campaign, chapter__isnull=False)
    rows = sorted(entries.values_list("place", "character_id", "mark", "chapter"))
    latest = {(pk, mark): places.get(chapter or 0) for _, pk, mark, chapter in rows}
    return {
        each.pk: (
            latest.get((each.pk, Mark.JOINED)) or 0,
            None if each.is_active else latest.get((each.pk, Mark.STATUS)),
        )
        for each in characters
    }
