"""What a released roll does to sheets and targets."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import assert_never

from characters import piles
from characters.deltas import noting
from characters.marks import set_mark
from characters.models import Character
from characters.sheet_edits import move_coins, shift_hit_points_of
from characters.undoing import reverse
from play.models import Roll, Wound
from play.rolls import bars
from play.scene.targets import add_damage
from rules.consequences import (
    Alter,
    Bar,
    Blow,
    Consequence,
    Earn,
    Gain,
    Heal,
    Hurt,
    Lose,
    SetState,
    Take,
    Tally,
    UseUp,
)
from rules.errors import Refused
from rules.results import Result
from rules.sheets import Gear


def pay_up_front(roll: Roll) -> None:
    """What is spent whatever the outcome, such as a bullet, cannot wait for it and tells nothing of it."""
    if not roll.paid:
        roll.paid = True
        _apply_all(roll.result.costs, roll)


def apply(roll: Roll) -> None:
    pay_up_front(roll)
    _lift_moot_bars(roll)
    _apply_all(roll.result.consequences, roll)


@contextmanager
def _leaving_a_trail(roll: Roll) -> Iterator[None]:
    with noting(*filter(None, {roll.character, _victim(roll)})) as deltas:
        yield
    roll.add_to_trail(deltas=deltas)


def _apply_all(consequences: Sequence[Consequence], roll: Roll) -> None:
    if consequences:
        with _leaving_a_trail(roll):
            for consequence in consequences:
                _apply(consequence, roll)


def _lift_moot_bars(roll: Roll) -> None:
    if roll.lifts_bars:
        for bar in bars.at_same_subject(roll):
            roll.add_to_trail(lifted_bars=[bars.columns_of(bar)])
            bar.delete()


def take_haul(roll: Roll) -> None:
    _apply_all([Take()], roll)


def revise(roll: Roll, earlier: Result) -> None:
    """Bring sheets into line with an open roll that the GM has amended."""
    now = roll.result.consequences
    _lift_moot_bars(roll)
    for gone in (each for each in earlier.consequences if each not in now):
        match gone:
            case Tally(key):
                with _leaving_a_trail(roll):
                    set_mark(roll.character, key, max(0, roll.character.marks.get(key, 0) - 1))
            case Bar():
                roll.bars.all().delete()
            case _:
                raise Refused("That would undo something on the sheet. Void the roll instead.")
    _apply_all([each for each in now if each not in earlier.consequences], roll)


def _apply(consequence: Consequence, roll: Roll) -> None:
    character = roll.character
    match consequence:
        case UseUp(tag):
            piles.use_up(character, tag)
        case Lose(item_id):
            if item := character.items.filter(pk=item_id).first():
                piles.take_from(item)
        case Alter():
            _alter(consequence, character)
        case Gain(kind, stats):
            piles.stow(character, Gear(roll.subject, kind, stats=stats))
        case Take():
            for good in roll.haul:
                piles.receive(character, piles.recognised_for(character, good["name"]))
        case Earn(amount):
            move_coins(character, character.campaign.rules.main_coin, amount)
        case Heal(amount):
            shift_hit_points_of(_victim(roll) or character, amount)
        case Hurt(amount):
            shift_hit_points_of(character, -amount)
        case SetState(key, on):
            set_mark(character, key, int(on))
            for ended in character.states.keys() & character.states[key].ends if on else ():
                set_mark(character, ended, 0)
        case Tally(key):
            set_mark(character, key, character.marks.get(key, 0) + 1)
        case Bar(until_level, everyone, only_when):
            character.campaign.bars.create(
                character=None if everyone else character,
                roll_id=roll.pk,
                action=roll.action,
                subject=roll.subject,
                until_level=until_level,
                only_when=only_when,
            )
        case _:
            assert_never(consequence)


def _victim(roll: Roll) -> Character | None:
    """Never a second copy of the roller, whose changes would overwrite the first's."""
    return roll.character if roll.victim_id == roll.character_id else roll.victim


def _alter(change: Alter, character: Character) -> None:
    item = character.items.filter(pk=change.item_id).first()
    if item is None:
        return
    if item.quantity > 1:
        # The rest of the pile stays as it was.
        piles.stow(character, replace(item.as_gear(), quantity=item.quantity - 1), item.notes)
        item.quantity = 1
    now = character.campaign.rules.gear_stats.read(item.stats).model_dump()[change.stat]
    if now is not None:
        item.stats[change.stat] = max(0, now + change.by)
    item.save()


def land(blow: Blow, roll: Roll) -> None:
    if victim := _victim(roll):
        with _leaving_a_trail(roll):
            shift_hit_points_of(victim, -blow.damage)
            if blow.disarms:
                victim.items.filter(kind="weapon").update(equipped=False)
        return
    target = roll.target
    assert target, "A blow has a victim or a target."
    roll.add_to_trail(
        wounds=[Wound(target_id=target.pk, damage=blow.damage, disarmed=blow.disarms > target.disarmed)]
    )
    target.disarmed |= blow.disarms
    add_damage(target, blow.damage)


def take_back(roll: Roll) -> None:
    trail, campaign = roll.trail, roll.character.campaign
    reverse(campaign, trail.deltas)
    for wound in trail.wounds:
        for target in campaign.targets(manager="with_removed").filter(pk=wound.target_id):
            target.disarmed &= not wound.disarmed
            add_damage(target, -wound.damage)
    roll.bars.all().delete()
    for columns in trail.lifted_bars:
        if campaign.rolls.filter(pk=columns["roll_id"], voided=False).exists():
            campaign.bars.create(**columns)
