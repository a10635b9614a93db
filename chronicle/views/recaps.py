from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.access import acting, gm_or_404, seat_or_404
from campaigns.pages import editor, page, posted
from chronicle import recaps, revealing
from chronicle.forms import RecapForm, RevealForm


def recap(request: HttpRequest, campaign_id: int, number: int) -> HttpResponse:
    """The GM gets the table's recap too, so that what they copy is safe to post."""
    seat = seat_or_404(request, campaign_id)
    session = get_object_or_404(seat.campaign.sessions, number=number)
    edited = recaps.edited_text(session)
    text = edited or recaps.built_text(session)
    return page(
        request,
        seat,
        "chronicle/recap.html",
        session=session,
        text=text,
        is_edited=bool(edited),
        markdown=recaps.titled(session, text),
        secret_rolls=revealing.count_secret_rolls(session) if seat.is_gm else 0,
    )


def edit(request: HttpRequest, campaign_id: int, number: int) -> HttpResponse:
    gm = gm_or_404(request, campaign_id)
    session = get_object_or_404(gm.campaign.sessions, number=number)
    edited = recaps.edited_text(session)
    form = RecapForm(posted(request), edited, recaps.built_text(session))
    return editor(
        request,
        gm,
        form,
        lambda: recaps.edit_recap(acting(request, gm), number=number, edits=form.edits),
        "chronicle/recap_editor.html",
        is_edited=bool(edited),
    )


def reveal(request: HttpRequest, campaign_id: int, number: int) -> HttpResponse:
    gm = gm_or_404(request, campaign_id)
    session = get_object_or_404(gm.campaign.sessions, number=number)
    form, rolls = RevealForm(posted(request)), revealing.secret_rolls(session)
    return editor(
        request,
        gm,
        form,
        lambda: revealing.reveal_rolls(acting(request, gm), number=number, cards=form.cards),
        "chronicle/reveal.html",
        title=f"Secret rolls of session {number}",
        groups={
            "Outcome withheld": [each for each in rolls if each.takes_effect],
            "Nothing left to take effect": [
                each for each in rolls if not (each.takes_effect or each.is_private)
            ],
            "Players’ private rolls, revealed only if ticked": [each for each in rolls if each.is_private],
        },
        ready=any(not each.waits for each in rolls),
        among_all=sum(each.is_among_all for each in rolls),
        has_private=any(each.is_private for each in rolls),
        beyond=revealing.count_secret_rolls(session) - len(rolls),
    )
