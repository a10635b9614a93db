from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.access import acting, actor_or_404, player_or_404
from campaigns.events import happening_as
from campaigns.models import Member
from campaigns.pages import editor, page, posted
from characters import creation
from characters.forms import CharacterForm
from characters.happenings import CharacterMade, ScoresRolled
from characters.models import Status

TEMPLATE = "characters/new.html"


def _hired_by(seat: Member, employer_id: str) -> dict[str, object]:
    """A retainer starts out with their employer's player."""
    players = {str(pk): player for pk, player in seat.campaign.characters.values_list("pk", "player")}
    return {"is_retainer": True, "employer_id": employer_id, "player_id": players.get(employer_id)}


def new_character(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = player_or_404(request, campaign_id)
    scores = creation.unused_scores(seat)
    hired = _hired_by(seat, request.GET["for"]) if "for" in request.GET else {}
    form = CharacterForm(posted(request), seat, {score.key: score.value for score in scores} | hired)

    def save() -> str:
        created = happening_as(
            CharacterMade, creation.create_character(acting(request, seat), **form.character)
        )
        return reverse(
            "shop" if seat.campaign.rules.wares() else "sheet", args=[campaign_id, created.character_id]
        )

    return editor(
        request, seat, form, save, TEMPLATE, scores=scores, own=seat.characters.filter(status=Status.ACTIVE)
    )


@require_POST
def roll_scores(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """The same form again, with the scores filled in and all else as it was typed."""
    by = actor_or_404(request, campaign_id)
    scores = happening_as(ScoresRolled, creation.roll_scores(by)).scores
    initial = request.POST.dict() | {score.key: score.value for score in scores}
    return page(request, by.member, TEMPLATE, form=CharacterForm(None, by.member, initial), scores=scores)
