"""What an earlier roll rules out: a second rush at a lock, a text that stumped the reader, a jam."""

from typing import cast

from django.db.models import Q, QuerySet

from campaigns.models import Event, GameSession
from campaigns.writes import Forbidden, Write, existing, player_change
from characters.models import Character
from database.precompiled import precompiled
from play.models import Bar, BarColumns, Roll
from play.rolls.events import BarLifted
from rules.errors import Refused


@precompiled
def _bars(campaign_id: int, character_id: int, level: int) -> QuerySet[Bar]:
    bars = Bar.objects.filter(Q(character=character_id) | Q(character=None), campaign=campaign_id)
    return bars.filter(Q(until_level=None) | Q(until_level__gt=level)).select_related("roll__target")


def bars_on(character: Character) -> list[Bar]:
    bars = _bars(character.campaign_id, character.pk, character.level)
    for bar in bars:
        bar.campaign = character.campaign
    return bars


def at_same_subject(roll: Roll) -> list[Bar]:
    if not roll.declared.words.barred:
        return []
    bars = (bar for bar in bars_on(roll.character) if bar.action == roll.action)
    return [bar for bar in bars if bar.is_about(roll.subject, roll.named_target)]


def columns_of(bar: Bar) -> BarColumns:
    return cast(BarColumns, {name: getattr(bar, name) for name in BarColumns.__annotations__})


def refuse_if_barred(roll: Roll) -> None:
    for bar in at_same_subject(roll):
        if bar.stops(roll.facts):
            advice = "" if bar.subject else " For another one, name it in the skill’s options."
            raise Refused(f"{bar}{advice}", field="subject")


def forget_stale(session: GameSession) -> None:
    """A failed rush or argument outlasts one break between sessions. Jams and stumped readers stay."""
    passing = session.campaign.bars.filter(until_level=None).exclude(character=None)
    passing.exclude(roll__session=session).delete()


@player_change
def lift_bar(write: Write, *, bar_id: int) -> Event:
    bar = existing(write.campaign.bars.select_related("character"), "note", pk=bar_id)
    own = bar.players_can_lift and bar.character and bar.character.answers_to(write.member)
    if not (own or write.member.is_gm):
        raise Forbidden("Only a GM can allow that.")
    lifted = BarLifted(action=bar.words.name, subject=bar.known_subject, by=write.member.name)
    # Two rolls that were told or amended late can each have barred the same thing.
    for twin in write.campaign.bars.filter(action=bar.action, character=bar.character):
        if twin.is_about(bar.subject, bar.target) and twin.until_level == bar.until_level:
            twin.delete()
    return write.record(lifted)
