"""The operations that change something, each through its page's own function. Docstrings are published."""

from collections.abc import Callable
from typing import Annotated

from django import forms
from django.shortcuts import get_object_or_404
from ninja import Router
from ninja.params import functions as param

from campaigns.models import Event
from campaigns.writes import Actor, Forbidden
from characters import ledger
from characters.forms import AdjustForm
from exchange.api import bodies, events, replies
from exchange.api.calls import Call, answers, once
from exchange.api.errors import ApiError
from exchange.api.facts import circumstances_in, cleaned, ruling_in
from play.chat import actions as talk
from play.rolls import actions as rolls
from play.rolls.forms import RollForm
from play.rolls.skills import skill_of
from rules.notation.errors import BadNotation
from rules.notation.syntax import parse

Key = Annotated[
    str,
    param.Header(
        alias="Idempotency-Key",
        pattern=r"^[A-Za-z0-9_-]{8,64}$",
        description="8 to 64 letters, digits, dashes and underscores. Use a new one for each change.",
    ),
]
EVENT = answers(replies.Event, 400, 403, 404, 409, 413, 422, 429)

router = Router()


def _reply(request: Call, key: str, body: bodies.Body, change: Callable[[Actor], Event]) -> replies.Event:
    event_id, viewer = once(request, key, body, change), request.auth.viewer
    event = events.known_to(viewer).filter(pk=event_id).first()
    if told := event and events.told_to(viewer, event):
        return told
    raise Forbidden("That was done, but this seat may no longer see it.")


@router.post("/characters/{int:character_id}/rolls", response=EVENT, summary="Roll an action")
def roll_action(request: Call, character_id: int, body: bodies.ActionRoll, key: Key) -> replies.Event:
    """For the character’s player or a GM. It has all the consequences of a tap on the sheet.

    The reply is the event as this seat sees it, so a player’s blind roll has no dice and no outcome.
    """

    def roll(by: Actor) -> Event:
        seat = by.member
        characters = seat.campaign.characters.prefetch_related("items")
        character = get_object_or_404(characters, pk=character_id)
        form = RollForm(None, seat, character, skill_of(character, body.action, seat))
        return rolls.make_roll(
            by,
            character_id=character_id,
            action_id=body.action,
            circumstances=circumstances_in(body, form),
            ruling=ruling_in(body.gm, form, by_gm=seat.is_gm),
        )

    return _reply(request, key, body, roll)


@router.post("/dice", response=EVENT, summary="Roll free dice")
def roll_dice(request: Call, body: bodies.DiceRoll, key: Key) -> replies.Event:
    """For a player or a GM."""

    def roll(by: Actor) -> Event:
        expression = cleaned(forms.CharField(), body.expression, "expression")
        try:
            parse(expression)  # `say` would add advice that is meant for the feed's own box.
            return talk.say(by, line=f"/roll {expression}", whisper=body.private)
        except BadNotation as error:
            raise ApiError("invalid", str(error), "expression") from None

    return _reply(request, key, body, roll)


@router.post("/characters/{int:character_id}/xp", response=EVENT, summary="Award XP")
def award_xp(request: Call, character_id: int, body: bodies.Award, key: Key) -> replies.Event:
    """For a GM. It adds an entry to the ledger, which a GM can undo there. It brings no roll to advance."""

    def award(by: Actor) -> Event:
        campaign = by.member.campaign
        get_object_or_404(campaign.characters, pk=character_id)
        fields = AdjustForm(None, campaign.rules, skill_points=False).fields
        amount = cleaned(fields["amount"], str(abs(body.amount)).removesuffix(".0"), "amount")
        return ledger.adjust_xp(
            by,
            character_id=character_id,
            amount=amount if body.amount > 0 else -amount,
            reason=cleaned(fields["reason"], body.reason, "reason"),
        )

    return _reply(request, key, body, award)
