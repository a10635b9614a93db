from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.edits import Conflict
from campaigns.fields import LongTextField
from campaigns.forms import EditForm
from rules.errors import Refused

LONGEST_LOG = 100_000


class AutosavedForm(EditForm):
    """static/js/autosave.js fills in `editor` and `revision`, and saves nothing while `held` is set."""

    def __init__(self, data: QueryDict | None, current: Mapping[str, Any]) -> None:
        super().__init__(data, current)
        hidden = forms.HiddenInput({"data-drafted": True})
        self.fields["editor"] = forms.SlugField(required=False, max_length=64, widget=hidden)
        self.fields["revision"] = forms.IntegerField(required=False, min_value=0, widget=hidden)
        self.fields["held"] = forms.CharField(required=False, widget=hidden)

    def refuse(self, refusal: Refused) -> None:
        if isinstance(refusal, Conflict):
            # The next save starts from the other edit and replaces it, so a person must ask for it.
            self.data["editor"], self.data["held"] = "", "yes"  # type: ignore[index]
        super().refuse(refusal)


class LogForm(AutosavedForm):
    log = LongTextField(
        label="Shared log",
        required=False,
        max_length=LONGEST_LOG,
        help_text="Everyone reads this, as you type it. Markdown works.",
    )


class GMLogForm(AutosavedForm):
    gm_log = LongTextField(
        label="GM’s log",
        required=False,
        max_length=LONGEST_LOG,
        help_text="Only GMs read this. Markdown works.",
    )
