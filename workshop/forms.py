"""Adding a class or a check, and bringing in a file."""

import re
from collections.abc import Iterator
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict

from campaigns import file_kinds
from campaigns.edits import Conflict, fingerprint
from campaigns.fields import NameField, WholeNumberField
from campaigns.forms import Form
from play.rolls.forms import visibility_field
from rules.errors import Refused
from rules.house import files
from rules.house.checks import TONES
from rules.house.editing import Faults, HouseRules
from rules.tables import Visibility
from workshop.adopting import field_name

GRADES = tuple(map(str, range(1, 9)))
USUAL_LEVELS = 20
NEW_CHECK = {
    "dice": 2,
    "sides": 6,
    "targets": {"1": 9},
    "grades": {
        "1": {"high": -1, "headline": "Failure", "tone": "bad"},
        "2": {"low": 0, "headline": "Success", "tone": "good"},
    },
}


class ClassForm(Form):
    name = NameField(max_length=30, help_text="Such as “Ranger”.")

    def __init__(self, data: QueryDict | None, house: HouseRules) -> None:
        super().__init__(data)
        self.fields["start_from"] = forms.ChoiceField(
            label="Start from",
            choices=[(name, name.capitalize()) for name in house.rules.class_names],
            widget=forms.RadioSelect,
            help_text="It gets a copy of that class’s tables and knacks, which you can then change.",
        )

    def clean_name(self) -> str:
        return str(self.cleaned_data["name"].lower())


class _Signed(WholeNumberField):
    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"autocomplete": "off", "class": "number"}


class CheckForm(Form):
    seen = forms.CharField(widget=forms.HiddenInput)
    name = NameField(max_length=40, help_text="Such as “Forage”.")
    summary = NameField(label="What it is for", max_length=300, required=False)
    dice = forms.CharField(max_length=10, help_text="Such as 2d6, d20 or d%.")
    roll_under = forms.TypedChoiceField(
        label="Roll",
        choices=[(False, "At or over the target"), (True, "At or under it")],
        coerce=lambda value: value == "True",
        widget=forms.RadioSelect,
    )

    def __init__(self, data: QueryDict | None, house: HouseRules, check_id: str | None) -> None:
        stored, rules = house.checks.get(check_id or ""), house.rules
        check: dict[str, Any] = stored or NEW_CHECK
        initial = {
            "roll_under": False,
            **check,
            "seen": fingerprint(stored),
            "visibility": check.get("seen", "open"),
            "dice": f"{check['dice']}d{check['sides']}",
            **{f"targets.{level}": target for level, target in check["targets"].items()},
            **{
                f"grades.{key}.{part}": each
                for key, row in check["grades"].items()
                for part, each in row.items()
            },
        }
        super().__init__(data.copy() if data is not None else None, initial=initial)
        self.fields["ability"] = forms.ChoiceField(
            choices=[("", "None"), *rules.abilities.items()], required=False
        )
        if rules.scores_have_modifiers:
            self.fields["whole_score"] = forms.BooleanField(
                label="Use the whole score, not its modifier",
                required=False,
                help_text="To roll under the score itself, tick this and make the target 0.",
            )
        if rules.class_names:
            self.fields["only_for"] = forms.MultipleChoiceField(
                label="Only for",
                choices=[(name, name.capitalize()) for name in rules.class_names],
                required=False,
                widget=forms.CheckboxSelectMultiple,
                help_text="With none ticked, it is on every sheet.",
            )
        self.fields["visibility"] = visibility_field(Visibility)
        top = min(max(map(rules.top_level, rules.specimens())), USUAL_LEVELS)
        self.levels = sorted({*range(1, top + 1), *map(int, check["targets"])})
        for level in self.levels:
            self.fields[f"targets.{level}"] = _Signed(label=f"Level {level}", required=False)
        for key in GRADES:
            self.fields |= {f"grades.{key}.{part}": field for part, field in _grade_fields().items()}

    @property
    def basics(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if "." not in field.name]

    @property
    def targets(self) -> list[forms.BoundField]:
        return [self[f"targets.{level}"] for level in self.levels]

    @property
    def grades(self) -> Iterator[tuple[bool, list[forms.BoundField]]]:
        """Each with whether anything is in it."""
        for key in GRADES:
            fields = [self[f"grades.{key}.{part}"] for part in _grade_fields()]
            yield (
                any(field.value() not in (None, "") for field in fields if not field.name.endswith("tone")),
                fields,
            )

    def clean_dice(self) -> tuple[int, int]:
        text = self.cleaned_data["dice"].lower().replace(" ", "").replace("%", "100")
        match = re.fullmatch(r"(10|[1-9])?d(100|[1-9][0-9]|[2-9])", text)
        if not match:
            raise ValidationError("Give plain dice, such as 2d6, d20 or d%. Put any bonus into the target.")
        return int(match[1] or 1), int(match[2])

    def clean(self) -> None:
        grades = self._grades()
        for key, grade in grades.items():
            if "headline" not in grade and f"grades.{key}.headline" not in self.errors:
                self.add_error(f"grades.{key}.headline", "Give this outcome a name.")
        if len(grades) < 2:
            self.add_error(None, "A check needs at least two outcomes.")

    def _grades(self) -> dict[str, dict[str, Any]]:
        rows = {
            key: {part: self.cleaned_data.get(f"grades.{key}.{part}") for part in _grade_fields()}
            for key in GRADES
        }
        filled = {
            key: {part: each for part, each in row.items() if each not in (None, "")}
            for key, row in rows.items()
        }
        return {key: row for key, row in filled.items() if row.keys() - {"tone"}}

    @property
    def check(self) -> dict[str, Any]:
        given = self.cleaned_data
        targets = {str(level): given[f"targets.{level}"] for level in self.levels}
        return {
            **{key: given[key] for key in ("name", "summary", "roll_under", "ability")},
            **dict(zip(("dice", "sides"), given["dice"], strict=True)),
            "whole_score": bool(given["ability"]) and given.get("whole_score", True),
            "only_for": given.get("only_for", []),
            "seen": given["visibility"],
            "targets": {level: target for level, target in targets.items() if target is not None},
            "grades": self._grades(),
        }

    def refuse(self, refusal: Refused) -> None:
        if isinstance(refusal, Conflict):
            self.data["seen"] = fingerprint(refusal.current)  # type: ignore[index]
            self.add_error(
                None, "Another GM changed this check while you were typing. Save again to replace theirs."
            )
        elif isinstance(refusal, Faults):
            for path, fault in refusal.faults.items():
                super().refuse(Refused(fault, field=field_name(path)))
        else:
            super().refuse(refusal)


