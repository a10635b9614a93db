"""Making a roll, and telling the table of it."""

from dataclasses import replace
from uuid import UUID

from django.db.models import QuerySet

from campaigns.models import Event
from campaigns.writes import Forbidden, Write, existing, player_change
from characters.access import controlled, on_behalf
from characters.models import Character
from characters.models.possessions import items_of
from database.precompiled import precompiled
from database.saving import Insert, save
from play.models import REASON_LENGTH, Ask, Roll
from play.rolls import bars, consequences
from play.rolls.describe import telling_of
from play.rolls.events import News
from play.rolls.prepare import Circumstances, Ruling, draft_roll, require_source
from play.rolls.resolution import resolve, take_real_dice
from play.rolls.skills import skill_of
from play.scene.targets import keep_aim
from rules.actions import AnyAction
from rules.consequences import FollowUp
from rules.errors import Refused
from rules.facts import Source
from rules.tables import Visibility


@player_change
def make_roll(
    write: Write,
    *,
    character_id: int,
    action_id: str,
    circumstances: Circumstances = Circumstances(),
    ruling: Ruling | None = None,
    stay_on_it: bool = False,
) -> Event:
    """With `stay_on_it`, the character's next one-tap attacks are against the same foe."""
    action = write.campaign.rules.action(action_id)
    asks, items = unanswered.ahead(character_id, action.id), items_of.ahead(character_id)
    character = controlled(write, character_id)
    skill_of(character, action_id, write.member)
    _require_own_say(write, action, circumstances, ruling)
    if action.needs_subject and not circumstances.subject:
        raise Refused("Give it a name.", field="subject")
    if ask := ask_answered_by(asks(), character, action, circumstances, ruling):
        return answer(write, ask, circumstances, ruling)
    roll = draft_roll(character, action, circumstances, ruling, by_gm=write.member.is_gm, items=items())
    if stay_on_it and roll.visibility != Visibility.UNSEEN:
        keep_aim(write, character, roll.named_target)
    return cast(write, roll, circumstances.faces)


@precompiled
def unanswered(character_id: int, action_id: str) -> QuerySet[Ask]:
    asks = Ask.objects.filter(character=character_id, roll=None, request__action=action_id)
    return asks.select_related("request")


def ask_answered_by(
    asks: list[Ask],
    character: Character,
    action: AnyAction,
    circumstances: Circumstances,
    ruling: Ruling | None,
) -> Ask | None:
    """The sheet's own button answers a request too, so that a blind roll stays blind whichever is pressed."""
    if ruling and ruling.visibility == Visibility.UNSEEN:
        return None  # The player's button would vanish, and give it away.
    title_of = action.title_by_default
    for ask in asks:
        if title_of(ask.request.circumstances["facts"]) == title_of(circumstances.facts):
            ask.character = character
            return ask
    return None


def draft_answer(ask: Ask, own: Circumstances, overruled: Ruling | None, *, by_gm: bool) -> Roll:
    """What the GM asked goes over what the player says. Their two modifiers add up."""
    asked, ruling = Circumstances(**ask.request.circumstances), Ruling(**ask.request.ruling)
    circumstances = Circumstances(
        facts={**own.facts, **asked.facts},
        modifier=asked.modifier + own.modifier,
        reason=", ".join(filter(None, [asked.reason, own.reason]))[:REASON_LENGTH],
    ).with_subject_of(asked if asked.subject else own)
    if overruled:
        ruling = Ruling(
            {**ruling.facts, **overruled.facts},
            ruling.modifier + overruled.modifier,
            overruled.reason or ruling.reason,
            overruled.visibility or ruling.visibility,
        )
    action = ask.character.campaign.rules.action(ask.request.action)
    # Only a name that the GM gave can reach a target that players cannot see.
    return draft_roll(ask.character, action, circumstances, ruling, by_gm=by_gm or bool(asked.subject))


def answer(write: Write, ask: Ask, own: Circumstances, overruled: Ruling | None = None) -> Event:
    roll = draft_answer(ask, own, overruled, by_gm=write.member.is_gm)
    roll.pk = ask.pk
    event = cast(write, roll, own.faces, asked=True)
    ask.roll = roll
    ask.save()
    return event


@player_change
def follow_up(
    write: Write,
    *,
    roll_id: UUID,
    circumstances: Circumstances = Circumstances(),
    ruling: Ruling | None = None,
) -> Event:
    """Make the roll that an earlier one has earned, at the same subject."""
    earlier = stored_roll(write, roll_id)
    character, earned = controlled(write, earlier.character_id), earned_by(earlier)
    if earlier.acted_on or earlier.session_id != write.campaign.live_session_id:
        raise Refused("The moment for that has passed.")
    action = write.campaign.rules.action(earned.action)
    _require_own_say(write, action, circumstances, ruling)
    earlier.acted_on = True
    tell(write, earlier, "acted_on")
    circumstances = replace(circumstances, facts={**circumstances.facts, **earned.facts})
    circumstances = circumstances.with_subject_of(earlier)
    # A name that found nobody may be a player's guess, which must not find a hidden target now.
    roll = draft_roll(character, action, circumstances, ruling, by_gm=False, after=earlier)
    return cast(write, roll, circumstances.faces)


def _require_own_say(
    write: Write, action: AnyAction, circumstances: Circumstances, ruling: Ruling | None
) -> None:
    require_source(action, circumstances.facts, Source.PLAYER)
    if ruling and not write.member.is_gm:
        raise Forbidden("Only a GM can give secret facts, or choose who sees a roll.")


def earned_by(roll: Roll) -> FollowUp:
    if roll.voided or not (roll.released and roll.result.follow_up):
        raise Refused("That roll leads to no other now.")
    return roll.result.follow_up


def cast(write: Write, roll: Roll, faces: str = "", *, asked: bool = False) -> Event:
    character = roll.character
    if not character.is_active:
        raise Refused(f"{character.name} is {character.get_status_display().lower()}, and rolls no more.")
    roll.rolled_by = on_behalf(write, character)
    bars.refuse_if_barred(roll)
    roll.number = write.campaign.last_event_number + 1
    if faces:
        take_real_dice(roll, faces)
    resolve(roll, write.dice)
    if roll.visibility == Visibility.OPEN:
        release(roll)
    elif roll.visibility != Visibility.UNSEEN:
        consequences.pay_up_front(roll)
    return tell(write, roll, "rolled", asked=asked)


def stored_roll(write: Write, roll_id: UUID) -> Roll:
    rolls = Roll.objects.select_related("character", "session", "target", "victim")
    roll = existing(rolls, "roll", pk=roll_id, campaign=write.campaign)
    if roll.voided:
        raise Refused("That roll has been voided.")
    if roll.character.deleted_at:
        raise Refused(f"{roll.character.name} has been deleted.")
    roll.character.campaign = write.campaign
    return roll


def release(roll: Roll) -> None:
    if not roll.released:
        roll.released = True
        consequences.apply(roll)


def tell(write: Write, roll: Roll, news: News, *, gm_only: bool = False, asked: bool = False) -> Event:
    is_new = roll._state.adding
    session = None if is_new else roll.session
    told = telling_of(roll, news, gm_only=gm_only, asked=asked)
    roll.turns = told.known_turns
    if is_new:
        save(Insert(roll))
    else:
        roll.save()
    return write.record(told, owner_id=roll.character.player_id, card=roll.pk, session=session)
