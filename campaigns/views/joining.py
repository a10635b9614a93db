"""Links that seat someone. A GET changes nothing, so a chat app's preview cannot use one up."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.models import User
from accounts.rates import JOINS
from accounts.sessions import end_sessions
from accounts.signing_in import sessions_ended, sign_in, signed_in_user
from campaigns import seating
from campaigns.access import own_seat
from campaigns.forms import JoinForm
from campaigns.models import Invite, Member
from campaigns.pages import posted
from rules.errors import Refused


@JOINS.for_each_address
def join(request: HttpRequest, token: str) -> HttpResponse:
    invite = Invite.objects.select_related("campaign").filter(token=token).first()
    if invite is None:
        return render(request, "campaigns/link_gone.html", status=404)
    if own_seat(request.user, invite.campaign_id):
        return redirect(invite.campaign)
    user = signed_in_user(request)
    form = JoinForm(posted(request), initial={"name": user.name if user else ""})
    if form.is_valid():
        try:
            return _sit_down(request, seating.join(invite=invite, name=form.cleaned_data["name"], user=user))
        except Refused as refusal:
            form.refuse(refusal)
    return render(request, "campaigns/join.html", {"invite": invite, "form": form})


@JOINS.for_each_address
def take_seat(request: HttpRequest, token: str) -> HttpResponse:
    link = seating.usable_seat_links().filter(token=token).first()
    if link is None:
        return render(request, "campaigns/link_gone.html", status=404)
    user = signed_in_user(request)
    is_theirs = user is not None and link.member.user_id == user.pk
    if request.method != "POST":
        return render(request, "campaigns/take_seat.html", {"member": link.member, "is_theirs": is_theirs})
    member = seating.take_seat(link=link, user=user)
    if user and is_theirs:
        # The seat has not changed hands, so the lost phone would still be in it.
        end_sessions(user, but=request.session.session_key)
        sessions_ended.send(User, user_id=user.pk)
    return _sit_down(request, member)


def _sit_down(request: HttpRequest, member: Member) -> HttpResponse:
    if member.user and not request.user.is_authenticated:
        sign_in(request, member.user)
    return redirect(member.campaign)
