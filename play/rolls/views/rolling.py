from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import reswap, retarget

from campaigns.access import actor_or_404, seat_or_404
from campaigns.models import Member
from campaigns.pages import done, editor, page, posted
from campaigns.viewing import only_reads
from campaigns.writes import first_result
from characters.access import controlled_or_404
from characters.models import Character
from play.models import Roll
from play.rolls import actions as rolls
from play.rolls.bars import refuse_if_barred
from play.rolls.forms import RollForm
from play.rolls.prepare import Circumstances, Ruling, draft_roll
from play.rolls.resolution import prospect_of
from play.rolls.skills import hopeless, skill_of
from play.scene.targets import aim_of, why_to_pick_a_foe
from rules.actions import AnyAction
from rules.errors import Refused


@require_POST
def roll(
    request: HttpRequest,
    campaign_id: int,
    character_id: int,
    action_id: str,
    way: int | None = None,
    item_id: int | None = None,
) -> HttpResponse:
    by = actor_or_404(request, campaign_id)
    action = by.member.campaign.rules.action(action_id)
    circumstances = Circumstances(facts=_preset(action, way, item_id))
    if action.follows_aim:
        aim = aim_of(character_id)
        question = why_to_pick_a_foe(by.member.campaign, aim)
        if question and not (first_result(by) or rolls.unanswered(character_id, action.id)):
            return _ask_for_a_foe(request, campaign_id, character_id, action, circumstances.facts, question)
        circumstances = circumstances.against(None if question else aim)
    rolls.make_roll(by, character_id=character_id, action_id=action_id, circumstances=circumstances)
    return done(request, by.member)


def _ask_for_a_foe(
    request: HttpRequest,
    campaign_id: int,
    character_id: int,
    action: AnyAction,
    preset: Mapping[str, Any],
    question: str,
) -> HttpResponse:
    """In place of the roll, its options open in the dialog."""
    by, character = controlled_or_404(request, campaign_id, character_id)
    form = RollForm(None, by.member, character, skill_of(character, action.id, by.member))
    form.initial.update(preset)
    response = page(
        request,
        by.member,
        "play/roll_options.html",
        422,
        form=form,
        question=question,
        address=reverse("roll_with_options", args=[campaign_id, character_id, action.id]),
        **_options_context(form, preset),
    )
    return reswap(retarget(response, "#dialog"), "innerHTML")


def _preset(action: AnyAction, way: int | None, item_id: int | None) -> Mapping[str, Any]:
    """The facts that one of an action's several buttons stands for."""
    if (way is not None and way >= len(action.ways)) or (item_id is not None and not action.for_each):
        raise Http404
    if way is not None:
        return action.ways[way].facts
    return {} if item_id is None else {action.for_each: item_id}


def roll_with_options(
    request: HttpRequest, campaign_id: int, character_id: int, action_id: str, item_id: int | None = None
) -> HttpResponse:
    by, character = controlled_or_404(request, campaign_id, character_id)
    seat = by.member
    action = skill_of(character, action_id, seat)
    form, preset = RollForm(posted(request), seat, character, action), _preset(action, None, item_id)
    form.initial.update(preset)

    def save() -> None:
        rolls.make_roll(
            by,
            character_id=character_id,
            action_id=action_id,
            circumstances=form.circumstances,
            ruling=form.ruling,
            stay_on_it=action.follows_aim,
        )

    return editor(request, seat, form, save, "play/roll_options.html", **_options_context(form, preset))


def _options_context(form: RollForm, preset: Mapping[str, Any]) -> dict[str, Any]:
    context = {"character": form.character, "action": form.action}
    if form.is_bound:
        return context
    said = Circumstances(facts=preset).against(form.aim if form.initial.get("subject") else None)
    return context | _outlook(form.seat, form.character, form.action, said, None)


@require_POST
@only_reads
def odds(request: HttpRequest, campaign_id: int, character_id: int, action_id: str) -> HttpResponse:
    """The odds of the roll that the options describe so far."""
    by, character = controlled_or_404(request, campaign_id, character_id)
    action = skill_of(character, action_id, by.member)
    form = RollForm(request.POST, by.member, character, action)
    outlook = (
        _outlook(by.member, character, action, form.circumstances, form.ruling) if form.is_valid() else {}
    )
    return render(request, "play/roll_options.html#odds", outlook)


def _outlook(
    seat: Member, character: Character, action: AnyAction, circumstances: Circumstances, ruling: Ruling | None
) -> dict[str, Any]:
    try:
        asks = rolls.unanswered(character.pk, action.id)
        if ask := rolls.ask_answered_by(asks, character, action, circumstances, ruling):
            draft = rolls.draft_answer(ask, circumstances, ruling, by_gm=seat.is_gm)
        else:
            draft = draft_roll(character, action, circumstances, ruling, by_gm=seat.is_gm)
        refuse_if_barred(draft)
        prospect = prospect_of(draft, with_secrets=seat.is_gm)
    except Refused as refusal:
        prospect = hopeless(action, action.seen, refusal)
    foregone = (
        action.words.of(prospect.example, character.name) if action.dice_free and prospect.example else None
    )
    supposition = "" if seat.is_gm else action.supposition(seat.campaign.rules.tables)
    return {"prospect": prospect, "foregone": foregone, "supposition": supposition}


def follow_up_with_options(request: HttpRequest, campaign_id: int, roll_id: UUID) -> HttpResponse:
    seat = seat_or_404(request, campaign_id)
    earlier = get_object_or_404(Roll, pk=roll_id, campaign=campaign_id)
    by, character = controlled_or_404(request, campaign_id, earlier.character_id)
    earned = rolls.earned_by(earlier)
    action = seat.campaign.rules.action(earned.action)
    form = RollForm(posted(request), seat, character, action, settled=earned.facts)
    return editor(
        request,
        seat,
        form,
        lambda: rolls.follow_up(by, roll_id=roll_id, circumstances=form.circumstances, ruling=form.ruling),
        title=f"{character}: {action.words.name}",
        submit="Roll",
    )
