from typing import Any

from django.db.models import BigIntegerField
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import render

from accounts.middleware import View
from accounts.rates import WINDOW_SECONDS, TooFast
from campaigns.writes import Forbidden
from rules.errors import Refused

MOST_IN_A_LIST = 100
"""A change does some work for each thing that is ticked, and holds its campaign's lock meanwhile."""


def never_store(get_response: View) -> View:
    """A page holds what one seat may know at one moment, so no cache may keep it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware


class RefusalMiddleware:
    """Shows a refusal that no form has claimed, and turns away numbers and lists that no page would send."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if isinstance(response, HttpResponseNotAllowed) and request.method == "GET":
            page = refusal_response(request, "That address is for a button, and has no page.", 405)
            page["Allow"] = response["Allow"]
            return page
        return response

    def process_view(
        self, request: HttpRequest, view: View, args: Any, kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        # SQLite would raise OverflowError at it.
        if any(isinstance(value, int) and value > BigIntegerField.MAX_BIGINT for value in kwargs.values()):
            raise Http404
        # The API and a campaign's upload read their own bodies, to limits of their own.
        if getattr(view, "csrf_exempt", False):
            return None
        if any(len(values) > MOST_IN_A_LIST for _, values in (*request.GET.lists(), *request.POST.lists())):
            return refusal_response(request, f"Choose at most {MOST_IN_A_LIST} at a time.", 409)
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Refused):
            return None
        if isinstance(exception, TooFast):
            response = refusal_response(request, str(exception), 429)
            response["Retry-After"] = WINDOW_SECONDS
            return response
        return refusal_response(request, str(exception), 403 if isinstance(exception, Forbidden) else 409)


def is_htmx(request: HttpRequest) -> bool:
    return request.META.get("HTTP_HX_REQUEST") == "true"


def refusal_response(request: HttpRequest, message: str, status: int) -> HttpResponse:
    if is_htmx(request):
        return HttpResponse(message, content_type="text/plain; charset=utf-8", status=status)
    return render(request, "refused.html", {"message": message}, status=status)
