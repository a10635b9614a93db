"""The GM asks for a roll, and each player answers with one button."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from uuid import UUID

from django.db import transaction

from campaigns import wording
from campaigns.fields import same_name
from campaigns.models import Campaign, Event
from campaigns.writes import Write, existing, gm_change, player_change
from characters.access import controlled
from characters.models import Character, Status
from play.models import Ask, Roll, RollRequest
from play.party import at_the_table
from play.rolls.actions import answer
from play.rolls.bars import refuse_if_barred
from play.rolls.describe import circumstances_of
from play.rolls.prepare import Circumstances, Ruling, draft_roll, require_source
from play.rolls.resolution import SHOWS_OWN_DICE, prospect_of
from play.rolls.skills import WHO_SEES
from play.rolls.subjects import called, subjects_for
from play.scene.events import Asked, ScreenTouched
from rules.actions import AnyAction
from rules.errors import Refused
from rules.facts import Source
from rules.tables import Visibility

MOST_REQUESTS = 20
CLEARED_REQUESTS_KEPT = 200


@gm_change
def ask_for_roll(
    write: Write,
    *,
    action_id: str,
    character_ids: Sequence[int] | None = None,
    circumstances: Circumstances = Circumstances(),
    ruling: Ruling = Ruling(),
) -> Event:
    """Of everyone at the table, unless some are named. An unseen roll asks nobody, and is made at once."""
    campaign, action = write.campaign, write.campaign.rules.action(action_id)
    if action not in campaign.rules.skills or action.dice_free:
        raise Refused(f"{action.words.name} cannot be asked for.")
    require_source(action, circumstances.facts, Source.PLAYER)
    if action.needs_subject and not circumstances.subject:
        raise Refused("Give it a name.", field="subject")
    if circumstances.is_only_named:
        named = called(circumstances.subject, subjects_for(campaign, action, by_gm=True))
        circumstances = circumstances.against(named)
    party = (
        at_the_table(campaign) if character_ids is None else [controlled(write, pk) for pk in character_ids]
    )
    drafts, reasons = {}, {}
    for character in party:
        try:
            drafts[character] = _draft(character, action, circumstances, ruling)
        except Refused as refusal:
            reasons[character.name] = str(refusal)
    if not drafts:
        raise Refused(next(iter(reasons.values()), "There is nobody to roll."))
    # The buttons say who will see the roll, so that must hold whatever becomes of the targets.
    ruling = replace(ruling, visibility=Visibility(next(iter(drafts.values())).visibility))
    _make_room(write)
    request = campaign.requests.create(
        title=action.title(circumstances.facts),
        action=action.id,
        circumstances=asdict(circumstances),
        ruling=asdict(ruling),
        unable=list(reasons),
    )
    event = write.record(ScreenTouched())
    for character in drafts:
        ask = request.asks.create(character=character)
        if ruling.visibility == Visibility.UNSEEN:
            answer(write, ask, Circumstances())
        else:
            _tell(write, ask, button_for(ask))
    return event


def _draft(character: Character, action: AnyAction, circumstances: Circumstances, ruling: Ruling) -> Roll:
    if not (character.is_active and character.campaign.rules.offers(action, character.as_sheet())):
        raise Refused(f"{action.words.name} cannot be rolled from {character.name}’s sheet.")
    roll = draft_roll(character, action, circumstances, ruling, by_gm=True)
    refuse_if_barred(roll)
    if obstacle := prospect_of(roll, with_secrets=False).obstacle:
        raise Refused(obstacle)
    return roll


def _make_room(write: Write) -> None:
    """Finished requests leave the screen. The latest are kept, since a voided answer is asked for again."""
    requests = write.campaign.requests
    awaited = Ask.objects.filter(request__campaign=write.campaign, roll=None).values("request")
    requests.filter(cleared=False).exclude(pk__in=awaited).update(cleared=True)
    oldest = (
        requests.filter(cleared=True).order_by("-pk").values_list("pk", flat=True)[CLEARED_REQUESTS_KEPT:]
    )
    requests.filter(pk__in=list(oldest)).delete()
    if requests.filter(cleared=False).count() >= MOST_REQUESTS:
        raise Refused(f"{MOST_REQUESTS} requests are still open. Withdraw some first.")


def button_for(ask: Ask) -> Asked:
    """From the player's facts alone."""
    request, rules = ask.request, ask.character.campaign.rules
    asked, visibility = Circumstances(**request.circumstances), Visibility(request.ruling["visibility"])
    button = Asked(
        character_id=ask.character_id,
        character=ask.character.name,
        title=request.title,
        subject=_known_subject(ask.character.campaign, asked),
        visibility=visibility,
        who_sees=WHO_SEES[visibility],
    )
    try:
        roll = _draft(ask.character, rules.action(request.action), asked, Ruling(visibility=visibility))
    except Refused as refusal:
        return button.model_copy(update={"circumstances": (str(refusal),)})
    known = prospect_of(roll, with_secrets=False)
    modifier = [f"{wording.signed(asked.modifier)} {asked.reason}".strip()] if asked.modifier else []
    return button.model_copy(
        update={
            "circumstances": (*circumstances_of(roll), *modifier),
            "chance": known.chance if known.has_odds else None,
            "real_dice": bool(rules.tables.real_dice and visibility in SHOWS_OWN_DICE and known.check),
        }
    )


