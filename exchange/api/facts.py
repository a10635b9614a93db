"""The fields of the pages' own roll form, described to a program and filled in by one."""

import json
from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from accounts.form_errors import reword_errors
from campaigns.fields import DecimalNumberField, same_name
from campaigns.writes import Forbidden
from exchange.api import bodies, replies
from exchange.api.errors import ApiError
from play.rolls.forms import RollForm
from play.rolls.prepare import Circumstances, Ruling
from rules.errors import Refused
from rules.facts import Source
from rules.tables import Visibility

_JSON_TYPES: dict[str, tuple[type, ...]] = {
    "boolean": (bool,),
    "integer": (int,),
    "number": (int, float),
    "string": (str,),
}


def facts_from(source: Source, form: RollForm) -> dict[str, replies.Fact]:
    keys = (key for key in form.action.facts.keys_from(source) if key in form.fields)
    return {key: _describe(key, form) for key in keys}


def _describe(key: str, form: RollForm) -> replies.Fact:
    field, default = form.fields[key], form[key].initial
    return replies.Fact(
        key=key,
        label=str(field.label),
        type=_type_of(field),
        default=None if default == "" else default,
        choices=_choices_of(field),
        minimum=getattr(field, "min_value", None),
        maximum=getattr(field, "max_value", None),
    )


def _type_of(field: forms.Field) -> Any:
    match field:
        case forms.ChoiceField():
            return "choice"
        case forms.BooleanField():
            return "boolean"
        case DecimalNumberField():
            return "number"
        case forms.IntegerField():
            return "integer"
    return "string"


def _choices_of(field: forms.Field) -> list[replies.Choice] | None:
    choices = getattr(field, "choices", None)
    if choices is None:
        return None
    return [replies.Choice(value=None if value == "" else value, label=label) for value, label in choices]


def cleaned(field: forms.Field, value: object, name: str) -> Any:
    reword_errors(field)
    try:
        return field.clean(value)
    except ValidationError as error:
        raise ApiError("invalid", error.messages[0], name) from None


def circumstances_in(body: bodies.ActionRoll, form: RollForm) -> Circumstances:
    said = Circumstances(
        subject=_optional(form, "subject", body.subject or "", "subject"),
        facts=_facts(body.facts, form, Source.PLAYER, "facts"),
        modifier=_optional(form, "modifier", body.modifier, "modifier"),
        reason=_optional(form, "reason", body.reason, "reason"),
    )
    aim = form.aim
    if aim and body.subject is None and aim.is_down:
        raise Refused(f"{aim} is down. Name another foe.", field="subject")
    is_meant = aim and (body.subject is None or same_name(said.subject) == aim.key)
    return said.against(aim if is_meant else None)


def ruling_in(body: bodies.Ruling | None, form: RollForm, *, by_gm: bool) -> Ruling | None:
    if body is None:
        return None
    if not by_gm:
        raise Forbidden("Only a GM can give secret facts, or choose who sees a roll.")
    facts = _facts(body.facts, form, Source.GM, "gm.facts")
    visibility = _optional(form, "visibility", body.visibility, "gm.visibility")
    return Ruling(
        facts={key: value for key, value in facts.items() if value is not None},
        modifier=_optional(form, "hidden_modifier", body.modifier, "gm.modifier"),
        reason=_optional(form, "hidden_reason", body.reason, "gm.reason"),
        visibility=Visibility(visibility) if visibility else None,
    )


def _optional(form: RollForm, key: str, value: Any, name: str) -> Any:
    if value and key not in form.fields:
        raise ApiError("invalid", f"{form.action.words.name} does not take this.", name)
    return value and cleaned(form.fields[key], value, name)


def _facts(given: Mapping[str, Any], form: RollForm, source: Source, within: str) -> dict[str, Any]:
    offered, facts = facts_from(source, form), {}
    for key, value in given.items():
        name = f"{within}.{key}"
        if key not in offered:
            raise ApiError("invalid", f"No such fact. Here there are: {', '.join(offered) or 'none'}.", name)
        _require_type(offered[key], value, name)
        facts[key] = cleaned(form.fields[key], value, name)
    return facts


def _require_type(fact: replies.Fact, value: object, name: str) -> None:
    """A form reads text, and would take "no" for true."""
    if fact.choices is not None:
        values = [choice.value for choice in fact.choices]
        if not any(type(value) is type(each) and value == each for each in values):
            raise ApiError("invalid", f"The choices are {json.dumps(values)}.", name)
    elif type(value) not in _JSON_TYPES[fact.type] and (value is not None or fact.type == "boolean"):
        raise ApiError("invalid", f"This must be of the type {fact.type}.", name)
