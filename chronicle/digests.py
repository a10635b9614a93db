"""Which stretches of the index a search can skip, so that a rare word costs no reading of every card."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from django.db.models import QuerySet

from campaigns.models import Audience, Member
from chronicle.models import Digest, Entry
from chronicle.models.index import EntryQuerySet

STRETCH = 256
"""Places."""

_SEARCHED = ("words", "kind", "outcome", "mark")


def swap_entries(campaign_id: int, stale: EntryQuerySet, fresh: Sequence[Entry]) -> None:
    for entry in fresh:
        entry.stretch = entry.place // STRETCH
    touched = {*stale.values_list("stretch", flat=True), *(entry.stretch for entry in fresh)}
    stale.delete()
    Entry.objects.bulk_create(fresh)
    digest(campaign_id, touched)


def digest(campaign_id: int, stretches: Collection[int]) -> None:
    """From nothing, so that no word outlasts a purge."""
    words: dict[tuple[int, int], set[str]] = defaultdict(set)
    entries = Entry.objects.filter(campaign=campaign_id, stretch__in=stretches)
    rows = entries.values_list("stretch", "least", "owner_id", "character_id", *_SEARCHED)
    for stretch, least, owner_id, character_id, *texts in rows:
        readers = {Audience.TABLE: Digest.TABLE, Audience.OWNER: owner_id or Digest.GM}
        about = [_mention(character_id)] if character_id else []
        words[stretch, readers.get(least, Digest.GM)].update(about, *map(str.split, texts))
    Digest.objects.filter(campaign=campaign_id, stretch__in=stretches).delete()
    Digest.objects.bulk_create(
        Digest(campaign_id=campaign_id, stretch=stretch, reader=reader, words=" ".join(sorted(found)))
        for (stretch, reader), found in words.items()
    )


def stretches_with(viewer: Member, texts: Iterable[str]) -> set[int]:
    """Not a subquery, with which Postgres could not tell a rare word from a common one."""
    digests = _known_to(viewer)
    for word in {word for text in texts for word in text.split()}:
        digests = digests.filter(words__contains=word)
    return set(digests.values_list("stretch", flat=True))


def stretches_about(viewer: Member, character_ids: Collection[int]) -> set[int]:
    """With an entry for any of these characters."""
    digests = _known_to(viewer).filter(words__regex=_mention(f"({'|'.join(map(str, character_ids))})"))
    return set(digests.values_list("stretch", flat=True))


def _mention(character_id: int | str) -> str:
    return f"@{character_id}@"


def _known_to(viewer: Member) -> QuerySet[Digest]:
    digests = Digest.objects.filter(campaign=viewer.campaign_id)
    if viewer.is_gm:
        return digests
    return digests.filter(reader__in=[Digest.TABLE, viewer.pk] if viewer.plays else [Digest.TABLE])
