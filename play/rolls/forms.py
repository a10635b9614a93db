"""The forms around a roll, all built from its action's declared facts."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.fields import NameField, WholeNumberField, same_name
from campaigns.forms import Form
from campaigns.models import Member
from characters.declared_fields import declared_fields, item_field
from characters.models import Character
from play.models import REASON_LENGTH, SUBJECT_LENGTH, Roll
from play.rolls.prepare import Circumstances, Ruling
from play.rolls.resolution import SHOWS_OWN_DICE, facts_of
from play.rolls.rulings import MOST_SECRET_FIRST
from play.rolls.skills import WHO_SEES
from play.rolls.subjects import Choice, Subject, choices_among, is_standing, key_of, subjects_for
from play.scene.targets import aim_of
from rules.actions import AnyAction
from rules.errors import Refused
from rules.facts import Source
from rules.ruleset import AnyRuleset
from rules.tables import Visibility

LARGEST_MODIFIER = 100


def modifier_fields(prefix: str, label: str) -> dict[str, forms.Field]:
    return {
        f"{prefix}modifier": WholeNumberField(
            label=label, required=False, min_value=-LARGEST_MODIFIER, max_value=LARGEST_MODIFIER
        ),
        f"{prefix}reason": NameField(label="Reason", required=False, max_length=REASON_LENGTH),
    }


def visibility_field(options: Iterable[Visibility], usual: str | None = None) -> forms.Field:
    choices = [(option.value, f"{option.capitalize()}: {WHO_SEES[option]}") for option in options]
    return forms.ChoiceField(
        label="Who sees it",
        choices=[("", usual), *choices] if usual else choices,
        required=not usual,
        initial="",
        widget=forms.RadioSelect({"class": "stacked"}),
    )


def faces_field(*, required: bool = False) -> forms.Field:
    hint = "Type each face, such as “3 4”." + ("" if required else " Left blank, the server rolls.")
    widget = forms.TextInput({"autocomplete": "off"})
    return forms.CharField(
        label="Your own dice", required=required, max_length=400, help_text=hint, widget=widget
    )


class FactsForm(Form):
    action: AnyAction

    def _given(self, source: Source) -> dict[str, Any]:
        keys = self.action.facts.keys_from(source)
        return {key: self.cleaned_data[key] for key in keys if key in self.cleaned_data}

    def _circumstances(self, facts: dict[str, Any]) -> Circumstances:
        given = self.cleaned_data
        modifier, reason = given.get("modifier") or 0, given.get("reason", "")
        said = Circumstances(given.get("subject", ""), facts, modifier, reason, given.get("faces", ""))
        return said.against(self._picked(said.subject, given.get("picked", "")))

    def _add_subject(self, label: str) -> None:
        """A name to type, and buttons that fill it in. They also say who is meant, as names can be equal."""
        self.fields["subject"] = NameField(label=label, required=False, max_length=SUBJECT_LENGTH)
        self.fields["picked"] = forms.CharField(required=False, max_length=60, widget=forms.HiddenInput)

    @cached_property
    def subjects(self) -> list[Choice]:
        return []

    def _picked(self, name: str, key: str) -> Subject | None:
        """Nobody, if another name has been typed over theirs."""
        chosen = (each.subject for each in (self.subjects if key else ()) if each.key == key)
        return next((each for each in chosen if same_name(each.name) == same_name(name)), None)

    def _stated_ruling(self) -> Ruling:
        """A field left blank says nothing, so a named target's facts still apply."""
        stated = self._given(Source.GM).items()
        return self._ruling({key: value for key, value in stated if value is not None and value is not False})

    def _ruling(self, facts: dict[str, Any]) -> Ruling:
        given = self.cleaned_data
        visibility = Visibility(given["visibility"]) if given["visibility"] else None
        return Ruling(facts, given["hidden_modifier"] or 0, given["hidden_reason"], visibility)


