from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.models import User
from campaigns import seating
from campaigns.access import (
    NoSeat,
    acting,
    demo_seat_key,
    gm_or_404,
    may_start_campaigns,
    own_seat,
    seat_or_404,
    seats_to_try,
    starts_a_campaign,
)
from campaigns.deleting import seats_that_can_restore
from campaigns.feed import Feed
from campaigns.forms import CampaignForm, CampaignNameForm
from campaigns.models import Member
from campaigns.pages import editor, page, posted
from rules.catalogue import RULESETS


@login_required
def home(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    seats = Member.objects.seated().filter(user=request.user).select_related("campaign__live_session")
    context = {
        "seats": seats.order_by("campaign__is_demo", "-id"),
        "deleted": seats_that_can_restore(request.user).order_by("-removed_at"),
        "may_start": may_start_campaigns(request.user),
        "rulesets": {key: ruleset.name for key, ruleset in RULESETS.items()},
    }
    return render(request, "campaigns/home.html", context)


@starts_a_campaign
def new_campaign(request: HttpRequest, user: User) -> HttpResponse:
    form = CampaignForm(posted(request))
    if form.is_valid():
        gm = seating.found_campaign(user=user, **form.cleaned_data)
        return redirect("people", gm.campaign_id)
    return render(request, "campaigns/new.html", {"form": form})


def rename_campaign(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm = gm_or_404(request, campaign_id)
    form = CampaignNameForm(posted(request), {"name": gm.campaign.name})
    return editor(request, gm, form, lambda: seating.rename_campaign(acting(request, gm), edits=form.edits))


def older_events(
    request: HttpRequest, campaign_id: int, before: str, number: int | None = None
) -> HttpResponse:
    seat = seat_or_404(request, campaign_id)
    event = get_object_or_404(seat.campaign.events.known_to(seat), public_id=before)
    session = get_object_or_404(seat.campaign.sessions, number=number) if number else None
    return page(request, seat, "campaigns/older.html", older=Feed(seat, session, event))


@require_POST
def sit(request: HttpRequest, campaign_id: int, member_id: int) -> HttpResponse:
    own = own_seat(request.user, campaign_id)
    if own is None:
        raise NoSeat(campaign_id)
    seat = own if member_id == own.pk else get_object_or_404(seats_to_try(own), pk=member_id)
    request.session[demo_seat_key(campaign_id)] = seat.pk
    return redirect(own.campaign)
