"""A line typed into the feed: dice if it reads as dice, and otherwise a message."""

import re

from campaigns.models import Audience, Event, Member
from campaigns.writes import Write, existing, gm_change, player_change
from characters.access import controlled
from play.chat.events import LooseRoll, Said
from rules.actions import Outcome
from rules.errors import Refused
from rules.notation.distribution import chance_of_success
from rules.notation.errors import BadNotation
from rules.notation.grammar import standardised
from rules.notation.rolling import roll
from rules.notation.syntax import parse

LONGEST_LINE = 2000

_OUTCOMES = {True: Outcome("Success", "", "good"), False: Outcome("Failure", "", "bad"), None: None}

_COMMAND = re.compile(r"/([a-z]+)\s*", re.IGNORECASE)
# For each: whether dice follow, and whether it is for the GM alone. Other tools have taught these.
_COMMANDS = {
    **dict.fromkeys(("r", "roll"), (True, False)),
    **dict.fromkeys(("gr", "gmr", "gmroll"), (True, True)),
    **dict.fromkeys(("w", "whisper"), (False, True)),
    "say": (False, False),
}
# Matched against the notation's standard spelling.
_OPENS_WITH_DICE = re.compile(
    r"""(?!\ *×) [\d\ (+×÷−]* (?:
        d (?:\ *\d | % | f\b)
      | \dd (?!\ *[a-z])                # An unfinished "2d", but not "3d printed"
      | \d−in−\d
      | \d\ *in\ *\d+\ *(?:\#|$)        # "2 in 6", but not "2 in 6 chance"
    )""",
    re.VERBOSE,
)
_PROSE = re.compile(r"[^\W\d]{3}|[^\W\ddkhlrofxin]", re.IGNORECASE)


@player_change
def say(write: Write, *, line: str, whisper: bool = False) -> Event:
    """A `BadNotation` points into the line as it was typed."""
    is_dice, text = None, line
    if command := _COMMAND.match(line):
        if command[1].lower() not in _COMMANDS:
            raise Refused("The commands are /roll, /gmroll, /whisper and /say.", field="line")
        is_dice, secretly = _COMMANDS[command[1].lower()]
        whisper, text = whisper or secretly, line[command.end() :]
    audience = Audience.OWNER if whisper else Audience.TABLE
    if is_dice or (is_dice is None and _OPENS_WITH_DICE.match(standardised(text))):
        try:
            return _roll(write, write.member.name, text, audience)
        except BadNotation as error:
            error.at += len(line) - len(text)
            if _PROSE.search(text.partition("#")[0]):
                label = "" if "#" in str(error) else " For a label, put # before it."
                error.args = (f"{error}{label} For a message, begin with /say.",)
            raise
    if not text:
        raise Refused("There is nothing to send.", field="line")
    reply_to = write.member.pk if whisper and not write.member.is_gm else None
    said = Said(
        speaker=write.member.name, text=text, audience=_kept_to(write.member, audience), reply_to=reply_to
    )
    return write.record(said, owner_id=write.member.pk)


def _kept_to(member: Member, audience: Audience) -> Audience:
    """What a GM keeps to themselves stays with the GMs, should they become a player."""
    return Audience.GM if member.is_gm and audience == Audience.OWNER else audience


def _roll(
    write: Write, roller: str, text: str, audience: Audience, label: str = "", character_id: int | None = None
) -> Event:
    expression = parse(text)
    working = roll(expression, write.dice)
    rolled = LooseRoll(
        roller=roller,
        character_id=character_id,
        what=label or expression.label or expression.text,
        subject=expression.text if label or expression.label else "",
        audience=_kept_to(write.member, audience),
        working=working,
        outcome=_OUTCOMES[working.success],
        chance=chance_of_success(expression),
    )
    return write.record(rolled, owner_id=write.member.pk)


@player_change
def roll_saved(write: Write, *, character_id: int, saved_id: int) -> Event:
    character = controlled(write, character_id)
    saved = existing(character.saved_rolls.all(), "roll", pk=saved_id)
    return _roll(write, character.name, saved.expression, Audience.TABLE, saved.name, character.pk)


@gm_change
def whisper_to(write: Write, *, member_id: int, text: str) -> Event:
    listener = existing(write.campaign.members.seated(), "seat", pk=member_id)
    if not listener.plays:
        raise Refused("A spectator hears only what the whole table does.")
    said = Said(speaker=write.member.name, text=text, audience=Audience.OWNER, to=listener.name)
    return write.record(said, owner_id=listener.pk)
