"""View as player: under `/as/<member id>`, a campaign's pages are that seat's, and nothing can be changed.

The seat is in the address and not in the session, so the GM's other tabs stay their own.
"""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import get_script_prefix, is_valid_path, set_script_prefix

from accounts.middleware import View
from campaigns.access import NoSeat, own_seat, seats_to_view, viewed_seat
from campaigns.middleware import refusal_response

V = TypeVar("V", bound=Callable[..., HttpResponse])

_PREFIXED = re.compile(r"/as/(?P<member_id>[0-9]{1,18})(?P<rest>/.*)")
_PREFIXED_PAGE = re.compile(r"https?://[^/]+/as/(?P<member_id>[0-9]{1,18})/")
_IN_A_CAMPAIGN = re.compile(r"/c/(?P<campaign_id>[0-9]{1,18})/")


def only_reads(view: V) -> V:
    """For a view that takes a POST and changes nothing, such as a preview. It answers a GM who is looking."""
    vars(view)["only_reads"] = True
    return view


def own_address(address: str) -> str:
    """The same page as its reader's own seat sees it."""
    return match["rest"] if (match := _PREFIXED.fullmatch(address)) else address


def address_as(member_id: int, address: str) -> str:
    return f"/as/{member_id}{own_address(address)}"


class ViewAsMiddleware:
    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        prefixed = _PREFIXED.fullmatch(request.path_info)
        # A card from the socket is everyone's, so its buttons have no prefix. htmx says which page it is on.
        asked = prefixed or _PREFIXED_PAGE.match(request.META.get("HTTP_HX_CURRENT_URL", ""))
        if not asked:
            return self.get_response(request)
        path = own_address(request.path_info)
        if within := _IN_A_CAMPAIGN.match(path):
            return self._look(request, int(within["campaign_id"]), int(asked["member_id"]), path)
        if prefixed and is_valid_path(path):
            return HttpResponseRedirect(path)  # A link out of the campaign, such as the one to home.
        return self.get_response(request)

    def _look(self, request: HttpRequest, campaign_id: int, member_id: int, path: str) -> HttpResponse:
        own = own_seat(request.user, campaign_id)
        if own is None:
            raise NoSeat(campaign_id)
        if not own.is_gm:
            return refusal_response(request, "Only a GM can view the table as someone else.", 403)
        seat = seats_to_view(own).filter(pk=member_id).first()
        if seat is None:
            return refusal_response(request, "No player or spectator has that seat now.", 409)
        vars(request)["viewed_seat"] = seat
        request.path_info, request.path = path, address_as(member_id, path)
        usual = get_script_prefix()
        set_script_prefix(address_as(member_id, "/"))
        try:
            return self.get_response(request)
        finally:
            set_script_prefix(usual)

    def process_view(self, request: HttpRequest, view: View, *arguments: Any) -> HttpResponse | None:
        seat = viewed_seat(request)
        if seat is None or request.method in ("GET", "HEAD") or getattr(view, "only_reads", False):
            return None
        message = f"You are only viewing as {seat}, so nothing was changed. Go back to your own view to act."
        return refusal_response(request, message, 409)
