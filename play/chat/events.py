"""Talk, and rolls that belong to no sheet's action. Their cards are their only record."""

from fractions import Fraction
from typing import Literal, Self
from uuid import UUID

from campaigns.events import Happening
from campaigns.models import Audience
from play.rolls.events import in_the_open
from rules.actions import Outcome
from rules.notation.rolling import Working
from rules.results import Check

Control = Literal["land", "apply", "reveal", "void"]
NAMELESS = "Something"
WANDERERS = "Wandering monsters"
LOYALTY = "Loyalty"


class Said(Happening):
    kind = "said"
    template = "play/loose_cards.html#said"

    speaker: str
    text: str
    audience: Audience = Audience.TABLE
    to: str = ""
    reply_to: int | None = None
    """The seat that a GM would answer."""

    def seen_by(self, audience: Audience) -> Self | None:
        if audience < self.audience:
            return None
        return self if audience == Audience.GM else self.model_copy(update={"reply_to": None})


class LooseRoll(Happening):
    """Free dice, a monster's roll, or a check for wandering monsters."""

    kind = "loose_roll"
    template = "play/loose_cards.html#roll"

    roller: str
    what: str
    subject: str = ""
    character_id: int | None = None
    """Whose saved roll or loyalty check it is."""
    audience: Audience = Audience.TABLE
    """The widest that may know of it."""
    working: Working | None = None
    checks: tuple[Check, ...] = ()
    outcome: Outcome | None = None
    chance: Fraction | None = None
    """That free dice would meet their target."""
    victim_id: int | None = None
    damage: int = 0
    applied: tuple[UUID, ...] = ()
    """The cards of the wounds that it has dealt."""
    applied_to: tuple[str, ...] = ()
    """A name for each of those."""
    applied_openly: tuple[UUID, ...] = ()
    """Those of them that players are told of."""
    target_id: int | None = None
    """Which monster rolled."""
    nameless: Outcome | None = None
    """The outcome without that monster's name, for as long as it is hidden."""
    revealed: bool = False
    voided: bool = False
    gm_only: bool = False
    """This telling adds only what the GM sees, so it must not move the card in anyone else's feed."""
    controls: tuple[Control, ...] = ()

    def seen_by(self, audience: Audience) -> Self | None:
        if audience < (Audience.GM if self.gm_only else self.audience):
            return None
        controls = () if self.voided else self._controls(audience)
        if audience == Audience.GM:
            return self.model_copy(update={"controls": controls})
        checks = self.checks if self.revealed else in_the_open(self.checks)
        names = tuple(name for wound, name in self.wounds.items() if wound in self.applied_openly)
        known: dict[str, object] = {"controls": controls, "checks": checks, "applied_to": names}
        if self.nameless:
            known |= {"roller": NAMELESS, "outcome": self.nameless}
        withheld = {"applied": (), "applied_openly": (), "target_id": None, "nameless": None}
        return self.model_copy(update=known | withheld)

    @property
    def is_a_monsters(self) -> bool:
        return not (self.working or self.roller == WANDERERS or self.what == LOYALTY)

    @property
    def wounds(self) -> dict[UUID, str]:
        return dict(zip(self.applied, self.applied_to, strict=False))

    def _controls(self, audience: Audience) -> tuple[Control, ...]:
        is_gm = audience == Audience.GM
        is_an_amount = self.working and not self.working.needs and self.working.total > 0
        offered: dict[Control, object] = {
            "land": is_gm and self.damage and not self.applied,
            "apply": audience >= Audience.OWNER and is_an_amount,
            "reveal": is_gm and self.audience != Audience.TABLE,
            "void": is_gm,
        }
        return tuple(control for control, is_offered in offered.items() if is_offered)