def _grade_fields() -> dict[str, forms.Field]:
    return {
        "low": _Signed(label="From", required=False, min_value=-200, max_value=200),
        "high": _Signed(label="To", required=False, min_value=-200, max_value=200),
        "headline": NameField(label="Outcome", max_length=40, required=False),
        "tone": forms.ChoiceField(label="It counts as", choices=list(TONES.items())),
        "sentence": NameField(label="What happens", max_length=300, required=False),
    }


class FileForm(Form):
    """First with the file, and then, once its preview has been seen, with its text."""

    file = forms.FileField(
        required=False, label="A file of house rules", widget=forms.FileInput({"accept": ".toml,.txt"})
    )
    text = forms.CharField(
        required=False, strip=False, max_length=files.LARGEST_BYTES, widget=forms.HiddenInput
    )

    def __init__(
        self, data: QueryDict | None, uploads: "MultiValueDict[str, UploadedFile[bytes]] | None"
    ) -> None:
        super().__init__(data, files=uploads)

    def clean(self) -> None:
        if upload := self.cleaned_data.get("file"):
            content = upload.read(files.LARGEST_BYTES)
            try:
                file_kinds.refuse_if_misplaced(content, file_kinds.HOUSE_RULES)
            except Refused as refusal:
                raise ValidationError(str(refusal)) from None
            if upload.size > files.LARGEST_BYTES:
                raise ValidationError("That file is far too large to be house rules.")
            try:
                self.cleaned_data["text"] = content.decode("utf-8-sig")
            except UnicodeDecodeError:
                raise ValidationError(
                    "That file is not UTF-8 text. Save it as UTF-8 and try again."
                ) from None
        if not (self.errors or self.cleaned_data["text"]):
            self.add_error("file", "That file is empty." if upload else "Choose a file.")
