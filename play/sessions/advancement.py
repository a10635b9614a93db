"""The roll to advance: one for each character and session, then the choice to spend.

A roll stores its dice and no XP. What it may spend, and what it has left, are read from the ledger.
"""

from collections.abc import Sequence
from typing import Any

from django.db.models import Q

from campaigns import wording
from campaigns.events import happening_of
from campaigns.models import Event, Member
from campaigns.writes import Forbidden, Write, existing, gm_change, player_change
from characters import levels
from characters.access import controlled, on_behalf
from characters.models import Character, LedgerEntry
from play.models import Advancement
from play.sessions.events import AdvancementNews
from rules.actions import Outcome
from rules.dice import Dice, KeptDice, ListedDice
from rules.errors import Refused


@player_change
def roll_to_advance(write: Write, *, advancement_id: int, faces: Sequence[int] | None = None) -> Event:
    """`faces` are real dice."""
    advancement = _unfinished(write, advancement_id)
    character, action = advancement.character, write.campaign.rules.advance
    if advancement.rolled:
        raise Refused(f"{character.name} has rolled already. It is one roll a session.")
    _require_active(character)
    if advancement.is_suspended:
        raise Refused("The GM has undone this award. The roll comes back with a new one.")
    if faces is not None:
        require_real_dice(advancement, write.member)
        listed = ListedDice(faces)
        advancement.dice, advancement.typed_in = [listed.roll(6) for _ in faces], True
    advancement.facts = action.facts_for(character.as_sheet(), {})
    advancement.rules_version = write.campaign.rules_version
    _resolve(advancement, write.dice, spend=False)
    advancement.finished = advancement.advanced or not advancement.can_afford
    return _tell(write, advancement)


def require_real_dice(advancement: Advancement, member: Member) -> None:
    if not advancement.takes_real_dice_from(member):
        raise Forbidden("At this table only a GM can type in dice, for a session that was played away.")


@player_change
def spend_to_advance(write: Write, *, advancement_id: int) -> Event:
    advancement = _unfinished(write, advancement_id)
    if not advancement.rolled:
        raise Refused("Roll first. XP is spent after seeing the dice.")
    _require_active(advancement.character)
    _resolve(advancement, write.dice, spend=True)
    advancement.finished = True
    return _tell(write, advancement)


@player_change
def keep_xp(write: Write, *, advancement_id: int) -> Event:
    """Decline to spend, pass the roll altogether, or put away one that cannot be made."""
    advancement = _unfinished(write, advancement_id)
    advancement.finished = True
    return _tell(write, advancement)


@gm_change
def reopen(write: Write, *, advancement_id: int) -> Event:
    """Put the question again, after a slip of the thumb. The dice stay as they fell."""
    advancement = _advancement(write, advancement_id)
    if obstacle := obstacle_to_reopening(advancement):
        raise Refused(obstacle)
    advancement.finished = False
    return _tell(write, advancement)


def obstacle_to_reopening(advancement: Advancement) -> str:
    character = advancement.character
    if not advancement.finished:
        return "That roll is still open."
    if character.counts_points:
        return "This campaign no longer rolls to advance."
    if advancement.advanced:
        return "That roll gained a level. Undo the level first."
    if not character.is_active:
        return _has_left(character)
    if advancement.is_at_the_top:
        return f"{character.name} is at the top level."
    if advancement.is_suspended:
        return "The roll comes back with a new award."
    if advancement.rolled and advancement.is_final:
        return "No XP can buy up a double 1."
    if advancement.rolled and not advancement.can_afford:
        return f"{character.name} has too little XP."
    if advancement.level_entry:
        return ""  # A level that was undone had been earned, however long ago.
    if character.advancements.filter(award__gt=advancement.award_id).exists():
        return f"{character.name} has had another award since."
    if advancement.rolled and advancement.cost > advancement.banked_that_night:
        return f"{character.name} had too little XP that night."
    return ""


def follow_correction(write: Write, entry: LedgerEntry, **_: Any) -> None:
    """Offers again whatever this entry has put within reach, and corrects the cards that it has outdated."""
    character = entry.character
    touched = Q(finished=False) | Q(session=entry.session_id or 0) | Q(pk=_last_nights(character))
    for advancement in character.advancements.filter(touched).order_by("pk"):
        if _gives_another_chance(entry, advancement) and not obstacle_to_reopening(advancement):
            advancement.finished = False
            advancement.save()
        _correct_card(write, advancement)


def _last_nights(character: Character) -> int | None:
    """The id of their latest roll, until another session begins. XP that is given then is that one's."""
    latest = character.advancements.select_related("session").order_by("pk").last()
    if latest is None:
        return None
    begun_since = Q(closed_at=None) | Q(closed_at__gt=latest.session.closed_at)
    return None if character.campaign.sessions.filter(begun_since, played_away=False).exists() else latest.pk