class RollForm(FactsForm):
    def __init__(
        self,
        data: QueryDict | None,
        seat: Member,
        character: Character,
        action: AnyAction,
        settled: Mapping[str, Any] | None = None,
    ) -> None:
        """`settled` is for a follow-up: the facts that it inherits, along with its subject."""
        facts, tables = action.facts, seat.campaign.rules.tables
        player_keys = [key for key in facts.keys_from(Source.PLAYER) if key not in (settled or {})]
        super().__init__(data)
        self.action, self.seat, self.character = action, seat, character
        self.aim = aim_of(character.pk) if action.follows_aim and settled is None else None
        with suppress(Refused):  # The odds below the form say why.
            own = action.facts_for(character.as_sheet(character.items.all()), settled or {})
            self.initial = {key: "" if own[key] is None else own[key] for key in player_keys}
        if action.words.subject and settled is None:
            self._add_subject(action.words.subject)
            if self.aim and not self.aim.is_down:
                self.initial.update(subject=self.aim.name, picked=key_of(self.aim))
        open_fields = declared_fields(facts, player_keys, tables)
        open_fields |= {
            key: item_field(facts, key, kinds, character)
            for key in player_keys
            if (kinds := facts.carried(key))
        }
        gm_fields = {}
        if not action.dice_free:
            open_fields |= modifier_fields("", "Modifier")
            if tables.real_dice and (seat.is_gm or action.visibility(tables) in SHOWS_OWN_DICE):
                open_fields["faces"] = faces_field()
            if seat.is_gm:
                gm_fields = declared_fields(facts, facts.keys_from(Source.GM), tables, optional=True)
                gm_fields |= modifier_fields("hidden_", "Hidden modifier")
                gm_fields["visibility"] = visibility_field(reversed(MOST_SECRET_FIRST), "As usual")
        self.fields |= open_fields | gm_fields
        self.open_names, self.gm_names = list(open_fields), list(gm_fields)

    @cached_property
    def subjects(self) -> list[Choice]:
        action = self.action
        everyone = subjects_for(self.seat.campaign, action, by_gm=self.seat.is_gm)
        if action.dice_free and not action.tends:
            return []
        others = (each for each in everyone if each != self.character)
        return choices_among([each for each in others if is_standing(each) or not action.follows_aim])

    @property
    def open_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.open_names]

    @property
    def gm_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.gm_names]

    @property
    def circumstances(self) -> Circumstances:
        return self._circumstances(self._given(Source.PLAYER))

    @property
    def ruling(self) -> Ruling | None:
        return self._stated_ruling() if self.gm_names else None


class FoeForm(Form):
    """Each of its buttons is someone whom the roll may have been against."""

    def __init__(self, data: QueryDict | None, roll: Roll) -> None:
        super().__init__(data)
        everyone = subjects_for(roll.campaign, roll.declared, by_gm=True)
        choices = choices_among([each for each in everyone if each != roll.character and is_standing(each)])
        self.subjects = {each.key: each.subject for each in choices}
        self.buttons = [(each.key, each.label) for each in choices]
        errors = dict.fromkeys(["required", "invalid_choice"], "Press one of these.")
        self.fields["foe"] = forms.ChoiceField(choices=self.buttons, error_messages=errors)

    @property
    def foe(self) -> Circumstances:
        return Circumstances().against(self.subjects[self.cleaned_data["foe"]])


class AmendForm(FactsForm):
    def __init__(self, data: QueryDict | None, roll: Roll, rules: AnyRuleset) -> None:
        hidden = {"hidden_modifier": roll.hidden_modifier or None, "hidden_reason": roll.hidden_reason}
        super().__init__(
            data, initial=facts_of(roll, with_secrets=True) | hidden | {"visibility": roll.visibility}
        )
        self.action = rules.action(roll.action)
        keys = [*self.action.facts.keys_from(Source.GM), *self.action.facts.keys_from(Source.PLAYER)]
        keys = [key for key in keys if not self.action.facts.carried(key)]
        self.fields |= declared_fields(self.action.facts, keys, rules.tables)
        self.fields |= modifier_fields("hidden_", "Hidden modifier")
        wider = MOST_SECRET_FIRST[MOST_SECRET_FIRST.index(Visibility(roll.visibility)) :]
        self.fields["visibility"] = visibility_field(wider)

    @property
    def amendment(self) -> dict[str, Any]:
        return {"facts": self._given(Source.PLAYER), "ruling": self._ruling(self._given(Source.GM))}
