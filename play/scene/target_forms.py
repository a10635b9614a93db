from collections.abc import Iterable, Iterator

from django import forms
from django.http import QueryDict

from campaigns.fields import NameField, WholeNumberField
from campaigns.forms import EditForm, Form
from characters.declared_fields import declared_fields
from characters.models import Character
from characters.namesakes import character_choices
from play.models import SUBJECT_LENGTH, Target
from play.rolls.forms import modifier_fields, visibility_field
from play.scene.targets import MOST_DAMAGE, target_values
from rules.actions import AnyAction
from rules.facts import Source
from rules.ruleset import AnyRuleset
from rules.tables import Visibility


class TargetForm(EditForm):
    name = NameField(
        max_length=SUBJECT_LENGTH, help_text="Such as “Fat merchant”, “Crypt door” or “Crowded market”."
    )
    shown = forms.BooleanField(label="Players see this name, and can roll against it", required=False)
    hit_points = WholeNumberField(min_value=1, max_value=MOST_DAMAGE, required=False)
    damage = WholeNumberField(label="Damage taken", min_value=0, max_value=MOST_DAMAGE)
    disarmed = forms.BooleanField(required=False)

    def __init__(self, data: QueryDict | None, target: Target, rules: AnyRuleset) -> None:
        fields: dict[str, forms.Field] = {}
        for key, model in rules.target_facts.items():
            fields |= declared_fields(model, [key], rules.tables, optional=True)
        self.in_a_fight = [*rules.stat_block, "hit_points"]
        # Each other fact is asked once, under the names of all the actions that use it.
        self.keys_by_use: dict[str, list[str]] = {}
        for key in (key for key in fields if key not in self.in_a_fight):
            users = (each.words.name for each in rules.skills if key in each.facts.keys_from(Source.GM))
            self.keys_by_use.setdefault(", ".join(users), []).append(key)
        seen_by_players = (Visibility.OPEN, Visibility.VEILED, Visibility.BLIND)
        fields["visibility"] = visibility_field(seen_by_players, "As each skill usually is")
        super().__init__(data, target_values(target), fields)
        if "hit_dice" in fields:
            self.fields["hit_points"].widget.attrs["placeholder"] = "Roll"
        if not target.pk:
            self.fields["count"] = WholeNumberField(label="How many", min_value=1, max_value=50, initial=1)

    @property
    def stat_block(self) -> list[forms.BoundField]:
        return [self[key] for key in self.in_a_fight]

    @property
    def groups(self) -> Iterator[tuple[str, list[forms.BoundField]]]:
        yield from ((use, [self[key] for key in keys]) for use, keys in self.keys_by_use.items())


class FoeRollForm(Form):
    """Each of its buttons is a victim, or one of the action's ways."""

    def __init__(self, data: QueryDict | None, action: AnyAction, party: Iterable[Character]) -> None:
        super().__init__(data)
        self.argument = "victim_id" if action.strikes else "way"
        self.buttons = (
            character_choices(party)
            if action.strikes
            else [(index, way.label) for index, way in enumerate(action.ways)]
        )
        self.fields |= modifier_fields("", "Modifier")
        if self.buttons or action.strikes:
            self.fields[self.argument] = forms.TypedChoiceField(
                choices=self.buttons, coerce=int, error_messages={"required": "Press one of these."}
            )

    @property
    def button_errors(self) -> object:
        return self.errors.get(self.argument, ())

    def clean_modifier(self) -> int:
        return self.cleaned_data["modifier"] or 0
