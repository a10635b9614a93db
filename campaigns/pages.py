"""The shapes of reply that every view in a campaign uses."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRedirect

from campaigns.feed import Feed
from campaigns.forms import Form
from campaigns.middleware import is_htmx
from campaigns.models import Member
from campaigns.writes import Forbidden
from rules.errors import Refused


def page(
    request: HttpRequest, seat: Member, template: str, status: int = 200, **context: Any
) -> HttpResponse:
    """A page beside the live feed. When the page fetches itself again, only its own part is sent."""
    shared = {
        "seat": seat,
        "campaign": seat.campaign,
        "feed": Feed(seat),
        "layout": "campaigns/bare.html" if is_htmx(request) else "campaigns/layout.html",
    }
    return render(request, template, shared | context, status=status)


def done(request: HttpRequest, seat: Member, then: str | None = None) -> HttpResponse:
    """The reply to a change. It says nothing of the result, which reaches everyone through the feed."""
    if not is_htmx(request):
        return redirect(then or seat.campaign)
    return HttpResponseClientRedirect(then) if then else HttpResponse(status=204)


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def editor(
    request: HttpRequest,
    seat: Member,
    form: Form,
    save: Callable[[], object],
    template: str = "forms/editor.html",
    **context: Any,
) -> HttpResponse:
    """Show a form, or save it. A refusal goes beside its field. `save` may return an address to go on to."""
    if form.is_valid():
        try:
            saved = save()
        except Forbidden:
            raise
        except Refused as refusal:
            form.refuse(refusal)
        else:
            return done(request, seat, saved if isinstance(saved, str) else None)
    return page(request, seat, template, 422 if form.is_bound else 200, form=form, **context)
