"""Deleting a character, and bringing them back. `Character.objects` is what hides them meanwhile."""

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.models import Event, Member, undo_horizon
from campaigns.writes import Write, existing, player_change
from characters.access import controlled, refuse_others, tell
from characters.creation import MOST_CHARACTERS
from characters.levels import open_classic_account
from characters.models import Character
from play.models import Aim, Timer
from play.scene.events import SceneTouched, ScreenTouched
from play.scene.requests import excuse
from rules.errors import Refused


@player_change
def delete_character(write: Write, *, character_id: int) -> Event:
    character = controlled(write, character_id)
    event = tell(write, character, "is deleted", roster=True)
    excuse(write, character)
    Timer.objects.filter(bearer=character).delete()
    Aim.objects.filter(character=character).delete()
    character.deleted_at = timezone.now()
    character.save(update_fields=["deleted_at"])
    write.record(SceneTouched())
    write.record(ScreenTouched())
    return event


def restorable_by(seat: Member) -> QuerySet[Character]:
    deleted = Character.with_deleted.filter(campaign=seat.campaign_id, deleted_at__gt=undo_horizon())
    return deleted if seat.is_gm else deleted.filter(player=seat) if seat.plays else deleted.none()


@player_change
def restore_character(write: Write, *, character_id: int) -> Event:
    campaign = write.campaign
    everyone = campaign.characters(manager="with_deleted").all()
    character = refuse_others(existing(everyone, "character", pk=character_id), write)
    if not restorable_by(write.member).filter(pk=character_id).exists():
        raise Refused(f"{character.name} is not among the recently deleted.")
    if campaign.characters.count() >= MOST_CHARACTERS:
        raise Refused(f"A campaign holds at most {MOST_CHARACTERS:,} characters. Delete another first.")
    if not character.fits(campaign.rules):
        raise Refused(f"The house rules have changed, and no longer have a place for {character.name}.")
    # The campaign may have turned to classic XP meanwhile.
    if campaign.versions.filter(created_at__gt=character.deleted_at).exists():
        open_classic_account(character)
    character.deleted_at = None
    character.save(update_fields=["deleted_at"])
    return tell(write, character, "is brought back", roster=True)
