"""A request that is sent again gets its first answer, whatever its view makes of it the second time.

A change checks the key, and so is made only once. But a view looks things up before it asks for the change,
and the first try may have taken them away: the pile has been handed over, or the character deleted. So the
key is checked again after any refusal. Checking before the view instead would cost every roll a query, and
would miss a first try that commits while the second is looking.
"""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django_htmx.http import HttpResponseClientRedirect

from accounts.middleware import View
from campaigns.access import REQUEST_KEY, demo_seat_key
from campaigns.models import Event, Member

REFUSALS = (403, 404, 409, 422)
LED_TO = "led_to"
"""In the session: the key of the last change that led to another page, and that page."""


def answer_repeats(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        key = request.META.get("HTTP_IDEMPOTENCY_KEY", "")
        campaign_id = request.resolver_match and request.resolver_match.kwargs.get("campaign_id")
        if not (request.method == "POST" and campaign_id and REQUEST_KEY.fullmatch(key)):
            return response
        if isinstance(response, HttpResponseClientRedirect):
            request.session[LED_TO] = {key: response.url}
        elif response.status_code in REFUSALS and _made_its_change(request, campaign_id, key):
            then = request.session.get(LED_TO, {}).get(key)
            return HttpResponseClientRedirect(then) if then else HttpResponse(status=204)
        return response

    return middleware


def _made_its_change(request: HttpRequest, campaign_id: int, key: str) -> bool:
    if not request.user.is_authenticated:
        return False
    # Not only seats that are still held: the change may have been to leave, or to delete the campaign.
    theirs = Q(user=request.user) | Q(pk=request.session.get(demo_seat_key(campaign_id)))
    seats = Member.objects.filter(theirs, campaign=campaign_id)
    return Event.objects.filter(actor__in=seats, request_key=key).exists()
