from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.fields import NameField, WholeNumberField
from campaigns.forms import Form
from play.models import Roll
from play.rolls.describe import good_in_words


class GoodsForm(Form):
    ROWS = 8

    def __init__(self, data: QueryDict | None, roll: Roll) -> None:
        super().__init__(data)
        self.weighed = roll.declared.goods == "chosen" and not roll.released
        for row in range(self.ROWS):
            good = roll.goods[row] if row < len(roll.goods) else {}
            self.fields[f"name_{row}"] = NameField(
                label="What", required=False, max_length=80, initial=good.get("name")
            )
            if self.weighed:
                self.fields[f"weight_{row}"] = WholeNumberField(
                    label="Weight", required=False, min_value=0, max_value=10_000, initial=good.get("weight")
                )

    def clean(self) -> None:
        self.goods: list[dict[str, Any]] = []
        for row in () if self.errors else range(self.ROWS):
            name, weight = self.cleaned_data[f"name_{row}"], self.cleaned_data.get(f"weight_{row}")
            if name and self.weighed and weight is None:
                self.add_error(f"weight_{row}", "Give its weight. 0 will do.")
            elif weight is not None and not name:
                self.add_error(f"name_{row}", "Say what it is.")
            elif any(good["name"] == name for good in self.goods):
                self.add_error(
                    f"name_{row}", "That is listed already. Tell them apart, or count them as one."
                )
            elif name:
                self.goods.append({"name": name, "weight": weight})
        if not (self.goods or self.errors):
            self.add_error("name_0", "List something. If there is nothing to take, just tell the outcome.")


class ChoiceOfGoodsForm(Form):
    def __init__(self, data: QueryDict | None, roll: Roll) -> None:
        super().__init__(data)
        self.fields["names"] = forms.MultipleChoiceField(
            label="Take",
            choices=[(good["name"], good_in_words(good)) for good in roll.goods],
            required=False,
            widget=forms.CheckboxSelectMultiple({"class": "stacked"}),
            help_text="The more weight you take, the likelier you are to fumble it.",
            error_messages={"invalid_choice": "The GM has changed what is there. Choose again."},
        )
