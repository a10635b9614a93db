"""The 404 page. It says why, as far as that can be told from what its reader already knows."""

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views import defaults

from accounts.signing_in import signed_in_user
from campaigns.access import NoSeat
from campaigns.middleware import is_htmx, refusal_response
from campaigns.models import undo_horizon


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if not isinstance(exception, NoSeat):
        return defaults.page_not_found(request, exception)
    last_seat = None
    if user := signed_in_user(request):
        # Only those who sat there to the end are told that it was deleted.
        held = user.seats.filter(removed_at=F("campaign__deleted_at"), removed_at__gt=undo_horizon())
        last_seat = held.filter(campaign=exception.campaign_id).first()
        reason = f"{last_seat.campaign} has been deleted" if last_seat else "You have no seat at this table"
    else:
        reason = "You are signed out"
    if is_htmx(request):
        return refusal_response(request, f"{reason}. Reload the page.", 404)
    return render(request, "campaigns/no_seat.html", {"reason": reason, "last_seat": last_seat}, status=404)
