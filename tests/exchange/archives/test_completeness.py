"""These fail when a model, a field or a number inside JSON is added, until the file is told what it is."""

from typing import Any, get_args
from uuid import UUID

from django.apps import apps
from django.db.models import AutoField, JSONField

from campaigns.events import kinds_of_event
from campaigns.models import Campaign, Event
from exchange.archives.references import REFERENCES, all_facts, facts_that_name_items, name_of
from exchange.archives.shapes import SHAPES, fields_of, places
from exchange.archives.tables import LEFT_OUT, TABLE_OF, TABLES

NOT_IDS = {
    *(
        "amount",
        "by",
        "chosen",
        "coins",
        "count",
        "damage",
        "details",
        "face",
        "facts",
        "hit_points",
        "level",
    ),
    *(
        "marks",
        "modifier",
        "more",
        "number",
        "only_when",
        "paid",
        "quantity",
        "rested_at",
        "revision",
        "round",
        "sides",
    ),
    *("since", "spells_spent", "stats", "target", "total", "turn", "typed", "until_level", "up_to", "value"),
    *("version", "weight"),
}
# The rules declare these. The only ids that the rules know are of items, in facts marked `Carried`.
HOLD_NO_IDS = {"facts", "house_rules", "secrets", "stats", "traits"}


def every_place():
    for kind in kinds_of_event().values():
        if kind.__module__.split(".")[0] != "tests":
            yield from ((Event, *place) for place in places(kind, ("data",)))
    for model, shapes in SHAPES.items():
        for column, shape in shapes.items():
            yield from ((model, *place) for place in places(shape, (column,)))


def test_every_model_and_field_is_carried_or_left_out_on_purpose():
    left_out = {label for labels in LEFT_OUT.values() for label in labels}
    undecided = []
    for model in apps.get_models(include_auto_created=True):
        meta = model._meta
        if model in TABLE_OF:
            implied = (
                f for f in meta.concrete_fields if isinstance(f, AutoField) or f.related_model is Campaign
            )
            rest = {*meta.concrete_fields} - {*TABLE_OF[model].columns.values(), *implied}
            undecided += [label for field in rest if (label := f"{meta.label}.{field.name}") not in left_out]
        elif not {meta.app_label, meta.label} & left_out:
            undecided.append(meta.label)

    assert undecided == [], "Add each to TABLES or LEFT_OUT, in exchange/archives/tables.py."


def test_every_json_column_has_a_shape():
    columns = {(t.model, name) for t in TABLES for name, c in t.columns.items() if isinstance(c, JSONField)}

    assert columns == {(model, name) for model in SHAPES for name in SHAPES[model]} | {(Event, "data")}


def test_every_whole_number_in_json_is_known_to_be_an_id_or_not():
    names = {name_of(path) for _, path, kind in every_place() if kind is int}

    assert names - NOT_IDS - REFERENCES.keys() == set(), "Add each to REFERENCES, or to NOT_IDS here."


def test_no_id_can_hide_in_json_that_has_no_type():
    known = (int, str, bool, float, dict, type(None), UUID)
    plain = ("fractions", "datetime", "rules.dice", "rules.tables", "campaigns.models.log")
    names = {
        name_of(path)
        for _, path, kind in every_place()
        if kind is Any
        or not (
            kind in known
            or fields_of(kind)
            or get_args(kind)
            or kind.__module__ in plain
            or path == ("data",)
        )
    }

    assert names - HOLD_NO_IDS == set(), "Give each a type, or add it to HOLD_NO_IDS here."


def test_a_fact_that_names_an_item_in_one_action_is_no_other_number_in_another():
    for facts in all_facts():
        for key in facts.declared().keys() & set(facts_that_name_items()):
            numbers = [kind for _, kind in places(facts.declared()[key].annotation) if kind is int]
            assert facts.carried(key) or not numbers, (facts, key)


def test_what_is_named_is_numbered_and_json_names_only_earlier_tables():
    order = [table.model for table in TABLES]
    for model, path, kind in every_place():
        if kind is int and name_of(path) in REFERENCES:
            assert order.index(REFERENCES[name_of(path)]) < order.index(model)
    named = {column.related_model for table in TABLES for column in table.columns.values()} - {None}
    assert all("id" in TABLE_OF[model].columns for model in named | set(REFERENCES.values()))
