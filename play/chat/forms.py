from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.fields import LongTextField, pointing_at
from campaigns.forms import Form
from campaigns.models import Member
from characters.models import Status
from characters.namesakes import character_choices
from play.chat.actions import LONGEST_LINE
from play.scene.targets import in_counting_order
from rules.errors import Refused
from rules.notation.errors import BadNotation


def _line_field(label: str) -> forms.Field:
    widget = forms.TextInput({"autocomplete": "off", "enterkeyhint": "send"})
    errors = {"required": "Type some dice, such as 2d6+1, or a message."}
    return LongTextField(label=label, max_length=LONGEST_LINE, widget=widget, error_messages=errors)


class LineForm(Form):
    line = _line_field("Dice, or a message")
    whisper = forms.BooleanField(label="Only the GM sees it", required=False)

    def refuse(self, refusal: Refused) -> None:
        if isinstance(refusal, BadNotation):
            self.add_error("line", pointing_at(refusal, self.cleaned_data["line"]))
        else:
            self.add_error("line", str(refusal))


class WhisperForm(Form):
    text = _line_field("Only they and the GMs see it")


class ApplyForm(Form):
    effect = forms.ChoiceField(
        label="As",
        choices=[("damage", "Damage"), ("half", "Half damage"), ("healing", "Healing")],
        initial="damage",
        widget=forms.RadioSelect,
    )

    def __init__(self, data: QueryDict | None, seat: Member) -> None:
        super().__init__(data)
        party = (seat.campaign.characters if seat.is_gm else seat.characters).filter(status=Status.ACTIVE)
        monsters = in_counting_order(seat.campaign.targets.exclude(hit_points=None)) if seat.is_gm else []
        for name, label, choices in (
            ("character_ids", "To", character_choices(party)),
            ("target_ids", "To monsters", [(each.pk, each.name) for each in monsters]),
        ):
            if choices:
                self.fields[name] = forms.TypedMultipleChoiceField(
                    label=label,
                    choices=choices,
                    coerce=int,
                    required=False,
                    widget=forms.CheckboxSelectMultiple,
                )

    @property
    def application(self) -> dict[str, Any]:
        return {"character_ids": [], "target_ids": []} | self.cleaned_data
