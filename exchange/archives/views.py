from django import forms
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_POST

from accounts.models import User
from campaigns.access import gm_or_404, starts_a_campaign
from campaigns.forms import Form
from campaigns.pages import done, posted
from exchange.archives import format
from exchange.archives.reading import TOO_LARGE
from exchange.archives.tasks import FILE, latest_export, start_export, start_import
from exchange.downloads.sending import attachment, chunks_of
from rules.errors import Refused


class UploadForm(Form):
    # No `accept`: a phone would grey out a file whose ending it does not know.
    file = forms.FileField(
        label="The campaign’s file",
        help_text=f"It ends in {format.SUFFIX}. Up to {format.in_megabytes(format.LARGEST_FILE)}.",
        error_messages={"required": "Choose a file.", "empty": "That file is empty. Download it again."},
    )


@require_POST
def export_campaign(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm = gm_or_404(request, campaign_id)
    assert isinstance(request.user, User)
    return done(request, gm, start_export(gm, request.user).get_absolute_url())


def download_campaign(request: HttpRequest, campaign_id: int) -> HttpResponseBase:
    gm = gm_or_404(request, campaign_id)
    export = latest_export(campaign_id)
    if export is None:
        return redirect("campaign_settings", campaign_id)
    ending = f"{export.created_at:%Y-%m-%d}{format.SUFFIX}"
    return attachment(chunks_of(export.folder / FILE), gm.campaign, ending, "application/octet-stream")


# The middleware's check of the token would take in the whole upload first, whatever its size.
@csrf_exempt
@starts_a_campaign
def import_campaign(request: HttpRequest, user: User) -> HttpResponse:
    length = request.headers.get("Content-Length", "")
    if length.isdecimal() and int(length) > format.LARGEST_FILE + format.MEGABYTE:
        raise Refused(TOO_LARGE)
    return _upload(request, user)


@csrf_protect
def _upload(request: HttpRequest, user: User) -> HttpResponse:
    form = UploadForm(posted(request), files=request.FILES if request.method == "POST" else None)
    if form.is_valid():
        try:
            return redirect(start_import(form.cleaned_data["file"], user))
        except Refused as refusal:
            form.add_error("file", str(refusal))
    return render(
        request, "exchange/import_campaign.html", {"form": form}, status=422 if form.errors else 200
    )
