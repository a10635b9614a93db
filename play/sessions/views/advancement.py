from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.access import acting, player_or_404
from campaigns.pages import editor, posted
from characters.access import controlled_or_404
from play.models import Advancement
from play.sessions import advancement
from play.sessions.forms import RealDiceForm


def type_in(request: HttpRequest, campaign_id: int, advancement_id: int) -> HttpResponse:
    seat = player_or_404(request, campaign_id)
    owed = get_object_or_404(Advancement, pk=advancement_id, session__campaign=campaign_id)
    controlled_or_404(request, campaign_id, owed.character_id)
    advancement.require_real_dice(owed, seat)
    form = RealDiceForm(posted(request))

    def save() -> None:
        faces = list(form.cleaned_data.values())
        advancement.roll_to_advance(acting(request, seat), advancement_id=advancement_id, faces=faces)

    return editor(request, seat, form, save, title="Real dice")
