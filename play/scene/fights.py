"""Rounds, and who acts when."""

from itertools import groupby

from campaigns.models import Event
from campaigns.writes import Write, existing, gm_change
from play.models import Aim, Clock, Fight
from play.party import at_the_table
from play.scene.events import Initiative, RoundBegun, SceneNews, SceneTouched
from rules.errors import Refused


@gm_change
def begin_round(write: Write, *, number: int) -> Event:
    """Round 1 starts a fight. It is named, so that two GMs' taps cannot skip one.

    One GM's taps all count, though their page may not show the last of them yet.
    """
    fight = Fight.objects.filter(campaign=write.campaign).first() or Fight(campaign=write.campaign)
    if 1 < number <= fight.round and _last_round_begun_by(write) == write.member.pk:
        number = fight.round + 1
    if number != fight.round + 1:
        raise Refused(f"It is round {fight.round}." if fight.round else "That fight is over.")
    rolls = sorted(_initiative(write), key=lambda each: -each.check.total)
    fight.round, fight.acting = number, 0
    fight.order = [
        {"total": total, "names": [each.name for each in tied]}
        for total, tied in groupby(rolls, lambda each: each.check.total)
    ]
    fight.save()
    return write.record(RoundBegun(round=number, rolls=tuple(rolls)))


def _last_round_begun_by(write: Write) -> int:
    return write.campaign.events.filter(kind=RoundBegun.kind).latest("number").actor_id


def _initiative(write: Write) -> list[Initiative]:
    rules = write.campaign.rules
    if rules.tables.initiative == "none":
        return []
    if rules.tables.initiative == "sides":
        return [
            Initiative(name=side, check=rules.roll_initiative(write.dice))
            for side in ("The party", "Their foes")
        ]
    standing = [each for each in at_the_table(write.campaign) if each.hit_points > 0]
    foes = write.campaign.targets.filter(shown=True).exclude(hit_points=None)
    kinds = dict.fromkeys(foe.kind for foe in foes if not foe.is_down) or ["Their foes"]
    return [
        *(
            Initiative(name=each.name, check=rules.roll_initiative(write.dice, each.as_sheet()))
            for each in standing
        ),
        *(Initiative(name=kind, check=rules.roll_initiative(write.dice)) for kind in kinds),
    ]


def _fight(write: Write) -> Fight:
    return existing(Fight.objects.all(), "fight", campaign=write.campaign)


@gm_change
def pass_turn(write: Write) -> Event:
    fight = _fight(write)
    fight.acting += 1
    if fight.acting >= len(fight.order):
        raise Refused("Everyone has acted. Begin the next round.")
    fight.save()
    return write.record(SceneTouched())


@gm_change
def end_fight(write: Write) -> Event:
    fight = _fight(write)
    fight.delete()
    Aim.objects.filter(target__campaign=write.campaign).delete()
    Clock.objects.filter(campaign=write.campaign).update(fought=True)
    rounds = f"It took {fight.round} round{'s' * (fight.round > 1)}."
    return write.record(SceneNews(headline="The fight is over.", sentences=(rounds,)))
