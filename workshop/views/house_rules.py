"""The workshop: how a campaign differs from the standard, and the GM's pages for changing that."""

from collections.abc import Callable
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaigns.access import acting, gm_or_404, seat_or_404
from campaigns.forms import Form
from campaigns.models import Member
from campaigns.pages import editor, page, posted
from rules.errors import Refused
from rules.house import files
from rules.house.cells import Panel
from rules.house.differences import changes
from rules.house.editing import HouseRules
from workshop import adopting
from workshop.forms import CheckForm, ClassForm, FileForm
from workshop.panel_forms import PanelForm
from workshop.preview import Preview

VERSIONS_ON_A_PAGE = 10


def overview(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = seat_or_404(request, campaign_id)
    house = adopting.house_rules_of(seat.campaign)
    versions = seat.campaign.versions.filter(number__gt=0).defer("house_rules").order_by("-number")
    return page(
        request,
        seat,
        "workshop/overview.html",
        house=house,
        differences=changes(adopting.house_rules_of(seat.campaign, 0), house),
        shelves=_shelves(house) if seat.is_gm else {},
        versions=Paginator(versions, VERSIONS_ON_A_PAGE).get_page(request.GET.get("page")),
    )


def _shelves(house: HouseRules) -> dict[str, list[tuple[Panel, bool]]]:
    """Each panel, with whether anything in it has been changed."""
    shelves: dict[str, list[tuple[Panel, bool]]] = {}
    changed = house.changed
    for each in house.panels.values():
        touched = any(cell.path in changed for _, cell in each.cells())
        if each.in_use or touched:
            shelves.setdefault(each.shelf, []).append((each, touched))
    return shelves


def _workbench(
    request: HttpRequest,
    gm: Member,
    form: Form,
    draft: Callable[[], HouseRules],
    save: Callable[[], object],
    template: str,
    **context: Any,
) -> HttpResponse:
    """A form whose effect shows beside it as it is filled in."""

    def save_and_leave() -> str:
        save()
        return reverse("house_rules", args=[gm.campaign_id])

    if "preview" not in request.GET:
        return editor(request, gm, form, save_and_leave, template, **context)
    return render(request, "workshop/preview.html", {"preview": _preview(gm, form, draft), "form": form})


def _preview(gm: Member, form: Form, draft: Callable[[], HouseRules]) -> Preview | None:
    try:
        return Preview(gm.campaign, draft()) if form.is_valid() else None
    except Refused as refusal:
        form.refuse(refusal)
        return None


def panel(request: HttpRequest, campaign_id: int, panel_id: str) -> HttpResponse:
    gm = gm_or_404(request, campaign_id)
    house = adopting.house_rules_of(gm.campaign)
    if panel_id not in house.panels:
        raise Http404
    form = PanelForm(posted(request), house, house.panels[panel_id])
    name = panel_id.removeprefix("class-") if panel_id.startswith("class-") else ""
    return _workbench(
        request,
        gm,
        form,
        lambda: adopting.with_edits(house, form.edits),
        lambda: adopting.edit_cells(acting(request, gm), edits=form.edits),
        "workshop/panel.html",
        title=form.panel.title,
        class_name=name,
        removable=name in house.added_classes,
    )


def add_class(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm = gm_or_404(request, campaign_id)
    form = ClassForm(posted(request), adopting.house_rules_of(gm.campaign))

    def save() -> str:
        adopting.add_class(acting(request, gm), **form.cleaned_data)
        return reverse("edit_panel", args=[campaign_id, f"class-{form.cleaned_data['name']}"])

    return editor(request, gm, form, save, title="Add a class", submit="Add it")


def check(request: HttpRequest, campaign_id: int, check_id: str | None = None) -> HttpResponse:
    gm = gm_or_404(request, campaign_id)
    house = adopting.house_rules_of(gm.campaign)
    if check_id and check_id not in house.checks:
        raise Http404
    form = CheckForm(posted(request), house, check_id)
    return _workbench(
        request,
        gm,
        form,
        lambda: house.with_check(check_id, form.check),
        lambda: adopting.save_check(
            acting(request, gm), check_id=check_id, check=form.check, seen=form.cleaned_data["seen"]
        ),
        "workshop/check.html",
        title=house.checks[check_id]["name"] if check_id else "A new check",
        check_id=check_id,
    )


def revert(request: HttpRequest, campaign_id: int, version: int) -> HttpResponse:
    gm = gm_or_404(request, campaign_id)
    if version > gm.campaign.rules_version:
        raise Http404
    form = Form(QueryDict())  # With no fields it is valid, until a refusal lands on it.
    title = f"Go back to version {version}" if version else "Go back to the standard"
    if request.method != "POST":
        preview = _preview(gm, form, lambda: adopting.house_rules_of(gm.campaign, version))
        return page(request, gm, "workshop/confirm.html", form=form, title=title, preview=preview)

    def save() -> str:
        adopting.revert(acting(request, gm), version=version)
        return reverse("house_rules", args=[campaign_id])

    return editor(request, gm, form, save, "workshop/confirm.html", title=title)


def download(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = seat_or_404(request, campaign_id).campaign
    name = f"{slugify(campaign.name) or 'campaign'}-house-rules.toml"
    return HttpResponse(
        files.written(adopting.house_rules_of(campaign)),
        content_type="application/toml; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


def upload(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm = gm_or_404(request, campaign_id)
    form = FileForm(posted(request), request.FILES if request.method == "POST" else None)
    title = "Bring in house rules"
    if "file" in request.FILES:
        preview = _preview(gm, form, lambda: adopting.from_file(gm.campaign, form.cleaned_data["text"]))
        if preview is None:
            return page(request, gm, "workshop/upload.html", 422, form=form, title=title)
        return page(
            request,
            gm,
            "workshop/confirm.html",
            form=form,
            title=title,
            preview=preview,
            text=form.cleaned_data["text"],
        )

    def save() -> str:
        adopting.import_file(acting(request, gm), text=form.cleaned_data["text"])
        return reverse("house_rules", args=[campaign_id])

    return editor(request, gm, form, save, "workshop/upload.html", title=title)
