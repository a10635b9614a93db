"""A monster's Hit Dice and damage, read as adventures print them."""

import re
from dataclasses import dataclass

from rules.dice import Dice, roll_many, total_of
from rules.errors import Refused

MOST_ATTACKS = 8
USUAL_DICE = (100, 20, 12, 10, 8, 6, 4, 3)

_TIDY = str.maketrans({"−": "-", "–": "-", "½": "1/2", "×": "x"})
_HIT_DICE = re.compile(
    r"(?P<half>1/2|0?[.,]5)\**|(?P<count>\d\d?)\**(?P<plus>[+-]\d\d?)?(?P<stars>\**)", re.A
)
_NAMED = re.compile(r"^(\dx)?[a-z]*\((.*)\)$")
_DAMAGE = re.compile(r"(?:([1-8])x)?(?:([1-9]\d?)?d(\d{1,3})([+-]\d{1,3})?|(\d{1,3})(?:-(\d{1,3}))?)", re.A)


def _tidy(text: str) -> str:
    """Without spaces, except where losing one would make "1 1" into 11."""
    return re.sub(r"(?<!\d) | (?!\d)", "", text.lower().translate(_TIDY))


@dataclass(frozen=True)
class HitDice:
    count: int
    plus: int = 0
    sides: int = 8
    special: bool = False

    @classmethod
    def read(cls, text: str) -> "HitDice":
        match = _HIT_DICE.fullmatch(_tidy(text))
        if not match:
            raise Refused("Write Hit Dice as 2, 3+1, 1-1 or 1/2. A normal human has 0.", field="hit_dice")
        if match["half"]:
            return cls(1, sides=4)
        count = int(match["count"])
        return cls(count, int(match["plus"] or 0), 8 if count else 4, special="*" in text)

    @property
    def is_under_one(self) -> bool:
        return self.sides < 8 or (self.count == 1 and self.plus < 0)

    @property
    def looks_like_a_range(self) -> bool:
        """“3-1” is three dice less one, but “3-7” is a kind of monster that comes in several sizes."""
        return -self.plus > self.count

    def roll(self, dice: Dice) -> int:
        return max(1, total_of(roll_many(dice, max(1, self.count), self.sides)) + self.plus)


@dataclass(frozen=True)
class Damage:
    count: int
    sides: int
    plus: int

    @classmethod
    def between(cls, low: int, high: int) -> "Damage":
        """The older books print 2d4 as 2-8, 1d6+1 as 2-7 and 2d6+2 as 4-14.

        Plain dice are likeliest, then the fewest dice with a bonus. Failing both, one odd die has that range.
        """
        if low == high:
            return cls(0, 0, low)
        counts = ((*divmod(high - low, sides - 1), sides) for sides in USUAL_DICE)
        fitting = [
            cls(count, sides, low - count) for count, over, sides in counts if not over and count <= low
        ]
        odd_die = cls(1, high - low + 1, low - 1)
        return min(fitting, key=lambda each: (each.plus > 0, each.count), default=odd_die)


def read_attacks(text: str) -> list[Damage]:
    """One for each attack in a round: "1d3/1d3/1d6" is the same as "2 × claw (1d3), bite (1d6)"."""
    attacks = []
    for part in re.split("[/,;]", _tidy(text)):
        match = _DAMAGE.fullmatch(_NAMED.sub(r"\1\2", part))
        if not match or (match[3] and int(match[3]) < 2) or (match[6] and int(match[6]) < int(match[5])):
            raise Refused("Write damage as dice: 1d6+1, or 1d3/1d3/2d4 for three attacks.", field="attacks")
        times, count, sides, plus, low, high = match.groups()
        if low:
            damage = Damage.between(int(low), int(high or low))
        else:
            damage = Damage(int(count or 1), int(sides), int(plus or 0))
        attacks += [damage] * int(times or 1)
    if len(attacks) > MOST_ATTACKS:
        raise Refused(f"A monster has at most {MOST_ATTACKS} attacks.", field="attacks")
    return attacks
