from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.fields import DiceField, WholeNumberField
from campaigns.forms import Form
from campaigns.models import Campaign
from characters.declared_fields import declared_fields
from characters.forms import QuartersField
from characters.models import Status
from play.rolls.skills import skills_on
from rules.actions import AnyAction
from rules.comparisons import THIEF_SKILLS
from rules.errors import Refused
from rules.ruleset import AnyRuleset
from rules.sheets import Sheet
from workshop.odds import MOST_LEVELS


class Explorer(Form):
    """It is always bound, so that there are odds to show at once."""

    def __init__(self, query: QueryDict, usual: dict[str, Any]) -> None:
        data = QueryDict(mutable=True)
        # An address may give only some of the fields. A form leaves out a box that is not ticked.
        filled_in = not usual.keys().isdisjoint(query)
        for key, value in usual.items():
            if not (filled_in and isinstance(value, bool)):
                data[key] = "" if value is None else value
        for key, values in query.lists():
            data.setlist(key, values)
        super().__init__(data)
        # Its address can be shared, and its fields keep their ids as the page follows the typing.
        self.auto_id = "odds-%s"


class DiceForm(Explorer):
    expression = DiceField(label="Dice", help_text="Anything that you can roll, such as 4d6dl1 or 2d6>=9.")

    def __init__(self, query: QueryDict) -> None:
        super().__init__(query, {"expression": "2d6"})


class ThievesForm(Explorer):
    skill = forms.ChoiceField(choices=[(key, names[0]) for key, names in THIEF_SKILLS.items()])
    score = WholeNumberField(label="Dex and Int", min_value=3, max_value=18)
    favoured = forms.BooleanField(label="It is the 2d6 thief’s favoured skill", required=False)

    def __init__(self, query: QueryDict) -> None:
        super().__init__(query, {"skill": "locks", "score": 13})


class _Quarters(QuartersField):
    def to_python(self, value: Any) -> int | None:
        return 0 if (value or "").strip() == "0" else super().to_python(value)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"autocomplete": "off", "class": "number"}


class ForecastForm(Explorer):
    def __init__(self, query: QueryDict, rules: AnyRuleset) -> None:
        usual = {
            "class": rules.class_names[0],
            "int": 10,
            "level": 1,
            "xp": "0",
            "award": "1",
            "sessions": 20,
        }
        super().__init__(query, usual)
        self.fields |= {
            "class": forms.ChoiceField(choices=[(name, name.capitalize()) for name in rules.class_names]),
            "int": WholeNumberField(label="Intelligence", min_value=3, max_value=18),
            "level": WholeNumberField(min_value=1, max_value=100),
            "xp": _Quarters(label="Banked XP"),
            "award": _Quarters(label="XP a night", help_text="Such as 3/4."),
            "sessions": WholeNumberField(min_value=1, max_value=200),
        }

    @property
    def given(self) -> dict[str, Any]:
        return self.cleaned_data | {key: self.cleaned_data[key] / 4 for key in ("xp", "award")}


class Subject:
    """Which roll, by whom. The numbers that go with them are a second form."""

    def __init__(self, query: QueryDict, campaign: Campaign, rules: AnyRuleset) -> None:
        advancing = [rules.advance] if rules.tables.advancement == "roll" else []
        self.actions = [
            each for each in (*rules.key_skills, *rules.ordinary_rolls, *advancing) if not each.dice_free
        ]
        self.party = list(campaign.characters.filter(status=Status.ACTIVE).defer("notes"))
        self.action = next((each for each in self.actions if each.id == query.get("roll")), self.actions[0])
        self.character = next((each for each in self.party if str(each.pk) == query.get("for")), None)
        if self.character:
            self.sheet = self.character.as_sheet(self.character.items.all())
        else:
            self.sheet = _first_able(rules, self.action)


def _first_able(rules: AnyRuleset, action: AnyAction) -> Sheet:
    """The most usual character who can try it, at the lowest level that they can."""
    for specimen in rules.specimens():
        for level in range(1, min(rules.top_level(specimen), MOST_LEVELS) + 1):
            sheet = replace(specimen, level=level)
            if any(not skill.usual.obstacle for skill in skills_on(rules, sheet, [action])):
                return sheet
    return next(rules.specimens())


class FactsForm(Explorer):
    """The viewer supposes the GM's facts too. None of the real ones is read."""

    def __init__(self, query: QueryDict, rules: AnyRuleset, action: AnyAction, sheet: Sheet) -> None:
        facts, self.sheet = action.facts, sheet
        self.traits = [key for key in rules.editable_traits(sheet, by_gm=True) if key in facts.declared()]
        self.traits[:0] = ["class"] if "class" in facts.declared() else []
        self.facts = [key for key, info in facts.declared().items() if info.title and not facts.carried(key)]
        try:
            usual = action.facts_for(sheet, {})
        except Refused:  # The answer says why.
            usual = {key: info.default for key, info in facts.declared().items()}
        shown = (*self.traits, *self.facts, "level", "modifier")
        super().__init__(query, {key: usual[key] for key in shown if key in usual})
        self.fields |= declared_fields(rules.traits, self.traits, rules.tables, compact=True)
        if "level" in facts.declared():
            self.fields["level"] = WholeNumberField(min_value=1, max_value=100)
        self.fields |= declared_fields(facts, self.facts, rules.tables, compact=True)
        self.fields["modifier"] = WholeNumberField(min_value=-100, max_value=100)

    @property
    def supposed(self) -> tuple[Sheet, dict[str, Any]]:
        given = self.cleaned_data
        traits = {**self.sheet.traits, **{key: given[key] for key in self.traits}}
        sheet = replace(self.sheet, level=given.get("level", self.sheet.level), traits=traits)
        return sheet, {key: given[key] for key in (*self.facts, "modifier")}