def _known_subject(campaign: Campaign, asked: Circumstances) -> str:
    """A target that is not shown is named to GMs alone."""
    if not asked.subject or asked.victim_id:
        return asked.subject
    if asked.target_id:
        target = campaign.targets(manager="with_removed").filter(pk=asked.target_id).first()
    else:
        target = campaign.targets.filter(key=same_name(asked.subject)).first()
    if target is None:
        return asked.subject
    return target.name if target.shown else ""


def _tell(write: Write, ask: Ask, button: Asked) -> Event:
    return write.record(button, owner_id=ask.character.player_id, card=ask.pk)


def _waiting(write: Write, **lookup: object) -> list[Ask]:
    asks = list(
        Ask.objects.filter(request__campaign=write.campaign, roll=None, **lookup).select_related("request")
    )
    for ask in asks:
        ask.character = controlled(write, ask.character_id)
    return asks


@player_change
def answer_request(write: Write, *, ask_id: UUID, faces: str = "") -> Event:
    for ask in _waiting(write, pk=ask_id):
        return answer(write, ask, Circumstances(faces=faces))
    raise Refused("That has been rolled already, or the GM no longer asks for it.")


@gm_change
def roll_for_the_rest(write: Write, *, request_id: int) -> Event:
    """One who can no longer try, having dropped their picks say, does not hold up the others."""
    rolled, obstacle = [], Refused("Everyone has rolled.")
    for ask in _waiting(write, request=request_id, character__status=Status.ACTIVE):
        try:
            with transaction.atomic():
                rolled.append(answer(write, ask, Circumstances()))
        except Refused as refusal:
            obstacle = refusal
    if not rolled:
        raise obstacle
    return rolled[0]


@gm_change
def close_request(write: Write, *, request_id: int) -> Event:
    request = existing(write.campaign.requests.all(), "request", pk=request_id)
    event = write.record(ScreenTouched())
    _take_down_buttons(write, request=request)
    if request.asks.filter(roll=None, character__status=Status.ACTIVE).exists():
        request.delete()  # It is withdrawn, so not even a voided answer is asked for again.
    else:
        request.asks.filter(roll=None).delete()
        request.cleared = True
        request.save()
    return event


def withdraw_all(write: Write) -> None:
    _take_down_buttons(write)
    write.campaign.requests.all().delete()


def excuse(write: Write, character: Character) -> None:
    """From every request, whether they have rolled or not."""
    _take_down_buttons(write, character=character)
    character.asks.all().delete()


def _take_down_buttons(write: Write, **lookup: object) -> None:
    for ask in _waiting(write, **lookup):
        withdrawn = Asked(
            character_id=ask.character_id,
            character=ask.character.name,
            title=ask.request.title,
            withdrawn=True,
        )
        # The character may have changed hands since, and the old player's feed still holds the button.
        told = write.campaign.events.filter(card=ask.pk).values_list("owner_id", flat=True)
        for player_id in {*told, ask.character.player_id}:
            write.record(withdrawn, owner_id=player_id, card=ask.pk)


def ask_again(write: Write, voided: Roll) -> None:
    answered = Ask.objects.filter(roll=voided).select_related("request").first()
    if answered is None:
        return
    answered.delete()
    if answered.request.ruling["visibility"] != Visibility.UNSEEN and voided.character.is_active:
        RollRequest.objects.filter(pk=answered.request_id).update(cleared=False)
        ask = answered.request.asks.create(character=controlled(write, voided.character_id))
        _tell(write, ask, button_for(ask))
