from collections.abc import Callable
from functools import partial

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.models import Member
from campaigns.pages import done, editor, page, posted
from campaigns.writes import existing
from characters import gear
from characters.access import controlled_or_404
from characters.item_forms import ItemForm, NewItemForm
from characters.models import Item
from characters.sheet_edits import purse
from rules import money


def shop(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    by, character = controlled_or_404(request, campaign_id, character_id)
    if "return" in request.POST:
        gear.put_back(by, character_id=character_id, key=request.POST["return"])
    elif request.method == "POST":
        pay = "free" not in request.POST
        gear.get_wares(by, character_id=character_id, keys=request.POST.getlist("ware"), pay=pay)
    if request.method == "POST":
        return done(request, by.member)
    rules, items = by.member.campaign.rules, list(character.items.all())
    wares, sheet, kit = rules.wares(), character.as_sheet(items), gear.affordable_kit(character)
    shelves = {
        kind.label: [
            {
                "key": key,
                "ware": ware,
                "price": rules.price_text(ware.price),
                "summary": rules.describe_gear(ware.gear),
                "carried": sheet.count(key),
                "returnable": gear.returnable(items, ware),
            }
            for key, ware in wares.items()
            if ware.gear.kind == kind_id
        ]
        for kind_id, kind in rules.gear_kinds.items()
    }
    return page(
        request,
        by.member,
        "characters/shop.html",
        character=character,
        money=rules.price_text(money.value_of(purse(character), rules.coin_worth)),
        shelves={label: shelf for label, shelf in shelves.items() if shelf},
        kit={key: wares[key].gear.name for key in kit},
        kit_price=rules.price_text(sum(kit.values())),
    )


def new_item_editor(
    request: HttpRequest, seat: Member, kind: str, add: Callable[..., object]
) -> HttpResponse:
    rules = seat.campaign.rules
    if kind not in rules.gear_kinds:
        raise Http404
    form, title = NewItemForm(posted(request), rules, kind), f"Add {rules.gear_kinds[kind].label.lower()}"
    lead = "Leave a figure blank, and it goes by the name." if form.goes_by_name else ""

    def save() -> None:
        add(gear=form.gear, notes=form.cleaned_data["notes"])

    return editor(request, seat, form, save, title=title, lead=lead, submit="Add")


def add_item(request: HttpRequest, campaign_id: int, character_id: int, kind: str) -> HttpResponse:
    by, _ = controlled_or_404(request, campaign_id, character_id)
    return new_item_editor(request, by.member, kind, partial(gear.add_item, by, character_id=character_id))


def item_editor(request: HttpRequest, seat: Member, item: Item, edit: Callable[..., object]) -> HttpResponse:
    form = ItemForm(posted(request), item, so_far=request.GET)
    form.fields["kind"].widget.attrs |= {
        "hx-get": request.path,
        "hx-target": "closest form",
        "hx-swap": "outerHTML",
        "hx-include": "closest form",
        "hx-params": "not csrfmiddlewaretoken",
    }
    template = "characters/item_editor.html"
    return editor(request, seat, form, lambda: edit(item_id=item.pk, edits=form.edits), template, item=item)


def edit_item(request: HttpRequest, campaign_id: int, character_id: int, item_id: int) -> HttpResponse:
    by, character = controlled_or_404(request, campaign_id, character_id)
    item = existing(character.items.all(), "item", pk=item_id)
    return item_editor(request, by.member, item, partial(gear.edit_item, by, character_id=character_id))
