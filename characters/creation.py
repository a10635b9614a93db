from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from campaigns.events import happening_of
from campaigns.models import Campaign, Event, Member
from campaigns.writes import Write, player_change
from characters.access import on_behalf
from characters.happenings import CharacterMade, ScoresRolled
from characters.levels import open_classic_account
from characters.models import Character
from characters.sheet_edits import employer_for, player_for
from rules.errors import Refused
from rules.sheets import Score, Sheet

MOST_CHARACTERS = 2000


@player_change
def roll_scores(write: Write) -> Event:
    scores = write.campaign.rules.roll_scores(write.dice)
    return write.record(ScoresRolled(player=write.member.name, scores=tuple(scores)))


@player_change
def create_character(
    write: Write,
    *,
    name: str,
    traits: Mapping[str, Any],
    level: int = 1,
    hit_points: int | None = None,
    money: int | None = None,
    player_id: int | None = None,
    is_retainer: bool = False,
    employer_id: int | None = None,
) -> Event:
    """Hit points and money are rolled unless given. Only a GM chooses the player."""
    rules = write.campaign.rules
    sheet = rules.check_new(Sheet(level, rules.traits.read(traits).model_dump()))
    employer = employer_for(write, employer_id) if employer_id else None
    unused = unused_scores(write.member)
    as_rolled = unused and all(sheet.traits[score.key] == score.value for score in unused)
    typed = {"scores": not as_rolled, "hit points": hit_points is not None, "money": money is not None}
    if hit_points is None:
        levels = (replace(sheet, level=each) for each in range(1, level + 1))
        hit_points = sum(rules.hit_points_for_level(each, write.dice).amount for each in levels)
    if money is None:
        money = rules.starting_money(write.dice)
    character = add_character(
        write,
        sheet,
        player_id=player_id,
        name=name,
        is_retainer=is_retainer or employer is not None,
        employer=employer,
        hit_points=hit_points,
        max_hit_points=hit_points,
        coins={rules.main_coin: money},
    )
    open_classic_account(character)
    how = f"{hit_points} hp, {money:,} {rules.main_coin}"
    if any(typed.values()):
        how += f" ({', '.join(part for part, was_typed in typed.items() if was_typed)} typed in)"
    return introduce(write, character, how)


def require_room(campaign: Campaign, newcomers: int) -> None:
    if campaign.characters.count() + newcomers > MOST_CHARACTERS:
        raise Refused(f"A campaign holds at most {MOST_CHARACTERS:,} characters.")


def add_character(write: Write, sheet: Sheet, *, player_id: int | None, **columns: Any) -> Character:
    """Only a GM chooses the player."""
    require_room(write.campaign, 1)
    player = player_for(write, player_id) if write.member.is_gm else write.member
    return write.campaign.characters.create(player=player, level=sheet.level, traits=sheet.traits, **columns)


def introduce(write: Write, character: Character, how: str) -> Event:
    what, by = f"joins the party: {character.title.lower()}, {how}", on_behalf(write, character)
    return write.record(CharacterMade(character_id=character.pk, name=character.name, what=what, by=by))


def unused_scores(member: Member) -> Sequence[Score]:
    """The last that this member rolled, unless they have made a character since."""
    kinds = (ScoresRolled.kind, CharacterMade.kind)
    latest = Event.objects.filter(kind__in=kinds, actor=member).order_by("number").last()
    rolled = happening_of(latest) if latest else None
    return rolled.scores if isinstance(rolled, ScoresRolled) else ()
