from django import forms
from django.http import QueryDict

from campaigns.fields import NameField, WholeNumberField
from campaigns.forms import EditForm, Form
from characters import item_kinds
from characters.declared_fields import declared_fields
from characters.item_entry import COLUMNS, item_values
from characters.models import Item
from characters.piles import MOST_OF_ONE_ITEM
from rules.ruleset import AnyRuleset
from rules.sheets import Gear


def _item_fields(rules: AnyRuleset, kind: str) -> dict[str, forms.Field]:
    return {
        "name": NameField(max_length=80),
        "quantity": WholeNumberField(min_value=0, max_value=MOST_OF_ONE_ITEM, initial=1),
        **declared_fields(rules.gear_stats, rules.gear_kinds[kind].stats, rules.tables),
        "notes": NameField(max_length=200, required=False, help_text="The whole table can read these."),
    }


class NewItemForm(Form):
    """Where there is a price list, the figures start blank, and the name supplies those that stay so."""

    def __init__(self, data: QueryDict | None, rules: AnyRuleset, kind: str) -> None:
        super().__init__(data)
        self.kind, self.stats, self.goes_by_name = kind, rules.gear_kinds[kind].stats, bool(rules.wares())
        self.fields |= _item_fields(rules, kind)
        for key in self.stats if self.goes_by_name else ():
            if self.fields[key].required:
                self.fields[key].required, self.fields[key].initial = False, None

    @property
    def gear(self) -> Gear:
        given = self.cleaned_data
        stats = {key: given[key] for key in self.stats if key in self.changed_data or not self.goes_by_name}
        return Gear(given["name"], self.kind, given["quantity"], stats=stats)


class ItemForm(EditForm):
    """Choosing another kind fetches the form again, with that kind's figures and what was typed `so_far`."""

    def __init__(self, data: QueryDict | None, item: Item, so_far: QueryDict) -> None:
        rules = item.holder.campaign.rules
        chosen = data.get("figures_of", "") if data else so_far.get("kind", "")
        gear = item_kinds.as_chosen(item_kinds.placed(item.as_gear(), rules), chosen, rules)
        kind = forms.ChoiceField(label="Kind", choices=item_kinds.choices(rules))
        super().__init__(data, item_values(item, chosen), {"kind": kind} | _item_fields(rules, gear.kind))
        self.order_fields(["name", "kind"])
        self.fields["figures_of"] = forms.CharField(widget=forms.HiddenInput, required=False, initial=chosen)
        kept = (prefix + name for name in ("kind", *COLUMNS) for prefix in ("", "seen_"))
        self.initial = {**self.initial, **{name: so_far[name] for name in kept if name in so_far}}
        if (gear.kind, gear.tag) != (item.kind, item.tag) and not chosen:
            kind.help_text = "This goes by its name. Save, and it will work as one."
