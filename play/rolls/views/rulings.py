"""The forms that open from a roll's card."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.access import acting, gm_or_404, seat_or_404
from campaigns.pages import editor, posted
from campaigns.writes import Forbidden
from play.models import Roll
from play.rolls import goods, rulings
from play.rolls.forms import AmendForm, FoeForm
from play.rolls.goods_forms import ChoiceOfGoodsForm, GoodsForm
from rules.tables import Visibility


def amend(request: HttpRequest, campaign_id: int, roll_id: UUID) -> HttpResponse:
    gm = gm_or_404(request, campaign_id)
    roll = get_object_or_404(Roll, pk=roll_id, campaign=campaign_id)
    form = AmendForm(posted(request), roll, roll.rules)
    return editor(
        request,
        gm,
        form,
        lambda: rulings.amend_roll(acting(request, gm), roll_id=roll_id, **form.amendment),
        title=f"{roll.character}: {form.action.words.name}",
        lead="The dice stay as they fell, and are read again with these facts.",
    )


def name_foe(request: HttpRequest, campaign_id: int, roll_id: UUID) -> HttpResponse:
    gm = gm_or_404(request, campaign_id)
    roll = get_object_or_404(Roll, pk=roll_id, campaign=campaign_id)
    form = FoeForm(posted(request), roll)
    return editor(
        request,
        gm,
        form,
        lambda: rulings.name_foe(acting(request, gm), roll_id=roll_id, foe=form.foe),
        "play/foe_picker.html",
        title=f"Whom did {roll.character} attack?",
        lead="The dice stay as they fell.",
    )


def list_goods(request: HttpRequest, campaign_id: int, roll_id: UUID) -> HttpResponse:
    gm = gm_or_404(request, campaign_id)
    roll = get_object_or_404(Roll, pk=roll_id, campaign=campaign_id)
    form = GoodsForm(posted(request), roll)
    then = (
        "feels these and their weights, and chooses"
        if form.weighed
        else "gets these once the outcome is told"
    )
    return editor(
        request,
        gm,
        form,
        lambda: goods.list_goods(acting(request, gm), roll_id=roll_id, goods=form.goods),
        "play/goods_editor.html",
        title="What is there?",
        lead=f"{roll.character} {then}. Coins, as “12 {gm.campaign.rules.main_coin}”, go into the purse.",
    )


def choose_goods(request: HttpRequest, campaign_id: int, roll_id: UUID) -> HttpResponse:
    seat = seat_or_404(request, campaign_id)
    roll = get_object_or_404(Roll, pk=roll_id, campaign=campaign_id)
    told = roll.character.answers_to(seat) and (seat.is_gm or roll.visibility != Visibility.UNSEEN)
    # A repeat of a choice that was saved must reach the change, which knows its key.
    if not (told and roll.declared.goods == "chosen" and (roll.awaits_choice or roll.chosen is not None)):
        raise Forbidden("There is nothing for you to choose.")
    form = ChoiceOfGoodsForm(posted(request), roll)
    return editor(
        request,
        seat,
        form,
        lambda: goods.choose_goods(acting(request, seat), roll_id=roll_id, **form.cleaned_data),
        title=f"{roll.character} feels…",
        submit="Take these",
    )
