from functools import partial

from django.http import HttpRequest, HttpResponse

from campaigns.access import acting, player_or_404, seat_or_404
from campaigns.pages import editor, page, posted
from campaigns.writes import Actor, existing
from characters import stash as changes
from characters.access import controlled_or_404
from characters.forms import CoinShiftForm, GiveCoinsForm, GiveItemForm
from characters.models import Holder
from characters.sheet_edits import purse
from characters.views.gear import item_editor, new_item_editor


def stash(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = seat_or_404(request, campaign_id)
    held = changes.stash_of(seat.campaign)
    return page(request, seat, "characters/stash.html", items=held.items.all(), purse=purse(held))


def _giver(request: HttpRequest, campaign_id: int, character_id: int) -> tuple[Actor, Holder]:
    if character_id != changes.STASH:
        return controlled_or_404(request, campaign_id, character_id)
    seat = player_or_404(request, campaign_id)
    return acting(request, seat), changes.stash_of(seat.campaign)


def give_item(request: HttpRequest, campaign_id: int, character_id: int, item_id: int) -> HttpResponse:
    by, giver = _giver(request, campaign_id, character_id)
    item = existing(giver.items.all(), "item", pk=item_id)
    form = GiveItemForm(posted(request), item, by.member)
    return editor(
        request,
        by.member,
        form,
        lambda: changes.give_item(by, character_id=character_id, item_id=item_id, **form.cleaned_data),
        title=f"Hand over: {item}",
        submit="Hand over",
    )


def give_coins(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    by, giver = _giver(request, campaign_id, character_id)
    form = GiveCoinsForm(posted(request), giver, by.member)
    return editor(
        request,
        by.member,
        form,
        lambda: changes.give_coins(by, character_id=character_id, **form.cleaned_data),
        title="Hand over coins",
        submit="Hand over",
    )


def add_item(request: HttpRequest, campaign_id: int, kind: str) -> HttpResponse:
    seat = player_or_404(request, campaign_id)
    return new_item_editor(request, seat, kind, partial(changes.add_to_stash, acting(request, seat)))


def edit_item(request: HttpRequest, campaign_id: int, item_id: int) -> HttpResponse:
    by, stash = _giver(request, campaign_id, changes.STASH)
    item = existing(stash.items.all(), "item", pk=item_id)
    return item_editor(request, by.member, item, partial(changes.edit_in_stash, by))


def shift_coins(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = player_or_404(request, campaign_id)
    form = CoinShiftForm(posted(request), seat.campaign.rules)
    return editor(
        request,
        seat,
        form,
        lambda: changes.shift_stash_coins(acting(request, seat), coin=form.cleaned_data["coin"], by=form.by),
        "characters/shift.html",
        less="Spend",
        more="Gain",
    )
