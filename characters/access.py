"""Finding a character, for a page and for a change."""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from campaigns.access import acting, seat_or_404
from campaigns.models import Event
from campaigns.writes import Actor, Forbidden, Write
from characters.deltas import Delta
from characters.happenings import Loot, SheetChanged, SheetShifted
from characters.models import Character
from database.precompiled import one, precompiled
from rules.errors import Refused


def refuse_others(character: Character, by: Actor | Write) -> Character:
    if not character.answers_to(by.member):
        raise Forbidden(f"Only {character.name}’s player or a GM can do that.")
    return character


def controlled_or_404(request: HttpRequest, campaign_id: int, character_id: int) -> tuple[Actor, Character]:
    by = acting(request, seat_or_404(request, campaign_id))
    return by, refuse_others(get_object_or_404(by.member.campaign.characters, pk=character_id), by)


@precompiled
def _character(campaign_id: int, character_id: int) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign_id, pk=character_id)


def controlled(write: Write, character_id: int) -> Character:
    character = one(_character(write.campaign.pk, character_id))
    if character is None:
        raise Refused("That character is no longer there.")
    character.campaign = write.campaign
    return refuse_others(character, write)


def adventuring(write: Write, character_id: int) -> Character:
    character = controlled(write, character_id)
    if not character.is_active:
        raise Refused(f"{character.name} is no longer adventuring.")
    return character


def on_behalf(write: Write, character: Character) -> str:
    """The name of whoever acts, unless it is the character's own player."""
    return "" if character.player_id == write.member.pk else write.member.name


def tell(
    write: Write,
    character: Character,
    what: str,
    *,
    loot: tuple[Loot, ...] = (),
    status: str = "",
    roster: bool = False,
) -> Event:
    by = on_behalf(write, character)
    return write.record(
        SheetChanged(
            character_id=character.pk,
            name=character.name,
            what=what,
            by=by,
            loot=loot,
            status=status,
            roster=roster,
        )
    )


def tell_undoable(
    write: Write, character: Character, what: str, deltas: Sequence[Delta], loot: tuple[Loot, ...] = ()
) -> Event:
    by = on_behalf(write, character)
    told = SheetShifted(
        character_id=character.pk, name=character.name, what=what, by=by, deltas=tuple(deltas), loot=loot
    )
    return write.record(told, owner_id=character.player_id)
