from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.access import acting, gm_or_404
from campaigns.pages import editor, posted
from play.sessions.log_forms import AutosavedForm
from play.sessions.logs import save_log


def edit(
    request: HttpRequest, campaign_id: int, number: int, form_class: type[AutosavedForm]
) -> HttpResponse:
    gm = gm_or_404(request, campaign_id)
    form = form_class(posted(request), vars(get_object_or_404(gm.campaign.sessions, number=number)))

    def save() -> None:
        name, revision = form.cleaned_data["editor"], form.cleaned_data["revision"] or 0
        save_log(acting(request, gm), number=number, edits=form.edits, editor=name, revision=revision)

    return editor(request, gm, form, save, "play/log_editor.html")
