from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict

from campaigns import wording
from campaigns.fields import NameField, WholeNumberField
from campaigns.forms import EditForm, Form
from campaigns.writes import Actor
from characters.forms import xp_field
from characters.ledger import MOST_XP
from characters.models import Character
from characters.namesakes import character_choices, told_apart
from play.sessions import actions as sessions
from play.sessions.awards import award_field, shares_of, usual_award
from rules.experience import Share
from rules.ruleset import AnyRuleset

FIRST_YEAR = 1970


class DayField(forms.DateField):
    # The date picker's own format and no other: 01/02 is two different days on two sides of an ocean.
    input_formats = ["%Y-%m-%d"]
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")


def check_year_played(day: date) -> None:
    """A date picker takes a typed 26 for the year 0026. Next year is allowed, for New Year's Eve."""
    if not FIRST_YEAR <= day.year <= date.today().year + 1:
        raise ValidationError(f"That is the year {day.year}. Check all four of its digits.")


class NewSessionForm(Form):
    title = NameField(max_length=120, required=False, help_text="You can name it later.")
    played_on = DayField(label="Date", initial=date.today, validators=[check_year_played])

    def __init__(self, data: QueryDict | None) -> None:
        super().__init__(data)
        if data is None:
            # The browser knows what day it is at the table; the server may not.
            self.fields["played_on"].widget.attrs["data-today"] = True


class SessionForm(EditForm):
    title = NameField(max_length=120, required=False)
    played_on = DayField(label="Date", validators=[check_year_played])


def _award_choices(awards: Iterable[int]) -> list[tuple[Any, str]]:
    return [(quarters, wording.xp(quarters)) for quarters in awards]


class AwardsForm(Form):
    """Quarters, for roll to advance."""

    AWAY = "away"
    explanation = "Any award, even 0, comes with a roll to advance. Someone who was away gets neither."

    def __init__(self, data: QueryDict | None, party: Mapping[Character, bool], rules: AnyRuleset) -> None:
        """`party` says who attended."""
        super().__init__(data)
        self.party, self.rules = party, rules
        for character, name in told_apart(party).items():
            field = self.fields[award_field(character.pk)] = self.field_for(party[character])
            field.label, field.help_text = name, f"{character.title}, {character.xp} XP"
            field.error_messages["required"] = "They joined the party a moment ago. Choose their award."

    def field_for(self, attended: bool) -> forms.Field:
        awards = self.rules.tables.awards
        choices = [(self.AWAY, "Away"), *_award_choices(awards)]
        return forms.ChoiceField(
            choices=choices,
            initial=usual_award(self.rules) if attended else self.AWAY,
            widget=forms.RadioSelect,
        )

    @property
    def awards(self) -> dict[int, int]:
        chosen = {character.pk: self.cleaned_data[award_field(character.pk)] for character in self.party}
        return {pk: int(choice) for pk, choice in chosen.items() if choice not in (self.AWAY, None)}

    def close(self, by: Actor, number: int) -> None:
        sessions.close_session(by, number=number, awards=self.awards)


class PointsForm(AwardsForm):
    """Whole points for each character, where the GM grants levels."""

    explanation = "Leave it blank for someone who was away. Levels and skill points are granted from a sheet."

    def field_for(self, attended: bool) -> forms.Field:
        return WholeNumberField(
            min_value=0, max_value=MOST_XP, required=False, initial=0 if attended else None
        )


class SharesForm(AwardsForm):
    """One total, for classic XP."""

    # Not a number, which a form left open across a change of rules would pass off as an award.
    SHARES = "shares"
    explanation = "Enter the night’s total. The shares show below before you close."

    def __init__(self, data: QueryDict | None, party: Mapping[Character, bool], rules: AnyRuleset) -> None:
        super().__init__(data, party, rules)
        self.fields = {
            "total": WholeNumberField(label="Total XP", min_value=0, max_value=MOST_XP),
            **self.fields,
        }

    def field_for(self, attended: bool) -> forms.Field:
        choices = [(self.AWAY, "Away"), (self.SHARES, "Shares in it")]
        return forms.ChoiceField(
            choices=choices, initial=self.SHARES if attended else self.AWAY, widget=forms.RadioSelect
        )

    @property
    def sharing(self) -> list[Character]:
        return [each for each in self.party if self.cleaned_data[award_field(each.pk)] == self.SHARES]

    @property
    def shares(self) -> dict[Character, Share]:
        return shares_of(self.cleaned_data["total"], self.sharing)

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["total"] and not self.sharing:
            self.add_error("total", "Nobody is there to share it.")

    def close(self, by: Actor, number: int) -> None:
        sessions.close_with_total(
            by,
            number=number,
            total=self.cleaned_data["total"],
            character_ids=[each.pk for each in self.sharing],
        )


CLOSING_FORMS = {"roll": AwardsForm, "granted": PointsForm, "classic": SharesForm}


class LateAwardForm(Form):
    def __init__(self, data: QueryDict | None, party: Iterable[Character], rules: AnyRuleset) -> None:
        super().__init__(data)
        self.fields["character_id"] = forms.TypedChoiceField(
            label="Character", choices=character_choices(party), coerce=int
        )
        awards = rules.tables.awards
        quarters = forms.TypedChoiceField(
            label="XP",
            choices=_award_choices(awards),
            initial=usual_award(rules),
            coerce=int,
            widget=forms.RadioSelect,
        )
        self.fields["amount"] = quarters if rules.tables.advancement == "roll" else xp_field(rules)


class RealDiceForm(Form):
    first = WholeNumberField(label="First die", min_value=1, max_value=6)
    second = WholeNumberField(label="Second die", min_value=1, max_value=6)
