"""The table: for a GM, their screen."""

from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.access import seat_or_404
from campaigns.models import Member
from campaigns.pages import page
from characters.models import Character, Status
from play.deleting import restorable_by
from play.scene.overview import Scene
from play.scene.screen import Screen
from play.sessions import stage

DEPARTED_ON_A_PAGE = 100


def landing(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """A player's way in is their own sheet, where a roll is one tap."""
    seat = seat_or_404(request, campaign_id)
    mine = seat.characters.filter(status=Status.ACTIVE).order_by("is_retainer", "pk")
    own = mine.first() if seat.plays and not seat.is_gm else None
    return redirect(own) if own else redirect("table", campaign_id)


def table(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = seat_or_404(request, campaign_id)
    scene = Scene(seat)
    return page(
        request,
        seat,
        "play/screen.html" if seat.is_gm else "play/table.html",
        scene=scene,
        screen=Screen(seat, scene) if seat.is_gm else None,
        has_character=any(character.player_id == seat.pk for character in scene.party),
        due=[character for character in scene.party if character.level_is_due],
        departed=_count_departed(seat),
        turns=stage.tonight(seat),
        bars=seat.campaign.bars.filter(character=None),
    )


def _count_departed(seat: Member) -> dict[str, int]:
    return Character.with_deleted.filter(campaign=seat.campaign_id).aggregate(
        kept=Count("pk", filter=Q(deleted_at=None) & ~Q(status=Status.ACTIVE)),
        deleted=Count("pk", filter=Q(pk__in=restorable_by(seat))),
    )


def departed(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = seat_or_404(request, campaign_id)
    characters = (
        seat.campaign.characters.exclude(status=Status.ACTIVE).defer("notes").select_related("player")
    )
    deleted = restorable_by(seat).only("name", "deleted_at").order_by("-deleted_at")
    shown = Paginator(characters.reverse(), DEPARTED_ON_A_PAGE).get_page(request.GET.get("page"))
    return page(request, seat, "play/departed.html", characters=shown, deleted=deleted)
