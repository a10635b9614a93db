from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaigns.access import player_or_404
from campaigns.events import happening_as
from campaigns.models import Member
from campaigns.pages import done, editor, page, posted
from campaigns.writes import Actor, Forbidden, first_result
from characters.access import controlled_or_404
from characters.happenings import CharacterMade
from exchange.imports import drafts
from exchange.imports.downloading import file_of
from exchange.imports.preview import Card, forms_for
from exchange.imports.saving import already_saved, import_characters
from exchange.imports.uploading import UploadForm
from rules.errors import Refused

PREVIEW = "exchange/imports/preview.html"


def upload(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = player_or_404(request, campaign_id)
    form = UploadForm(
        posted(request), request.FILES if request.method == "POST" else None, seat.campaign.rules
    )

    def keep() -> str:
        drafts.keep(seat, form.party)
        return reverse("preview_import", args=[campaign_id])

    return editor(request, seat, form, keep, "exchange/imports/upload.html")


def _importer(seat: Member, token: str) -> Actor:
    """The preview's token is the key, so that it saves once however often, and from wherever, it is sent."""
    return Actor(seat, f"import-{slugify(token)[:36]}")


def preview(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat, data = player_or_404(request, campaign_id), posted(request)
    table, token = reverse("table", args=[campaign_id]), request.POST.get("token", "")
    draft = drafts.of(seat).first()
    if data is None and draft is None:
        # No redirect: the page that is saving may fetch itself again just then, and would follow it.
        return page(request, seat, PREVIEW)
    if draft is None or (data is not None and token != str(draft.token)):
        if first_result(_importer(seat, token)):
            return done(request, seat, table)
        raise Refused("This preview has expired, or a later one has replaced it. Choose the files again.")
    by, party, refusal = _importer(seat, str(draft.token)), drafts.party_in(draft), ""
    forms = {str(form.prefix): form for form in forms_for(data, party.characters, seat)}
    saved = already_saved(by, forms)
    forms = {place: form for place, form in forms.items() if place not in saved}
    if unanswered := [form.reading.name for form in forms.values() if form.errors]:
        refusal = f"Still to be answered: {', '.join(unanswered)}."
    elif data is not None:
        arrivals = {place: form.arrival for place, form in forms.items() if form.is_wanted}
        try:
            if not (arrivals or saved):
                raise Refused("Tick at least one character.")
            made = import_characters(by, arrivals=arrivals)
        except Forbidden:
            raise
        except Refused as refused:
            refusal = str(refused)
            saved |= already_saved(by, arrivals)
        else:
            if len(made) == 1:
                character_id = happening_as(CharacterMade, made[0]).character_id
                return done(request, seat, reverse("sheet", args=[campaign_id, character_id]))
            return done(request, seat, table)
    return page(
        request,
        seat,
        PREVIEW,
        200 if data is None else 422,
        cards=[Card(form) for place, form in forms.items() if place not in saved],
        saved=len(saved),
        warnings=party.warnings,
        left_out=party.left_out,
        token=draft.token,
        refusal=refusal,
    )


def download(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    by, character = controlled_or_404(request, campaign_id, character_id)
    name = f"{slugify(character.name, allow_unicode=True) or 'character'}.tenfoot.json"
    return HttpResponse(
        file_of(character, by.member),
        content_type="application/json",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )
