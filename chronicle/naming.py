"""An event keeps the name that a character had at the time. A history uses the one that they have now."""

import re
from collections.abc import Mapping
from dataclasses import replace

from campaigns.events import Happening
from characters.happenings import GoodsMoved
from characters.models import Character, Stash
from play.chat.events import LooseRoll
from play.sessions.events import SessionNews

Names = Mapping[int, str]
"""By character's id. The deleted have none."""

_NAME_FIELDS = ("character", "name", "roller", "headline")
"""An event about one character has their `character_id`, and their name in the first of these that it has."""


def names_in(campaign_id: int) -> Names:
    return dict(Character.objects.filter(campaign=campaign_id).values_list("pk", "name"))


def as_now_named(seen: Happening | None, names: Names) -> Happening | None:
    """None if it is about someone who has been deleted."""
    match seen:
        case SessionNews():
            kept = (each for each in seen.awards if each.character_id in names)
            awards = tuple(each.model_copy(update={"name": names[each.character_id]}) for each in kept)
            return seen.model_copy(update={"awards": awards}) if awards or seen.what != "awarded" else None
        case GoodsMoved(character_ids=[holder_id, *_]) if seen.name != Stash.name:
            return seen.model_copy(update={"name": names[holder_id]}) if holder_id in names else None
        case LooseRoll(victim_id=int(victim_id)):
            return seen.model_copy(update={"subject": names[victim_id]}) if victim_id in names else None
        case Happening() if character_id := getattr(seen, "character_id", None):
            return _renamed(seen, names[character_id]) if character_id in names else None
    return seen


def _renamed(seen: Happening, name: str) -> Happening:
    field = next((each for each in _NAME_FIELDS if hasattr(seen, each)), None)
    if field is None or (former := getattr(seen, field)) == name:
        return seen
    changes: dict[str, object] = {field: name}
    if outcome := getattr(seen, "outcome", None):
        around = re.split(rf"(?<!\w){re.escape(former)}(?!\w)", outcome.sentence)
        changes["outcome"] = replace(outcome, sentence=name.join(around))
    return seen.model_copy(update=changes)
