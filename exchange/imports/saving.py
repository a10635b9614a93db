"""Saving a preview.

Every character is checked before any is saved. Each is then a change with a key of its own, so other writers
get their turns in between, and an import that was cut short carries on from where it stopped.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from campaigns.happenings import NothingChanged
from campaigns.models import Campaign, Event
from campaigns.writes import Actor, Forbidden, Write, first_result, gm_change, player_change
from characters.creation import add_character, introduce, require_room
from characters.forms import LONGEST_NOTES
from characters.ledger import BALANCES, Kind, post
from characters.levels import open_classic_account
from characters.marks import shown_marks
from characters.models import Character, Item, LedgerEntry, SavedRoll, Spell
from characters.piles import MOST_ITEMS
from exchange.imports import drafts
from exchange.imports.fitting import Arrival, traits_in_notes
from exchange.imports.outfitting import Outfit, outfit_for
from exchange.imports.readers.readings import Reading
from exchange.imports.readers.values import place
from rules.errors import Refused
from rules.house.editing import HouseRules
from rules.ruleset import AnyRuleset
from rules.sheets import Sheet
from workshop.adopting import adopt, house_rules_of


def import_characters(by: Actor, *, arrivals: Mapping[str, Arrival]) -> list[Event]:
    """Arrivals go by their place in the preview. Returns the events that introduce them."""
    campaign, classes = by.member.campaign, _new_classes(arrivals.values())
    if classes and not by.member.is_gm:
        raise Forbidden("Only a GM can add a class.")
    rules = _with_classes(campaign, classes).rules if classes else campaign.rules
    for count, arrival in enumerate(arrivals.values(), 1):
        with place(arrival.name):
            require_room(campaign, count)
            _worked_out(arrival, rules)
    if classes:
        _add_classes(Actor(by.member), classes)
    # An employer has to be there before their retainer.
    in_order = sorted(arrivals, key=lambda each: arrivals[each].reading.is_retainer)
    introduced = [_import(_step(by, each), arrivals[each]) for each in in_order]
    _finish(by)
    return introduced


def already_saved(by: Actor, places: Iterable[str]) -> set[str]:
    """By an earlier try that was cut short."""
    return {each for each in places if first_result(_step(by, each))}


def _step(by: Actor, place_in_preview: str) -> Actor:
    return Actor(by.member, f"{by.key}-{place_in_preview}")


def _new_classes(arrivals: Iterable[Arrival]) -> dict[str, str]:
    """Each with the class that it starts from."""
    added: dict[str, str] = {}
    for arrival in arrivals:
        if (
            arrival.class_like
            and added.setdefault(arrival.traits["class"], arrival.class_like) != arrival.class_like
        ):
            raise Refused(f"Start every {arrival.traits['class']} from the same class.")
    return added


def _with_classes(campaign: Campaign, classes: Mapping[str, str]) -> HouseRules:
    house = house_rules_of(campaign)
    for name, like in classes.items():
        with place(name.capitalize()):
            house = house.with_class(name, like)
    return house


@gm_change
def _add_classes(write: Write, classes: Mapping[str, str]) -> Event:
    return adopt(write, _with_classes(write.campaign, classes), "For an imported character.")


@player_change
def _import(write: Write, arrival: Arrival) -> Event:
    with place(arrival.name):
        character = _character(write, arrival)
    return introduce(write, character, f"{character.max_hit_points} hp (imported)")


@player_change
def _finish(write: Write) -> Event:
    drafts.of(write.member).delete()
    return write.record(NothingChanged())


def _worked_out(arrival: Arrival, rules: AnyRuleset) -> tuple[Sheet, str, Outfit]:
    """The sheet, the notes and the gear, or else a refusal."""
    reading = arrival.reading
    sheet = rules.check_played(Sheet(arrival.level, rules.traits.read(arrival.traits).model_dump()))
    notes = "\n\n".join(filter(None, [reading.notes, *traits_in_notes(reading, dict(sheet.traits))]))
    if len(notes) > LONGEST_NOTES:
        raise Refused(f"The notes come to more than {LONGEST_NOTES:,} characters.")
    outfit = outfit_for(reading, rules, sheet)
    if len(outfit.items) > MOST_ITEMS:
        raise Refused(f"A sheet holds at most {MOST_ITEMS} items.")
    return sheet, notes, outfit


def _character(write: Write, arrival: Arrival) -> Character:
    reading, rules = arrival.reading, write.campaign.rules
    sheet, notes, outfit = _worked_out(arrival, rules)
    shown = shown_marks(rules, sheet)
    employers = write.campaign.characters.filter(is_retainer=False, name=reading.employer)
    character = add_character(
        write,
        sheet,
        player_id=arrival.player_id,
        name=arrival.name,
        hit_points=arrival.max_hit_points if reading.hp is None else min(reading.hp, arrival.max_hit_points),
        max_hit_points=arrival.max_hit_points,
        coins=reading.coins,
        marks={key: value for key, value in reading.marks.items() if key in shown},
        notes=notes,
        gm_notes=reading.gm_notes,
        is_retainer=reading.is_retainer,
        employer=employers.last() if reading.is_retainer and reading.employer else None,
        **reading.columns,
    )
    Item.objects.bulk_create(Item(character=character, **asdict(item)) for item in outfit.items)
    Spell.objects.bulk_create(Spell(character=character, **asdict(spell)) for spell in outfit.spells)
    SavedRoll.objects.bulk_create(SavedRoll(character=character, **saved) for saved in reading.saved_rolls)
    if reading.ruleset and arrival.level == reading.level:
        _restore_ledger(character, reading.ledger)
        # It may come from a campaign that rolls to advance.
        if not (reading.ledger and reading.ledger[-1]["in_points"]):
            open_classic_account(character)
    else:
        _open_ledger(character, reading)
    character.ledger.update(imported=True)
    return character


def _open_ledger(character: Character, reading: Reading) -> None:
    if reading.classic_xp:
        post(character, Kind.ADJUSTMENT, points=reading.classic_xp, reason="Classic XP, imported")
    if reading.quarters:
        post(character, Kind.ADJUSTMENT, quarters=reading.quarters, reason="Banked XP, imported")
    if skill_points := sum(entry["skill_points"] for entry in reading.ledger):
        post(character, Kind.ADJUSTMENT, skill_points=skill_points, reason="Imported")
    if reading.classic_xp is None:
        open_classic_account(character)


def _restore_ledger(character: Character, lines: Sequence[dict[str, Any]]) -> None:
    """Not through `post`: the level, hit points and traits in the file already include these."""
    level, entries = character.level - sum(line["levels"] for line in lines), []
    for line in lines:
        entry = LedgerEntry(
            character=character, **{key: line[key] for key in line.keys() - {"session", "reverses"}}
        )
        for column, balance in BALANCES.items():
            setattr(character, balance, getattr(character, balance) + line[column])
        level += entry.levels
        entry.level_after = level
        entry.xp_after = character.xp_points if entry.in_points else character.xp_quarters
        if line["session"] is not None:
            # That session belongs to another campaign, so only its number can come.
            entry.reason = f"Session {line['session']}. {entry.reason}".strip()[:120]
        # A reversal needs its entry's id. Until there is one, it passes for an adjustment.
        entry.kind = Kind.ADJUSTMENT if line["reverses"] is not None else entry.kind
        entries.append(entry)
    LedgerEntry.objects.bulk_create(entries)
    for entry, line in zip(entries, lines, strict=True):
        entry.created_at, entry.kind = line["created_at"], line["kind"]
        entry.reverses = None if line["reverses"] is None else entries[line["reverses"]]
    LedgerEntry.objects.bulk_update(entries, ["created_at", "kind", "reverses"], batch_size=200)
    character.save()
