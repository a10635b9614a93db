"""Whom a roll is against. Names can be equal, so a name is looked up once, and after that only ids count."""

from dataclasses import dataclass

from campaigns.fields import same_name
from campaigns.models import Campaign
from characters.models import Character, Status
from characters.namesakes import told_apart
from play.models import Target
from play.scene.targets import in_counting_order
from rules.actions import AnyAction
from rules.errors import Refused

Subject = Character | Target


@dataclass(frozen=True)
class Choice:
    subject: Subject
    label: str

    @property
    def key(self) -> str:
        return key_of(self.subject)


def key_of(subject: Subject) -> str:
    """What a form sends for it."""
    return f"target-{subject.public_id}" if isinstance(subject, Target) else f"character-{subject.pk}"


def subjects_for(campaign: Campaign, action: AnyAction | None, *, by_gm: bool) -> list[Subject]:
    """Which facts a target has is a secret, so none is left out for lacking them."""
    targets = campaign.targets.all() if by_gm else campaign.targets.filter(shown=True)
    found: list[Subject] = [] if action and action.tends else [*in_counting_order(targets)]
    if action and (action.strikes or action.tends):
        found += campaign.characters.filter(status=Status.ACTIVE).defer("notes").select_related("player")
    return found


def choices_among(subjects: list[Subject]) -> list[Choice]:
    """Those who share a name are told apart."""
    characters = [each for each in subjects if isinstance(each, Character)]
    labels = told_apart(characters, beside=[each.name for each in subjects if isinstance(each, Target)])
    in_the_party = {same_name(each.name) for each in characters}

    def label(subject: Subject) -> str:
        if isinstance(subject, Character):
            return labels[subject]
        return f"{subject} (not in the party)" if same_name(subject.name) in in_the_party else subject.name

    return [Choice(each, label(each)) for each in subjects]


def is_standing(subject: Subject) -> bool:
    return not (isinstance(subject, Target) and subject.is_down)


def called(name: str, subjects: list[Subject], roller: Character | None = None) -> Subject | None:
    """Whoever has this name. "Goblin" also finds "Goblin 2", if that is the only one left standing."""
    key = same_name(name)
    named = [each for each in subjects if same_name(each.name) == key]
    monsters = (each for each in subjects if isinstance(each, Target) and each.hit_points)
    of_that_kind = [each for each in monsters if same_name(each.kind) == key and not each.is_down]
    found = [each for each in named if each != roller] or of_that_kind or named
    if len(found) > 1:
        raise Refused(f"More than one is called {name}. Pick the one that you mean.", field="subject")
    return found[0] if found else None
