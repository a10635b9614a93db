from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any
from uuid import UUID
from zoneinfo import available_timezones

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict

from campaigns.edits import fingerprint
from campaigns.fields import LongTextField, NameField, WholeNumberField
from campaigns.forms import EditForm, Form
from campaigns.models import Member
from characters.namesakes import character_choices
from chronicle.describing import UNTOLD, VOIDED
from chronicle.luck import tallies_for
from chronicle.models import Kind, Mark
from chronicle.search import MOST_TERMS, Query, terms_in
from play.sessions.forms import DayField
from play.sessions.log_forms import LONGEST_LOG

LONGEST_RECAP = 2 * LONGEST_LOG
OUTCOMES = [
    ("good", "Went well"),
    ("mixed", "Mixed"),
    ("bad", "Went badly"),
    ("dire", "Disaster"),
    (Mark.DOUBLE_ONE.value, "Double 1"),
    (Mark.LONG_ODDS.value, "Long odds beaten"),
    (UNTOLD, "Not yet told"),
    (VOIDED, "Voided"),
]


class LongSelect(forms.Select):
    """Django renders two templates for each option, which is slow for hundreds."""

    template_name = "chronicle/long_select.html"


class RecapForm(EditForm):
    text = LongTextField(
        label="Recap",
        required=False,
        max_length=LONGEST_RECAP,
        help_text="Everyone reads this. Later rolls and awards are not added to it. Markdown works.",
    )

    def __init__(self, data: QueryDict | None, edited: str, built: str) -> None:
        """The edit is compared with the GM's last text, as the built one moves with every roll."""
        super().__init__(data, {"text": edited or built})
        self.fields["seen_text"].initial = fingerprint(edited)
        self.built = built

    def clean_text(self) -> str:
        """Saved untouched, it goes on building itself."""
        text: str = self.cleaned_data["text"]
        return "" if text == self.built else text


class CardsField(forms.Field):
    """Any cards at all. One that is no longer on offer is passed over later, and is no error."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Sequence[str] | None) -> list[UUID]:
        try:
            return [UUID(each) for each in value or ()]
        except ValueError:
            raise ValidationError("That is not a roll.") from None


class RevealForm(Form):
    """The button for all adds `shown` to the ticked, and so no roll made while the GM was reading."""

    ticked = CardsField(required=False)
    shown = CardsField(required=False)
    everything = forms.BooleanField(required=False)

    def clean(self) -> None:
        if not self.cards:
            raise ValidationError("Tick the rolls to reveal.")

    @property
    def cards(self) -> list[UUID]:
        shown = self.cleaned_data.get("shown", ()) if self.cleaned_data["everything"] else ()
        return list({*shown, *self.cleaned_data.get("ticked", ())})


@cache
def _zones() -> list[tuple[str, str]]:
    names = sorted(available_timezones() - {"localtime", "Factory"})
    return [("", "Choose one"), *((name, name.replace("_", " ")) for name in names)]


class NextSessionForm(EditForm):
    day = DayField(label="Date")
    time = forms.TimeField(input_formats=["%H:%M"], widget=forms.TimeInput({"type": "time"}, format="%H:%M"))
    zone = forms.ChoiceField(
        label="Time zone", choices=_zones, widget=LongSelect, help_text="Everyone sees the time in their own."
    )
    hours = WholeNumberField(label="Hours", min_value=1, max_value=24, initial=4)
    place = NameField(label="Where", required=False, max_length=200)

    def __init__(self, data: QueryDict | None, current: Mapping[str, Any]) -> None:
        super().__init__(data, current)
        if data is None and not current:
            self.fields["zone"].widget.attrs["data-own-zone"] = True


class SearchForm(Form):
    q = forms.CharField(label="Words", required=False, max_length=200, widget=forms.SearchInput)
    kind = forms.ChoiceField(label="In", required=False, choices=[("", "Everything"), *Kind.choices])
    outcome = forms.ChoiceField(required=False, choices=[("", "Any"), *OUTCOMES])
    session = WholeNumberField(label="Session number", required=False, min_value=1, max_value=1_000_000)
    before = forms.UUIDField(required=False, error_messages={"invalid": "That link is broken. Search again."})

    def __init__(self, data: QueryDict, viewer: Member) -> None:
        super().__init__(data)
        characters = viewer.campaign.characters.order_by("status", "name", "pk")
        characters = characters.select_related("player").only("name", "player", "campaign")
        skills = sorted(set(tallies_for(viewer).values_list("skill", flat=True)))
        self.fields["character"] = forms.TypedChoiceField(
            required=False,
            coerce=int,
            empty_value=None,
            choices=[("", "Anyone"), *character_choices(characters)],
            widget=LongSelect,
        )
        self.fields["skill"] = forms.ChoiceField(
            required=False, choices=[("", "Any"), *((skill, skill) for skill in skills)], widget=LongSelect
        )
        for field in self.fields.values():
            field.error_messages["invalid_choice"] = "Choose one from the list."

    def clean_q(self) -> list[str]:
        terms = terms_in(self.cleaned_data["q"])
        if len(terms) > MOST_TERMS:
            raise ValidationError(f"Search for at most {MOST_TERMS} words, or put them in quotation marks.")
        return terms

    @property
    def query(self) -> Query:
        filters = dict(self.cleaned_data)
        return Query(terms=filters.pop("q") or (), **filters)
