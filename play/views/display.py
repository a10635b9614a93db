from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.models import DisplayLink
from campaigns.pages import page
from play.scene.overview import Scene
from play.sessions import stage


@require_safe
def display(request: HttpRequest, token: str) -> HttpResponse:
    """It is the same whoever is signed in, since the GM's own laptop often drives the TV."""
    link = DisplayLink.objects.select_related("campaign").filter(token=token).first()
    if link is None:
        return render(request, "campaigns/link_gone.html", status=404)
    viewer = link.viewer
    scene, turns = Scene(viewer), stage.tonight(viewer)
    return page(request, viewer, "play/display.html", on_display=True, link=link, scene=scene, turns=turns)
