from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.access import acting, actor_or_404, gm_or_404, seat_or_404
from campaigns.events import happening_as
from campaigns.feed import Feed
from campaigns.forms import EditForm
from campaigns.models import GameSession, Member
from campaigns.pages import done, editor, page, posted
from characters.models import Status
from characters.namesakes import told_apart
from play.sessions import actions as sessions
from play.sessions import stage
from play.sessions.awards import unawarded_first
from play.sessions.events import SessionNews
from play.sessions.forms import CLOSING_FORMS, AwardsForm, LateAwardForm, NewSessionForm, SharesForm


def session_list(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = seat_or_404(request, campaign_id)
    newest_first = seat.campaign.sessions.as_played().reverse().defer("log", "gm_log")
    return page(
        request,
        seat,
        "play/sessions.html",
        sessions=Paginator(newest_first, 30).get_page(request.GET.get("page")),
    )


def session(request: HttpRequest, campaign_id: int, number: int) -> HttpResponse:
    seat = seat_or_404(request, campaign_id)
    session = get_object_or_404(seat.campaign.sessions, number=number)
    came = sessions.attendance_at(session)
    return page(
        request,
        seat,
        "play/session.html",
        session=session,
        gm_log=session.gm_log if seat.is_gm else "",
        attendance=[(each, name, came[each]) for each, name in told_apart(came).items()],
        turns=stage.turns(seat, Q(session=session)),
        points=session.ledger.filter(kind="award", in_points=True, character__deleted_at=None)
        .select_related("character", "reversal")
        .order_by("id"),
        record=Feed(seat, session),
    )


def start(request: HttpRequest, campaign_id: int, played_away: bool) -> HttpResponse:
    gm = gm_or_404(request, campaign_id)
    form = NewSessionForm(posted(request))

    def save() -> str:
        event = sessions.start_session(acting(request, gm), played_away=played_away, **form.cleaned_data)
        if not played_away:
            return reverse("table", args=[campaign_id])
        return reverse("session", args=[campaign_id, happening_as(SessionNews, event).number])

    if played_away:
        lead = "For a night played away from the screen. Next you tick who came, write the log and award XP."
        return editor(request, gm, form, save, title="Record a past session", lead=lead, submit="Write it up")
    return editor(request, gm, form, save, title="Start a session", submit="Start")


def edit(request: HttpRequest, campaign_id: int, number: int, form_class: type[EditForm]) -> HttpResponse:
    gm = gm_or_404(request, campaign_id)
    form = form_class(posted(request), vars(get_object_or_404(gm.campaign.sessions, number=number)))
    return editor(
        request, gm, form, lambda: sessions.edit_session(acting(request, gm), number=number, edits=form.edits)
    )


@require_POST
def discard(request: HttpRequest, campaign_id: int, number: int) -> HttpResponse:
    by = actor_or_404(request, campaign_id)
    sessions.discard_session(by, number=number)
    return done(request, by.member, reverse("sessions", args=[campaign_id]))


def _closing_form(request: HttpRequest, gm: Member, session: GameSession) -> AwardsForm:
    party = {each: came for each, came in sessions.attendance_at(session).items() if each.is_active}
    return CLOSING_FORMS[gm.campaign.rules.tables.advancement](posted(request), party, gm.campaign.rules)


def close(request: HttpRequest, campaign_id: int, number: int) -> HttpResponse:
    gm = gm_or_404(request, campaign_id)
    session = get_object_or_404(gm.campaign.sessions, number=number)
    form = _closing_form(request, gm, session)

    def save() -> str:
        form.close(acting(request, gm), number)
        return session.get_absolute_url() if session.played_away else reverse("table", args=[campaign_id])

    owed = stage.turns(gm, Q(finished=False, character__status=Status.ACTIVE))
    owed = [turn for turn in owed if turn.advancement.is_owed]
    return editor(request, gm, form, save, "play/close.html", session=session, turns=owed)


@require_POST
def preview_shares(request: HttpRequest, campaign_id: int, number: int) -> HttpResponse:
    gm = gm_or_404(request, campaign_id)
    form = _closing_form(request, gm, get_object_or_404(gm.campaign.sessions, number=number))
    shares = form.shares if isinstance(form, SharesForm) and form.is_valid() else {}
    return render(request, "play/close.html#shares", {"shares": shares})


def award_late(request: HttpRequest, campaign_id: int, number: int) -> HttpResponse:
    gm = gm_or_404(request, campaign_id)
    party = unawarded_first(gm.campaign, number)
    form = LateAwardForm(posted(request), party, gm.campaign.rules)
    return editor(
        request,
        gm,
        form,
        lambda: sessions.award_late(acting(request, gm), number=number, **form.cleaned_data),
        title=f"Award XP for session {number}",
        lead="For someone who was left out, or whose award you have undone.",
        submit="Award",
    )
