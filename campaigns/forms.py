from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.crypto import get_random_string

from accounts.form_errors import PlainErrors
from accounts.models import NAME_LENGTH
from campaigns.edits import Conflict, Edits, fingerprint
from campaigns.fields import NameField, same_name
from campaigns.models import Role
from rules.catalogue import RULESETS
from rules.errors import Refused


class Form(PlainErrors, forms.Form):
    def __init__(self, data: QueryDict | None = None, **kwargs: Any) -> None:
        # Several forms can be open on one page, and their labels need ids of their own.
        self.dom_id = f"form-{get_random_string(6)}"
        super().__init__(data, auto_id=f"{self.dom_id}-%s", label_suffix="", **kwargs)

    def refuse(self, refusal: Refused) -> None:
        self.add_error(refusal.field if refusal.field in self.fields else None, str(refusal))


class EditForm(Form):
    """Changes values that someone else may be changing too. See `campaigns.edits`."""

    def __init__(
        self,
        data: QueryDict | None,
        current: Mapping[str, Any],
        fields: Mapping[str, forms.Field] | None = None,
    ) -> None:
        super().__init__(data.copy() if data is not None else None, initial=dict(current))
        self.fields.update(fields or {})
        self.editable = list(self.fields)
        for name in self.editable:
            seen = fingerprint(current.get(name))
            self.fields[f"seen_{name}"] = forms.CharField(widget=forms.HiddenInput, initial=seen)

    @property
    def edits(self) -> Edits:
        typed = {name: self.cleaned_data[name] for name in self.editable}
        return Edits(typed, {name: self.cleaned_data[f"seen_{name}"] for name in self.editable})

    def refuse(self, refusal: Refused) -> None:
        if isinstance(refusal, Conflict) and refusal.field:
            # Now that they have been shown the other edit, saving again is a decision.
            self.data[f"seen_{refusal.field}"] = fingerprint(refusal.current)  # type: ignore[index]
            theirs = self._as_shown(refusal.field, refusal.current)
            refusal = Refused(
                f"{refusal} Save again to replace theirs, which is: {theirs}", field=refusal.field
            )
        super().refuse(refusal)

    def _as_shown(self, name: str, value: object) -> object:
        if isinstance(value, bool):
            return "yes" if value else "no"
        labels = dict(getattr(self.fields[name], "choices", ()))
        if isinstance(value, list):
            return ", ".join(str(labels.get(each, each)) for each in value)
        return "(blank)" if value in (None, "") else labels.get(value, value)


class CampaignForm(Form):
    name = NameField(label="Campaign name", max_length=80)
    ruleset = forms.ChoiceField(
        label="Rules",
        choices=[(key, f"{ruleset.name}. {ruleset.blurb}") for key, ruleset in RULESETS.items()],
        initial=next(iter(RULESETS)),
        widget=forms.RadioSelect({"class": "stacked"}),
        help_text="Options such as classic XP are on the campaign’s Rules page.",
    )


class CampaignNameForm(EditForm):
    name = NameField(label="Campaign name", max_length=80)


class DeleteCampaignForm(Form):
    name = NameField(label="Type its name to confirm", max_length=200)

    def __init__(self, data: QueryDict | None, expected: str) -> None:
        super().__init__(data)
        self.expected = expected

    def clean_name(self) -> None:
        if same_name(self.cleaned_data["name"]) != same_name(self.expected):
            raise forms.ValidationError(f"Its name is {self.expected}.")


class JoinForm(Form):
    name = NameField(
        label="Your name",
        max_length=NAME_LENGTH,
        help_text="Yours, not your character’s.",
        widget=forms.TextInput({"autofocus": True, "autocomplete": "given-name"}),
    )


class MemberForm(EditForm):
    name = NameField(max_length=NAME_LENGTH)


class MemberRoleForm(MemberForm):
    role = forms.ChoiceField(
        choices=Role.choices, widget=forms.RadioSelect, help_text="A GM sees every secret, past ones too."
    )
