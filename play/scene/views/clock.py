from django.http import Http404, HttpRequest, HttpResponse

from campaigns.access import acting, gm_or_404
from campaigns.fields import NameField, WholeNumberField
from campaigns.forms import EditForm, Form
from campaigns.pages import editor, posted
from play.scene import clock


class TurnsForm(Form):
    turns = WholeNumberField(
        min_value=1, max_value=clock.MOST_TURNS_AT_ONCE, initial=6, help_text="Six to an hour."
    )


class TimerForm(TurnsForm):
    name = NameField(max_length=60, help_text="Such as “Light spell”. The whole table sees it.")
    field_order = ["name"]


class WanderingForm(EditForm):
    wander_every = WholeNumberField(
        label="Every so many turns", min_value=0, max_value=clock.MOST_TURNS_AT_ONCE, help_text="0 for never."
    )
    wander_in_6 = WholeNumberField(label="Chance, in 6", min_value=1, max_value=6)


def advance(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm, form = gm_or_404(request, campaign_id), TurnsForm(posted(request))
    return editor(
        request,
        gm,
        form,
        lambda: clock.advance_clock(acting(request, gm), **form.cleaned_data),
        title="Time passes",
        submit="Advance",
    )


def add_timer(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm, form = gm_or_404(request, campaign_id), TimerForm(posted(request))
    return editor(
        request,
        gm,
        form,
        lambda: clock.add_timer(acting(request, gm), **form.cleaned_data),
        title="Something that runs out",
        submit="Start it",
    )


def wandering(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm = gm_or_404(request, campaign_id)
    if not (running := clock.clock_of(gm.campaign)):
        raise Http404
    form = WanderingForm(posted(request), vars(running))
    return editor(
        request,
        gm,
        form,
        lambda: clock.set_wandering(acting(request, gm), edits=form.edits),
        title="Wandering monsters",
        lead="Players see neither these numbers nor the checks.",
    )
