"""Play a scene twice with different secrets, and nobody but the GM can tell the two apart."""

from difflib import unified_diff

import pytest
from hypothesis import given
from hypothesis import strategies as st

from play.rolls import events as roll_cards
from play.rolls import rulings
from rules.catalogue import RULESETS
from rules.tables import Visibility
from tests.cast import Table
from tests.exchange.discord.conftest import discord  # noqa: F401 (a fixture)
from tests.play.evening import frames, start, taken_back
from tests.properties import examples
from tests.secrecy.onlookers import Onlookers, scrubbed
from tests.secrecy.scenes import BEATS, Scene, party_at, rollable

VARIANTS = [(ruleset, {}) for ruleset in RULESETS] + [("bx", {"percentile_thief": True})]


def seated(ruleset, **house_rules):
    table = Table(ruleset, **house_rules)
    party = party_at(table)
    table.unwatched = table.seat("Una")  # A player who is no onlooker, and so can have secrets too.
    start(table)
    return table, party


@pytest.fixture
def onlookers(db, dice, discord, ruleset):  # noqa: F811
    return Onlookers(*seated(ruleset), discord)


def differences(one, other):
    return {
        source: "\n".join(unified_diff(text.splitlines(), others.splitlines(), n=1, lineterm=""))
        for (source, text), (_, others) in zip(one, other, strict=True)
        if text != others
    }


def leaks(onlookers, beats, seed):
    table, sides, truths = onlookers.table, [], []
    for side in (0, 1):
        with taken_back():
            scene = Scene(table, onlookers.party, side)
            for number, beat in enumerate(beats):
                scene.play(beat, seed + number)
            truths.append(scrubbed("".join(frames(table.gm))))
            sides.append([("refusals", "\n".join(scene.refusals)), *onlookers.everything()])
    assert truths[0] != truths[1]
    return differences(*sides)


@pytest.mark.parametrize("ruleset", RULESETS)
@examples(1)
@given(random=st.randoms(use_true_random=True))
def test_nothing_sent_to_anyone_but_the_gm_depends_on_a_secret(onlookers, random):
    beats = random.sample(BEATS, len(BEATS))

    found = leaks(onlookers, beats, random.getrandbits(32))

    assert not found, "\n".join(f"{source}:\n{difference}" for source, difference in found.items())


@pytest.mark.parametrize("ruleset", ["bx"])
def test_broken_guards_are_caught(onlookers, monkeypatch):
    seen_by = roll_cards.Rolled.seen_by

    def with_its_outcome(rolled, audience):
        card = seen_by(rolled, audience)
        return card and card.model_copy(update={"outcome": rolled.outcome, "checks": rolled.result.checks})

    monkeypatch.setattr(roll_cards.Rolled, "seen_by", with_its_outcome)

    found = leaks(onlookers, [Scene.own_roll] * 6, seed=0)

    assert found.keys() >= {
        *("spectator’s frames", "other_player’s feed", "the display", "Discord", "overlay’s token"),
        *("player opens session", "spectator opens download_log", "player opens download_rolls"),
    }


def card_of(table, party, side, beat, seed, *, told=False, **more):
    """How the roll truly ended, and what its player and a spectator were sent."""
    with taken_back():
        scene, outcome = Scene(table, party, side), None
        before = [len(frames(person)) for person in (table.player, table.spectator)]
        if event := scene.play(beat, seed, **more):
            roll = table.campaign.rolls.get(pk=event.card)
            if told:
                rulings.release_roll(table.gm.actor, roll_id=roll.pk)
            outcome = roll.result.outcome, roll.result.details, roll.result.consequences, roll.result.blow
        sent = [*frames(table.player)[before[0] :], *frames(table.spectator)[before[1] :], *scene.refusals]
        return outcome, [("frames", scrubbed("\n".join(sent)).replace("\\n", "\n"))]


@pytest.mark.parametrize(("ruleset", "house_rules"), VARIANTS)
def test_no_card_of_any_roll_depends_on_more_than_it_tells(db, dice, ruleset, house_rules):
    table, party = seated(ruleset, **house_rules)
    hidden = {"modifiers": (1, -1, 6, -6, 100, -100)}
    ways = [
        (Scene.own_roll, {"visibility": Visibility.VEILED}),
        (Scene.asked_roll, {"visibility": Visibility.BLIND}),
        (Scene.asked_roll, {"visibility": Visibility.VEILED}),
        (Scene.asked_roll, {"visibility": Visibility.VEILED, "told": True}),
        (Scene.asked_roll, {"visibility": Visibility.OPEN, **hidden}),
    ]

    @examples(1)
    @given(st.randoms(use_true_random=True))
    def check(random):
        rolled = set()
        for action in rollable(table.campaign.rules):
            for beat, how in ways:
                seed = random.getrandbits(32)
                (ended, sent), (other_end, other) = (
                    card_of(table, party, side, beat, seed, action=action, **how) for side in (0, 1)
                )
                rolled |= {action.id} if ended else set()
                is_told = how.get("told") or how["visibility"] == Visibility.OPEN
                # Where the GM's facts decide whether a die is thrown at all, telling the outcome shows that.
                if not is_told or (ended == other_end and not action.secrets_decide_dice):
                    assert not (found := differences(sent, other)), f"{action.id}, {how}:\n{found['frames']}"
        # The rules refuse some tries, such as a fighter's at a lock.
        assert len(rolled) > 0.7 * len(rollable(table.campaign.rules))

    check()
