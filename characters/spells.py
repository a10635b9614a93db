from dataclasses import dataclass

from campaigns.fields import same_name
from campaigns.models import Event
from campaigns.writes import Write, existing, player_change
from characters.access import adventuring, controlled, tell, tell_undoable
from characters.deltas import noting
from characters.happenings import SheetTouched
from characters.models import Character, Spell
from rules.errors import Refused

MOST_SPELLS = 500


@dataclass(frozen=True)
class SpellLevel:
    level: int
    slots: int
    spells: list[Spell]

    @property
    def prepared(self) -> int:
        return sum(spell.prepared for spell in self.spells)


def spellbook(character: Character) -> dict[int, SpellLevel]:
    slots = character.campaign.rules.spell_slots(character.as_sheet())
    spells = list(character.spells.all())
    return {
        level: SpellLevel(level, slots.get(level, 0), [spell for spell in spells if spell.level == level])
        for level in sorted({*slots, *(spell.level for spell in spells)})
    }


@player_change
def learn_spell(write: Write, *, character_id: int, name: str, level: int) -> Event:
    character = controlled(write, character_id)
    known = list(character.spells.all())
    if any((spell.level, same_name(spell.name)) == (level, same_name(name)) for spell in known):
        raise Refused(f"{character.name} has that spell already.", field="name")
    if len(known) >= MOST_SPELLS:
        raise Refused(f"A sheet holds at most {MOST_SPELLS} spells.")
    character.spells.create(name=name, level=level)
    return tell(write, character, f"gains the spell {name}")


@player_change
def forget_spell(write: Write, *, character_id: int, spell_id: int) -> Event:
    character = controlled(write, character_id)
    spell = existing(character.spells.all(), "spell", pk=spell_id)
    if spell.spent:
        raise Refused(f"{spell.name} has been cast, and its slot is spent. It can be removed after a rest.")
    spell.delete()
    return tell(write, character, f"no longer has the spell {spell.name}")


@player_change
def prepare_spell(write: Write, *, character_id: int, spell_id: int, by: int) -> Event:
    character = controlled(write, character_id)
    spell = existing(character.spells.all(), "spell", pk=spell_id)
    level = spellbook(character)[spell.level]
    if by > 0 and level.prepared + by > level.slots:
        raise Refused(f"{character.name} has no free slot for a level {spell.level} spell.")
    if by < 0 and spell.prepared and not spell.left:
        raise Refused("That slot is spent. It is free again after a rest.")
    spell.prepared = max(0, spell.prepared + by)
    spell.save()
    return write.record(SheetTouched(character_id=character.pk))


@player_change
def cast_spell(write: Write, *, character_id: int, spell_id: int) -> Event:
    character = adventuring(write, character_id)
    spell = existing(character.spells.all(), "spell", pk=spell_id)
    if not spell.left:
        raise Refused(f"{character.name} has no {spell.name} left to cast.")
    with noting(character) as deltas:
        spell.spent += 1
        spell.save()
    return tell_undoable(write, character, f"casts {spell.name}", deltas)
