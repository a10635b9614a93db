from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import acting, gm_or_404, player_or_404
from campaigns.forms import Form
from campaigns.pages import editor, posted
from campaigns.writes import existing
from characters.access import controlled_or_404
from play.models import Ask
from play.rolls.forms import faces_field
from play.scene import requests
from play.scene.request_forms import RequestForm


def ask(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm = gm_or_404(request, campaign_id)
    form = RequestForm(posted(request), gm)
    return editor(
        request,
        gm,
        form,
        lambda: requests.ask_for_roll(acting(request, gm), **form.request),
        "play/request_editor.html",
        title="Ask for a roll",
    )


def details(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """The fields that belong to the chosen roll."""
    form = RequestForm(None, gm_or_404(request, campaign_id), request.GET.get("what", ""))
    return render(request, "play/request_editor.html#details", {"form": form})


def answer_with_dice(request: HttpRequest, campaign_id: int, ask_id: UUID) -> HttpResponse:
    seat = player_or_404(request, campaign_id)
    asked = existing(Ask.objects.all(), "request", pk=ask_id, request__campaign=campaign_id)
    controlled_or_404(request, campaign_id, asked.character_id)
    form = Form(posted(request))
    form.fields["faces"] = faces_field(required=True)
    return editor(
        request,
        seat,
        form,
        lambda: requests.answer_request(acting(request, seat), ask_id=ask_id, **form.cleaned_data),
        title="Real dice",
        submit="Use these",
    )
