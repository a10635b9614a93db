"""The campaigns that `make bench-pages` generates, in small, and every request that it times."""

import pytest
from django.db.models import Sum

from chronicle import index
from chronicle.models import Digest, Entry, Step, Tally
from exchange.archives.checks import check_campaign
from tools.benchmarks.ageing import generate
from tools.benchmarks.cases import LEFT_OUT, cases, routes
from tools.benchmarks.probing import HOST, DoesNotApply, Probe, counting_queries, taken_back
from tools.benchmarks.sizes import Size


def query_counts(size):
    counts = {}
    with taken_back():
        probe = Probe(generate(size).campaign_id)
        # A page that fetches itself again makes some of the same queries, and no others.
        for case in (each for each in cases() if each.method != "HTMX"):
            try:
                with probe.prepared(case) as request, counting_queries() as queries:
                    request()
            except DoesNotApply:
                continue
            counts[case.route, str(case)] = len(queries)
    return counts


def test_every_route_works_and_none_makes_more_queries_as_a_campaign_ages(db, settings):
    settings.ALLOWED_HOSTS = [HOST]

    young, old = (query_counts(Size(careers, nights=1, events=60)) for careers in (1, 40))

    assert {each.route for each in routes()} - {route for route, _ in old} == LEFT_OUT.keys()
    assert {case: (young[case], count) for case, count in old.items() if count > young[case]} == {}


@pytest.fixture
def aged(db):
    return generate(Size(careers=3, nights=2, events=60)).campaign


def test_copied_history_is_as_sound_as_an_import_must_be(aged):
    check_campaign(aged, lambda: None)

    assert list(aged.sessions.order_by("played_on").values_list("number", flat=True)) == list(range(1, 9))
    assert aged.events.count() == aged.last_event_number
    assert aged.characters.count() == 4 * aged.characters.filter(status="active").count() == 24
    for character in aged.characters.annotate(banked=Sum("ledger__quarters")):
        assert character.xp_quarters == character.banked
    for roll in aged.rolls.all():
        first = aged.events.get(number=roll.number)
        assert (first.card, first.data["character_id"]) == (roll.pk, roll.character_id)


def test_the_copied_index_is_the_one_that_the_log_gives(aged):
    def rows(model):
        columns = [each.attname for each in model._meta.concrete_fields if each.name != "id"]
        return set(model.objects.values_list(*columns))

    copied = [rows(model) for model in (Entry, Digest, Step, Tally)]
    index.rebuild(aged)

    assert [rows(model) for model in (Entry, Digest, Step, Tally)] == copied
