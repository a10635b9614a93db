"""Changes to a character's own fields."""

from campaigns import wording
from campaigns.edits import Edits
from campaigns.models import Event, Member, Role
from campaigns.writes import Forbidden, Write, existing, gm_change, player_change
from characters.access import controlled, tell, tell_undoable
from characters.deltas import noting
from characters.happenings import GMNotesEdited, Loot, NotesEdited, SheetTouched
from characters.models import Character, Holder, Status
from rules import money
from rules.errors import Refused

MOST_HIT_POINTS = 9999
MOST_COINS = 999_999_999

_NEW_STATUS: dict[str, str] = {
    Status.ACTIVE: "is adventuring again",
    Status.RETIRED: "retires",
    Status.DEAD: "has died",
}


def player_for(write: Write, player_id: int | None) -> Member | None:
    if player_id is None:
        return None
    return existing(write.campaign.members.seated().exclude(role=Role.SPECTATOR), "player", pk=player_id)


def employer_for(write: Write, employer_id: int, retainer_id: int = 0) -> Character:
    others = write.campaign.characters.filter(is_retainer=False).exclude(pk=retainer_id)
    return existing(others, "employer", pk=employer_id)


def _report(
    write: Write, character: Character, changes: list[str], status: str = "", *, roster: bool = False
) -> Event:
    character.save()
    if not changes:
        return write.record(SheetTouched(character_id=character.pk))
    return tell(write, character, "; ".join(changes), status=status, roster=roster)


@player_change
def edit_identity(write: Write, *, character_id: int, edits: Edits) -> Event:
    character = controlled(write, character_id)
    was_retainer = character.is_retainer
    before, changes = edits.apply(character), []
    if "name" in before:
        changes.append(f"is the new name of {before['name']}")
    if "status" in before:
        changes.append(_NEW_STATUS[character.status])
    if "employer_id" in before and character.employer_id:
        character.is_retainer = True
        changes.append(f"now serves {employer_for(write, character.employer_id, character.pk)}")
    elif "is_retainer" in before:
        changes.append("is now a retainer" if character.is_retainer else "is no longer a retainer")
    if not character.is_retainer:
        character.employer = character.loyalty = None
    elif not was_retainer and character.retainers.filter(status=Status.ACTIVE).exists():
        raise Refused(
            f"{character.name} has retainers of their own. Release them first.", field="is_retainer"
        )
    if "loyalty" in before and not write.member.is_gm:
        raise Forbidden("Only a GM can change loyalty.")
    if "player_id" in before:
        if not write.member.is_gm:
            raise Forbidden("Only a GM can hand a character to another player.")
        changes.append(f"is now played by {player_for(write, character.player_id) or 'the GM'}")
    return _report(write, character, changes, character.status if "status" in before else "", roster=True)


@player_change
def edit_traits(write: Write, *, character_id: int, edits: Edits) -> Event:
    character, rules = controlled(write, character_id), write.campaign.rules
    changed = edits.against(character.traits)
    if not set(changed) <= set(rules.editable_traits(character.as_sheet(), by_gm=write.member.is_gm)):
        raise Forbidden("That was settled when the character was made.")
    character.traits = rules.traits.read(character.traits | changed).model_dump()
    words = [rules.traits.in_words(key, value, rules.tables) for key, value in changed.items()]
    return _report(write, character, [f"now has {', '.join(words)}"] if words else [])


@player_change
def edit_notes(write: Write, *, character_id: int, edits: Edits) -> Event:
    character = controlled(write, character_id)
    edits.apply(character)
    character.save(update_fields=["notes"])
    return write.record(NotesEdited(character_id=character.pk), owner_id=character.player_id)


@gm_change
def edit_gm_notes(write: Write, *, character_id: int, edits: Edits) -> Event:
    character = controlled(write, character_id)
    edits.apply(character)
    character.save(update_fields=["gm_notes"])
    return write.record(GMNotesEdited(character_id=character.pk))


def hit_points_now(character: Character) -> str:
    return f"{wording.number(character.hit_points)} of {character.max_hit_points} hp"


@player_change
def set_hit_points(write: Write, *, character_id: int, edits: Edits) -> Event:
    character = controlled(write, character_id)
    before = edits.apply(character)
    if character.hit_points > character.max_hit_points:
        if "hit_points" in before:
            raise Refused(f"That is above the maximum of {character.max_hit_points}.", field="hit_points")
        character.hit_points = character.max_hit_points
    return _report(write, character, [f"is set to {hit_points_now(character)}"] if before else [])


def shift_hit_points_of(character: Character, by: int) -> int:
    """Returns how far they really moved. They may go below 0: what that means is the table's call."""
    before = character.hit_points
    character.hit_points = min(max(before + by, -MOST_HIT_POINTS), character.max_hit_points)
    character.save(update_fields=["hit_points"])
    return character.hit_points - before


def purse(holder: Holder) -> dict[str, int]:
    return {coin: holder.coins.get(coin, 0) for coin in holder.campaign.rules.coins}


@player_change
def set_coins(write: Write, *, character_id: int, edits: Edits) -> Event:
    character = controlled(write, character_id)
    before = purse(character)
    changed = edits.against(before)
    if not changed:
        return write.record(SheetTouched(character_id=character.pk))
    moved = {coin: count - before[coin] for coin, count in changed.items()}
    with noting(character) as deltas:
        for coin, by in moved.items():
            move_coins(character, coin, by)
    # Changing silver for gold of the same worth is neither a find nor a correction.
    worth = money.value_of(moved, write.campaign.rules.coin_worth)
    loot = tuple(Loot(name=coin, count=by, is_coin=True) for coin, by in moved.items() if worth)
    changes = (f"now has {count:,} {coin} (was {before[coin]:,})" for coin, count in changed.items())
    return tell_undoable(write, character, "; ".join(changes), deltas, loot)


def move_coins(holder: Holder, coin: str, by: int) -> None:
    held = purse(holder)[coin]
    if held + by < 0:
        raise Refused(f"{holder.name} has {held:,} {coin}, and that takes {-by:,}.", field="amount")
    if held + by > MOST_COINS:
        raise Refused(f"A purse holds at most {MOST_COINS:,} of a coin.", field="amount")
    holder.coins[coin] = held + by
    holder.save(update_fields=["coins"])


@player_change
def shift_coins(write: Write, *, character_id: int, coin: str, by: int) -> Event:
    character = controlled(write, character_id)
    with noting(character) as deltas:
        move_coins(character, coin, by)
    what = f"{'gains' if by > 0 else 'spends'} {abs(by):,} {coin}"
    return tell_undoable(write, character, what, deltas, Loot.of_coins(coin, by))
