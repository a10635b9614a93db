"""What the preview says of each character."""

from collections.abc import Iterator
from dataclasses import replace

from django.http import QueryDict

from campaigns.fields import same_name
from campaigns.models import Member
from characters.forms import player_field
from exchange.imports.fitting import refusal_of, traits_in_notes
from exchange.imports.forms import ArrivalForm
from exchange.imports.outfitting import as_gear, outfit_for
from exchange.imports.readers.readings import Reading
from play.rolls.skills import skills_on
from rules.experience import quarters_in_words


def forms_for(data: QueryDict | None, readings: list[Reading], seat: Member) -> list[ArrivalForm]:
    player = player_field(seat.campaign) if seat.is_gm else None
    taken, forms = set(map(same_name, seat.campaign.characters.values_list("name", flat=True))), []
    for place, reading in enumerate(readings):
        forms.append(ArrivalForm(data, place, reading, seat, player, taken))
        taken.add(same_name(reading.name))
    return forms


class Card:
    def __init__(self, form: ArrivalForm) -> None:
        self.form, self.reading, self.rules = form, form.reading, form.rules
        self.outfit = outfit_for(self.reading, self.rules, form.sheet)
        self.gear = [(item, self.rules.describe_gear(as_gear(item))) for item in self.outfit.items]
        self.scores = [
            (key, name, self.reading.traits.get(key, "?")) for key, name in self.rules.abilities.items()
        ]
        self.banked = quarters_in_words(self.reading.quarters)
        self.remarks = list(self._remarks())

    @property
    def title(self) -> str:
        level = f"Level {self.reading.level}" if self.reading.level else ""
        words = (self.reading.traits.get(key) for key in ("race", "class"))
        return " ".join(filter(None, (level, *words)))

    def _remarks(self) -> Iterator[str]:
        form, reading, rules = self.form, self.reading, self.rules
        if form.is_namesake:
            yield f"There is already a character named {reading.name}. This would be another."
        yield from (*reading.warnings, *self.outfit.remarks)
        unasked = {key: value for key, value in reading.traits.items() if key not in form.fields}
        for words in traits_in_notes(replace(reading, traits=unasked), form.known):
            yield f"The sheet has no place for “{words}”, so it goes in the notes."
        if not form.fields.keys() & {"class", "race", *rules.abilities}:
            as_new, as_played = (
                refusal_of(check, form.sheet) for check in (rules.check_new, rules.check_played)
            )
            if as_new and str(as_new) != str(as_played):
                yield f"This one is kept as played, though a new character would be refused: {as_new}"
        yield from self._skills_lacking_gear()
        if reading.classic_xp and rules.tables.advancement == "roll":
            yield "Classic XP is kept apart. It counts only if the campaign turns to classic XP."
        if reading.quarters and rules.tables.advancement != "roll":
            yield "Banked XP is kept apart. It counts only if the campaign turns to rolling to advance."
        if reading.gm_notes and not form.by_gm:
            yield "The file has notes for the GM. Only the GM will see them."

    def _skills_lacking_gear(self) -> Iterator[str]:
        """Other programs let a thief pick locks with no tools on the sheet."""
        if "class" in self.form.fields:
            return
        sheet = replace(self.form.sheet, gear=list(map(as_gear, self.outfit.items)))
        for skill in skills_on(self.rules, sheet, self.rules.key_skills):
            if skill.usual.obstacle and not skill.action.follows_aim:
                yield f"{skill.action.words.name} cannot be rolled yet. {skill.usual.obstacle}"
