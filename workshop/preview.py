"""What a change of house rules would do, shown before it is saved."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import islice

from campaigns import wording
from campaigns.charts import Chart, Series, as_percent
from campaigns.models import Campaign
from characters.models import Character, Status
from play.models import Ask
from play.rolls.skills import Prospect, prospect, skills_on
from rules.house.differences import Shift, changes, shifts
from rules.house.editing import HouseRules
from rules.ruleset import AnyRuleset
from rules.sheets import Change, Sheet
from workshop.adopting import house_rules_of, require_room_for_everyone

MOST_CHARTS = 4
MOST_CHARACTERS = 20


@dataclass
class Preview:
    campaign: Campaign
    new: HouseRules

    def __post_init__(self) -> None:
        require_room_for_everyone(self.campaign, self.new)
        self.old = house_rules_of(self.campaign)

    @cached_property
    def changes(self) -> list[Change]:
        return changes(self.old, self.new)

    @cached_property
    def charts(self) -> list[Chart]:
        return [_chart(shift) for shift in islice(shifts(self.old, self.new), MOST_CHARTS)]

    @property
    def withdraws_requests(self) -> bool:
        return Ask.objects.filter(request__campaign=self.campaign, roll=None).exists()

    @cached_property
    def party(self) -> list[tuple[Character, list[Change]]]:
        party = self.campaign.characters.filter(status=Status.ACTIVE).defer("notes").prefetch_related("items")
        return [(each, self._for(each.as_sheet(each.items.all()))) for each in party[:MOST_CHARACTERS]]

    @property
    def untouched(self) -> list[str]:
        return [character.name for character, moved in self.party if not moved]

    def _for(self, sheet: Sheet) -> list[Change]:
        before, after = dict(_figures(self.old.rules, sheet)), dict(_figures(self.new.rules, sheet))
        pairs = ((what, before.get(what, "none"), after.get(what, "none")) for what in after | before)
        return [Change(what, was, now) for what, was, now in pairs if was != now]


def _chart(shift: Shift) -> Chart:
    series = [Series("After", shift.after), Series("Before", shift.before)]
    return Chart(
        shift.probe.title,
        shift.probe.label or "Outcome",
        shift.labels,
        [each for each in series if any(value is not None for value in each.values)],
        "lines" if shift.probe.across else "rows",
        as_percent,
    )


def _figures(rules: AnyRuleset, sheet: Sheet) -> Iterator[tuple[str, str]]:
    yield from ((what, figure.replace("-", "−")) for what, figure in rules.at_a_glance(sheet))
    for skill in skills_on(rules, sheet, rules.skills):
        name = skill.item.name if skill.item else skill.action.words.name
        for way, each in skill.ways:
            yield way.title or f"{name}: {way.label.lower()}", _in_words(each)
        if not (skill.ways or skill.action.dice_free):
            yield name, _in_words(skill.usual)
        yield f"Who sees {name}", skill.usual.visibility.value
    if rules.tables.advancement == "roll":
        yield "Roll to advance", _in_words(prospect(rules.advance, rules, rules.advance.facts_for(sheet, {})))


def _in_words(each: Prospect) -> str:
    if each.obstacle:
        return "cannot try"
    target = each.check.target if each.check else None
    chance = wording.percent(Fraction(each.chance))
    return (
        chance
        if target is None or each.check is None or each.check.on_target
        else f"{chance} (needs {wording.number(target)})"
    )
