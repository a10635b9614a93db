"""What version 1 takes. A misspelt key is an error, and no value is converted to another type."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, JsonValue, WithJsonSchema

from characters.ledger import MOST_XP
from play.models import REASON_LENGTH, SUBJECT_LENGTH
from play.rolls.forms import LARGEST_MODIFIER
from rules.notation.syntax import MOST_CHARACTERS

# A fact is checked against its action's declaration, which gives a better message than a union would.
FactValue = Annotated[JsonValue, WithJsonSchema({"type": ["boolean", "number", "string", "null"]})]


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", use_attribute_docstrings=True)


class Said(Body):
    facts: dict[str, FactValue] = {}
    """Values by the keys that the character’s action lists. Any left out take their defaults."""
    modifier: int = Field(0, ge=-LARGEST_MODIFIER, le=LARGEST_MODIFIER)
    reason: str = Field("", max_length=REASON_LENGTH)
    """For the modifier."""


class Ruling(Said):
    """What only a GM may say about a roll. Its facts are the action’s `gm_facts`."""

    visibility: Literal["open", "veiled", "blind", "unseen"] | None = None


class ActionRoll(Said):
    action: str = Field(max_length=60, examples=["open_locks"])
    """The `id` of one of the character’s actions."""
    subject: str | None = Field(None, max_length=SUBJECT_LENGTH)
    """What it is tried on. Without one, an attack goes at whatever the character is aiming at."""
    gm: Ruling | None = None


class DiceRoll(Body):
    expression: str = Field(min_length=1, max_length=MOST_CHARACTERS, examples=["4d6dl1 # Strength"])
    """As typed at the table. A label may follow `#`."""
    private: bool = False
    """Only this seat and the GMs see it."""


class Award(Body):
    amount: float = Field(ge=-MOST_XP, le=MOST_XP, examples=[1])
    """A multiple of the campaign’s `xp_step`, other than 0. A negative amount takes XP away."""
    reason: str = Field(min_length=1, max_length=120, examples=["Mapped the caves"])
    """The table sees this, in the feed and in the ledger."""