def _gives_another_chance(entry: LedgerEntry, advancement: Advancement) -> bool:
    if entry.session_id:
        level_undone = entry.levels < 0 and entry.reverses_id == advancement.level_entry_id
        return level_undone or entry.pk == advancement.award_id
    # Someone who could have paid before this has given their answer.
    return advancement.rolled and advancement.character.xp_quarters - entry.quarters < advancement.cost


def _correct_card(write: Write, advancement: Advancement) -> None:
    if event := write.campaign.events.filter(card=advancement.card).order_by("number").last():
        told, outcome = happening_of(event), standing_of(advancement)
        if isinstance(told, AdvancementNews) and told.outcome != outcome:
            now = {"name": advancement.character.name, "outcome": outcome, "gain": advancement.gain}
            write.record(told.model_copy(update=now), card=advancement.card, session=advancement.session)


def _has_left(character: Character) -> str:
    return f"{character.name} is {character.get_status_display().lower()}, and advances no more."


def _require_active(character: Character) -> None:
    if not character.is_active:
        raise Refused(_has_left(character))


def _resolve(advancement: Advancement, fresh: Dice, *, spend: bool) -> None:
    character, dice = advancement.character, KeptDice(advancement.kept_dice, fresh)
    rules = character.campaign.rules_at(advancement.rules_version)
    now = {"level": character.level, "xp": character.xp_quarters / 4, "spend": spend}
    result = rules.advance.resolve(
        rules.advance.facts.read((advancement.facts or {}) | now), rules.tables, dice
    )
    advancement.keep(result, dice.kept)
    if result.success:
        entry, gain = levels.gain_level(
            character, fresh, quarters=-advancement.cost, session=advancement.session
        )
        advancement.level_entry, advancement.stored_gain = entry, gain.model_dump(mode="json")


def _advancement(write: Write, advancement_id: int) -> Advancement:
    advancement = existing(
        Advancement.objects.all(), "roll", pk=advancement_id, session__campaign=write.campaign
    )
    advancement.character = controlled(write, advancement.character_id)
    return advancement


def _unfinished(write: Write, advancement_id: int) -> Advancement:
    advancement = _advancement(write, advancement_id)
    if advancement.finished:
        raise Refused(f"{advancement.character}’s roll for session {advancement.session.number} is over.")
    return advancement


def standing_of(advancement: Advancement) -> Outcome:
    """Where a roll to advance stands, in words."""
    character, name = advancement.character, advancement.character.name
    if not advancement.rolled:
        return _before_the_roll(advancement)
    told = character.campaign.rules.advance.words.of(advancement.result, name)
    if advancement.advanced:
        return told
    if not advancement.finished:
        return _after_the_roll(advancement)
    if advancement.level_entry:
        return Outcome("Undone", f"The GM has undone {name}’s new level.", "bad")
    if not advancement.shortfall:
        return Outcome("No level", f"{name} lets the level pass.", "bad")
    kept = wording.xp(advancement.banked_that_night)
    return Outcome(told.headline, f"{told.sentence.removesuffix('.')}, with {kept} XP banked.", told.tone)


def _before_the_roll(advancement: Advancement) -> Outcome:
    character, name = advancement.character, advancement.character.name
    if advancement.is_suspended:
        return Outcome("Award undone", f"{name} rolls only if the GM awards this session again.", "mixed")
    if advancement.is_owed:
        return Outcome("Yet to roll", f"{name} has {wording.xp(character.xp_quarters)} XP banked.", "mixed")
    level = advancement.award.level_after if advancement.finished else character.level
    if level >= character.campaign.rules.top_level(character.as_sheet()):
        return Outcome("At the top", f"{name} has no level left to gain.", "mixed")
    if advancement.finished:
        return Outcome("No roll", f"{name} makes no roll for this session.", "bad")
    return Outcome("No roll", _has_left(character), "bad")


def _after_the_roll(advancement: Advancement) -> Outcome:
    """While the choice is open. If the dice were enough, the GM has undone the level that they gained."""
    character, name = advancement.character, advancement.character.name
    headline = f"Short by {advancement.shortfall}" if advancement.shortfall else "The dice were enough"
    banked = wording.xp(character.xp_quarters)
    if not character.is_active:
        return Outcome(headline, _has_left(character), "bad")
    if advancement.is_at_the_top:
        return Outcome(headline, f"{name} has no level left to gain.", "mixed")
    if not advancement.can_afford:
        return Outcome(headline, f"{name} has only {banked} XP banked.", "bad")
    if advancement.shortfall:
        return Outcome(headline, f"{name} has {banked} XP, and a choice to make.", "mixed")
    return Outcome(headline, f"{name} may take the level.", "mixed")


def _tell(write: Write, advancement: Advancement) -> Event:
    advancement.save()
    news = AdvancementNews(
        character_id=advancement.character_id,
        name=advancement.character.name,
        rolled_by=on_behalf(write, advancement.character),
        typed_in=advancement.typed_in,
        check=advancement.result.own_check if advancement.rolled else None,
        outcome=standing_of(advancement),
        gain=advancement.gain,
    )
    return write.record(news, card=advancement.card, session=advancement.session)
