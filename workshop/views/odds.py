"""The odds explorer. Each page follows its form as it is filled in."""

from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.access import seat_or_404
from campaigns.charts import Chart, Series, as_percent
from campaigns.forms import Form
from campaigns.models import Member
from campaigns.pages import page
from rules import comparisons
from rules.errors import Refused
from workshop import odds
from workshop.adopting import house_rules_of
from workshop.odds_forms import DiceForm, FactsForm, ForecastForm, Subject, ThievesForm


def _explore(
    request: HttpRequest, seat: Member, form: Form, work_out: Callable[[], dict[str, Any]], **context: Any
) -> HttpResponse:
    try:
        context |= work_out() if form.is_valid() else {}
    except Refused as refusal:
        form.add_error(None, str(refusal))
    only_answer = request.headers.get("HX-Target") == "answer"
    return page(request, seat, "workshop/odds.html" + "#answer" * only_answer, form=form, **context)


def of_a_roll(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = seat_or_404(request, campaign_id)
    rules = house_rules_of(seat.campaign).rules
    subject = Subject(request.GET, seat.campaign, rules)
    form = FactsForm(request.GET, rules, subject.action, subject.sheet)

    def work_out() -> dict[str, Any]:
        found = odds.ActionOdds(rules, subject.action, *form.supposed)
        return {"prospect": found.prospect, "charts": list(found.charts)}

    return _explore(request, seat, form, work_out, subject=subject)


def of_dice(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat, form = seat_or_404(request, campaign_id), DiceForm(request.GET)

    def work_out() -> dict[str, Any]:
        spread = odds.of_expression(form.cleaned_data["expression"])
        return {"spread": spread, "charts": [spread.chart]}

    return _explore(request, seat, form, work_out)


def _seat_with_classes(request: HttpRequest, campaign_id: int) -> Member:
    """Rules with no classes have no thief, and no target to advance."""
    seat = seat_or_404(request, campaign_id)
    if not seat.campaign.rules.class_names:
        raise Http404
    return seat


def of_thieves(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat, form = _seat_with_classes(request, campaign_id), ThievesForm(request.GET)

    def work_out() -> dict[str, Any]:
        by_rules = comparisons.thieves(house_rules_of(seat.campaign), **form.cleaned_data)
        series = [Series(*each) for each in by_rules.items()]
        title = comparisons.THIEF_SKILLS[form.cleaned_data["skill"]][0]
        return {"charts": [Chart(title, "Level", comparisons.THIEF_LEVELS, series, write=as_percent)]}

    lead = (
        "The Basic Fantasy thief is in a hurry here: given a turn, they are certain. A pocket’s owner is of "
        "the thief’s own level. Your house rules apply to your own ruleset."
    )
    return _explore(request, seat, form, work_out, lead=lead)


def forecast(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = _seat_with_classes(request, campaign_id)
    rules = seat.campaign.rules
    form = ForecastForm(request.GET, rules)

    def work_out() -> dict[str, Any]:
        by_session = comparisons.levels_to_come(rules, form.given)
        return {
            "mean_level": odds.Spread("", by_session[-1]).mean,
            "charts": odds.forecast_charts(by_session),
        }

    lead = "Rolling to advance, for a player who spends XP whenever that gains a level."
    return _explore(request, seat, form, work_out, lead=lead)
