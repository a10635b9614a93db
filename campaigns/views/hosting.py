"""The host chooses who may start campaigns."""

from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Lower
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.models import Installation, User
from accounts.signing_in import signed_in_user
from campaigns.access import game_masters


def _others_or_404(request: HttpRequest) -> QuerySet[User]:
    """Guests are left out: they need a password first, and only a username tells two Pauls apart."""
    user = signed_in_user(request)
    if not (user and user.is_host):
        raise Http404
    return User.objects.filter(is_host=False).exclude(username=None)


def starters(request: HttpRequest) -> HttpResponse:
    accounts = _others_or_404(request).annotate(is_gm=Exists(game_masters().filter(pk=OuterRef("pk"))))
    context = {
        "accounts": accounts.order_by(Lower("name"), "username"),
        "open_sign_up": Installation.current().open_sign_up,
    }
    return render(request, "campaigns/starters.html", context)


@require_POST
def allow_to_start(request: HttpRequest, account_id: int) -> HttpResponse:
    if not _others_or_404(request).filter(pk=account_id).update(allowed_to_start="allow" in request.POST):
        raise Http404
    return redirect("starters")
