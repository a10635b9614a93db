"""Which seat a request or a socket acts from. To anyone without one, a campaign does not exist."""

import re
from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import SessionBase
from django.db.models import F, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.models import Installation, User
from accounts.rates import CHANGES, NEW_CAMPAIGNS
from campaigns.models import Member, Role
from campaigns.writes import Actor, Forbidden
from database.precompiled import one, precompiled
from rules.errors import Refused

REQUEST_KEY = re.compile(r"[\w-]{8,64}", re.ASCII)


class NoSeat(Http404):
    """Raised alike whether or not the campaign exists."""

    def __init__(self, campaign_id: int) -> None:
        super().__init__()
        self.campaign_id = campaign_id


@precompiled
def _seat(user_id: int, campaign_id: int) -> QuerySet[Member]:
    return Member.objects.seated().select_related("campaign").filter(user=user_id, campaign=campaign_id)


def own_seat(user: User | AnonymousUser, campaign_id: int) -> Member | None:
    return one(_seat(user.pk, campaign_id)) if user.is_authenticated else None


def seats_to_try(own: Member) -> QuerySet[Member]:
    """The GM of a demo may sit in any seat that no real person holds."""
    seats = own.campaign.members.seated().filter(user=None)
    return seats if own.campaign.is_demo and own.is_gm else seats.none()


def seats_to_view(own: Member) -> QuerySet[Member]:
    """A GM may look from any seat that knows less than theirs. See `campaigns.viewing`."""
    seats = own.campaign.members.seated().exclude(role=Role.GM)
    return seats if own.is_gm else seats.none()


def viewed_seat(request: HttpRequest) -> Member | None:
    """The seat that a GM is looking from, in the campaign that this request is for."""
    return getattr(request, "viewed_seat", None)


def demo_seat_key(campaign_id: int) -> str:
    return f"demo_seat_{campaign_id}"


def find_seat(user: User | AnonymousUser, session: SessionBase, campaign_id: int) -> Member | None:
    own = own_seat(user, campaign_id)
    if own and (borrowed := session.get(demo_seat_key(campaign_id))):
        return seats_to_try(own).filter(pk=borrowed).first() or own
    return own


def seat_or_404(request: HttpRequest, campaign_id: int) -> Member:
    seat = viewed_seat(request) or find_seat(request.user, request.session, campaign_id)
    if seat is None:
        raise NoSeat(campaign_id)
    return seat


def player_or_404(request: HttpRequest, campaign_id: int) -> Member:
    """A GM plays too."""
    seat = seat_or_404(request, campaign_id)
    if not seat.plays:
        raise Forbidden("Spectators only watch. Ask the GM to make you a player.")
    return seat


def gm_or_404(request: HttpRequest, campaign_id: int) -> Member:
    seat = seat_or_404(request, campaign_id)
    if not seat.is_gm:
        raise Forbidden("Only a GM can open that.")
    return seat


def acting(request: HttpRequest, seat: Member) -> Actor:
    key = request.META.get("HTTP_IDEMPOTENCY_KEY")
    if key is not None and not REQUEST_KEY.fullmatch(key):
        raise Refused("An idempotency key is 8 to 64 letters, digits and dashes.")
    if request.method == "POST":
        CHANGES.spend(seat.pk)
    return Actor(seat, key)


def actor_or_404(request: HttpRequest, campaign_id: int) -> Actor:
    return acting(request, seat_or_404(request, campaign_id))


def game_masters() -> QuerySet[User]:
    """A demo does not count. A deleted campaign does until it is purged, so that its GM can start afresh."""
    held = Q(removed_at=None) | Q(removed_at=F("campaign__deleted_at"))
    seats = Member.objects.filter(held, role=Role.GM, campaign__is_demo=False)
    return User.objects.filter(pk__in=seats.values("user"))


def may_start_campaigns(user: User) -> bool:
    return (
        user.is_host
        or user.allowed_to_start
        or Installation.current().open_sign_up
        or game_masters().filter(pk=user.pk).exists()
    )


def starts_a_campaign(
    view: Callable[[HttpRequest, User], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """For a page that makes a campaign: a new one, a demo or an import."""

    @login_required
    @NEW_CAMPAIGNS.for_each_address
    @wraps(view)
    def checked(request: HttpRequest) -> HttpResponse:
        assert isinstance(request.user, User)
        if not may_start_campaigns(request.user):
            raise Forbidden("To start a campaign here, ask whoever runs this server to allow you.")
        if request.user.is_guest:
            messages.info(request, "Add a password first, so that a lost phone cannot cost you a campaign.")
            return redirect("account")
        return view(request, request.user)

    return checked
