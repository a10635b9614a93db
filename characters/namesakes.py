"""Names for a list in which someone must pick the right character."""

from collections import Counter
from collections.abc import Iterable

from django.db.models import prefetch_related_objects

from campaigns.fields import same_name
from characters.models import Character


def told_apart(characters: Iterable[Character], beside: Iterable[str] = ()) -> dict[Character, str]:
    """A shared name gains its player's, and then a number. `beside` are the list's other names."""
    labels = {each: each.name for each in characters}
    names = Counter(map(same_name, (*labels.values(), *beside)))
    sharing = [each for each in labels if names[same_name(each.name)] > 1]
    prefetch_related_objects(sharing, "player")
    twins: dict[tuple[str, str], list[Character]] = {}
    for each in sorted(sharing, key=lambda each: each.pk):
        twins.setdefault((same_name(each.name), str(each.player or "the GM")), []).append(each)
    for (_, player), group in twins.items():
        for number, each in enumerate(group, 1):
            which = f", no. {number}" if len(group) > 1 else ""
            labels[each] = f"{each.name} ({player}’s{which})"
    return labels


def character_choices(characters: Iterable[Character]) -> list[tuple[int, str]]:
    return [(each.pk, label) for each, label in told_apart(characters).items()]
