from dataclasses import replace
from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.models import Member
from characters.declared_fields import declared_fields
from characters.models import Character, Status
from characters.namesakes import character_choices
from play.party import at_the_table
from play.rolls.forms import FactsForm, modifier_fields, visibility_field
from play.rolls.skills import skills_of
from play.rolls.subjects import Choice, choices_among, subjects_for
from rules.actions import AnyAction, Way
from rules.facts import Source
from rules.tables import Visibility


def _askable(gm: Member, party: list[Character]) -> dict[str, tuple[AnyAction, Way]]:
    """Whatever someone in the party can roll, saves first."""
    rules = gm.campaign.rules
    trained = {skill.action for character in party for skill in skills_of(character, rules.skills)}
    actions = [each for each in rules.skills if each in trained and not each.dice_free]
    found: dict[str, tuple[AnyAction, Way]] = {}
    for action in sorted(actions, key=lambda each: not any(way.title for way in each.ways)):
        named = [way for way in action.ways if way.title]
        found |= {f"{action.id}:{index}": (action, way) for index, way in enumerate(named)}
        if not named:
            found[action.id] = (action, Way(action.words.name, {}))
    return found


class RequestForm(FactsForm):
    def __init__(self, data: QueryDict | None, gm: Member, what: str = "") -> None:
        super().__init__(data)
        party = list(gm.campaign.characters.filter(status=Status.ACTIVE).prefetch_related("items"))
        self.campaign, self.askable = gm.campaign, _askable(gm, party)
        groups: dict[str, list[tuple[str, str]]] = {}
        for key, (action, way) in self.askable.items():
            groups.setdefault(action.words.name if way.title else "Skills and more", []).append(
                (key, way.label)
            )
        self.fields["what"] = forms.ChoiceField(
            choices=list(groups.items()),
            widget=forms.RadioSelect,
            error_messages={"required": "Choose a roll."},
        )
        self.fields["who"] = forms.TypedMultipleChoiceField(
            label="Of whom",
            choices=character_choices(party),
            initial=[each.pk for each in at_the_table(gm.campaign)],
            coerce=int,
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": "Tick at least one."},
        )
        self._add_subject("Against")
        self.fields |= modifier_fields("", "Modifier") | modifier_fields("hidden_", "Hidden modifier")
        seen = (Visibility.OPEN, Visibility.VEILED, Visibility.BLIND)
        self.fields["visibility"] = visibility_field(seen, "As usual")
        # A quick GM can send the form before the chosen roll's own fields have arrived.
        self.details_for = data.get("details_for", "") if data else what
        self.detail_names: list[str] = []
        if self.details_for in self.askable and (not data or data.get("what") == self.details_for):
            self._add_details(*self.askable[self.details_for], gm.campaign.rules.tables)
        else:
            self.details_for = ""

    def _add_details(self, action: AnyAction, way: Way, tables: object) -> None:
        facts = action.facts
        keys = [key for key in facts.keys_from(Source.PLAYER) if not (key in way.facts or facts.carried(key))]
        details = declared_fields(facts, keys, tables)
        details |= declared_fields(facts, facts.keys_from(Source.GM), tables, optional=True)
        self.fields |= details
        self.detail_names = list(details)

    @cached_property
    def subjects(self) -> list[Choice]:
        return choices_among(subjects_for(self.campaign, None, by_gm=True))

    @property
    def details(self) -> list[forms.BoundField]:
        return [self[name] for name in self.detail_names]

    @property
    def has_hidden_errors(self) -> bool:
        return bool(self.errors.keys() - {"what", "who", "__all__"})

    @property
    def request(self) -> dict[str, Any]:
        self.action, way = self.askable[self.cleaned_data["what"]]
        # A default says nothing, so each character's own weapon or helm still counts.
        usual = self.action.facts.declared()
        stated = {
            key: value for key, value in self._given(Source.PLAYER).items() if value != usual[key].default
        }
        ruling = self._stated_ruling()
        return {
            "action_id": self.action.id,
            "character_ids": self.cleaned_data["who"],
            "circumstances": self._circumstances({**stated, **way.facts}),
            "ruling": replace(ruling, visibility=Visibility.UNSEEN) if "unseen" in self.data else ruling,
        }
