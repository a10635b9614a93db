from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.access import acting, gm_or_404, player_or_404
from campaigns.models import Audience
from campaigns.pages import editor, posted
from campaigns.writes import latest_on_card
from play.chat import actions as talk
from play.chat import free_rolls
from play.chat.events import LooseRoll
from play.chat.forms import ApplyForm, LineForm, WhisperForm
from rules.errors import Refused

TRAY = ("d4", "d6", "d8", "d10", "d12", "d20", "d100")


def say(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """The tray of dice, and the line above the feed. The latter takes back only its error."""
    seat = player_or_404(request, campaign_id)
    form = LineForm(posted(request))
    template = (
        "play/composer.html#error" if request.headers.get("HX-Trigger") == "composer" else "play/tray.html"
    )
    return editor(
        request,
        seat,
        form,
        lambda: talk.say(acting(request, seat), **form.cleaned_data),
        template,
        title="Free dice",
        tray=TRAY,
    )


def whisper(request: HttpRequest, campaign_id: int, member_id: int) -> HttpResponse:
    gm = gm_or_404(request, campaign_id)
    listener = get_object_or_404(gm.campaign.members, pk=member_id)
    if listener.removed_at:  # An old whisper's card still has its Reply.
        raise Refused(f"{listener.name} has left the table.")
    form = WhisperForm(posted(request))
    return editor(
        request,
        gm,
        form,
        lambda: talk.whisper_to(acting(request, gm), member_id=member_id, **form.cleaned_data),
        title=f"Whisper to {listener}",
        submit="Send",
    )


def apply_total(request: HttpRequest, campaign_id: int, card: UUID) -> HttpResponse:
    seat = player_or_404(request, campaign_id)
    event, rolled = latest_on_card(acting(request, seat), LooseRoll, card)
    free_rolls.require_own_roll(seat, event)
    form, seen = ApplyForm(posted(request), seat), rolled.seen_by(Audience.of(seat, event.owner_id))
    assert seen, "Whoever may apply a roll knows of it."
    return editor(
        request,
        seat,
        form,
        lambda: free_rolls.apply_total(acting(request, seat), card=card, **form.application),
        title=f"Apply the total of {rolled.working.total}" if rolled.working else "Apply the total",
        lead=seen.applied_to and f"It has been applied to {', '.join(seen.applied_to)} already.",
        submit="Apply",
    )
