"""Reading what someone uploads or pastes, for one campaign."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict

from campaigns.fields import LongTextField
from campaigns.forms import Form
from exchange.imports.fitting import require_fit
from exchange.imports.readers.limits import LARGEST_FILE, MEGABYTE
from exchange.imports.readers.readings import Party
from rules.errors import Refused
from rules.ruleset import AnyRuleset

MOST_AT_ONCE = 60
"""Their questions must fit in the 1,000 fields that Django reads from a request."""
MOST_THINGS_AT_ONCE = 6000
"""Each item is looked up by name whenever the preview is drawn."""
LARGEST_UPLOAD = 2 * LARGEST_FILE


def _empty_party() -> Party:
    return Party(most_characters=MOST_AT_ONCE, most_things=MOST_THINGS_AT_ONCE)


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class UploadForm(Form):
    uploads = forms.Field(
        label="Files",
        required=False,
        widget=FilesInput,
        help_text="One or several: Foundry or Roll20 exports, CSV, xlsx, ods, or Tenfoot’s own downloads.",
    )
    pasted = LongTextField(
        label="Or paste cells",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 4, "wrap": "off", "spellcheck": "false"}),
        help_text="Copy them from a spreadsheet with their headings, such as Name, Class, Level, STR and HP.",
    )

    def __init__(self, data: QueryDict | None, uploads: Any, rules: AnyRuleset) -> None:
        super().__init__(data, files=uploads)
        self.rules, self.party = rules, _empty_party()

    def clean(self) -> None:
        from exchange.imports.readers import files

        uploads: list[UploadedFile[bytes]] = self.cleaned_data.get("uploads") or []
        pasted = self.cleaned_data.get("pasted", "")
        # One file alone is left to its reader, which can say what it is.
        if len(uploads) > 1 and sum(upload.size or 0 for upload in uploads) > LARGEST_UPLOAD:
            self.add_error("uploads", f"That is more than {LARGEST_UPLOAD // MEGABYTE} MB in all.")
            return
        for upload in uploads:
            self._add("uploads", f"{upload.name}: ", partial(files.read, upload.read(LARGEST_FILE + 1)))
        if pasted.strip():
            self._add("pasted", "", partial(files.read_pasted, pasted))
        if not (self.errors or self.party.characters):
            self.add_error("uploads", "Choose a file, or paste some cells.")

    def _add(self, field: str, source: str, read: Callable[[Party], Party]) -> None:
        if self.errors:
            return
        try:
            party = read(_empty_party())
            self.party.join(party, source)
            for reading in party.characters:
                require_fit(reading, self.rules)
        except Refused as refusal:
            self.add_error(field, f"{source}{refusal}")
