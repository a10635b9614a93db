"""A scene that can be played twice: the same in all that the table may know, and different in the rest."""

from collections import Counter
from contextlib import suppress
from datetime import date
from random import Random
from typing import get_args

from campaigns import writes
from campaigns.edits import Edits
from characters import gear, sheet_edits
from play.chat import actions as talk
from play.chat import free_rolls
from play.models import Ask, Target
from play.rolls import actions as rolls
from play.rolls import rulings
from play.rolls.prepare import Circumstances, Ruling
from play.scene import clock, fights, requests, targets
from play.sessions import actions as sessions
from rules.dice import Die
from rules.errors import Refused
from rules.facts import Source
from rules.sheets import Gear
from rules.tables import Visibility
from tests.characters.pages import accepted, fresh
from tests.chronicle.pages import offered, reveal

WORDS = ("abbot", "basilisk", "crypt", "dowry", "ettin", "forgery", "ghoul", "heir")


def party_at(table):
    """With the gear to try nearly everything."""
    gm, rules = table.gm.actor, table.campaign.rules
    tools = [key for key in ("thieves_tools", "dagger", "crossbow", "light_crossbow") if key in rules.wares()]
    party = table.player.create("Wren", wares=tools), table.other_player.create("Brand", "fighter")
    for character in party:
        for kind in () if tools else (*rules.gear_kinds, "weapon"):
            gear.add_item(gm, character_id=character.pk, gear=Gear(f"Some {kind}", kind))
    return party


class SeededDice:
    """The first d6 is the same whatever other dice came before it, and so is the second."""

    def __init__(self, seed):
        self.seed, self.thrown = seed, Counter()

    def roll(self, sides):
        self.thrown[sides] += 1
        return Die(sides, Random(f"{self.seed} {sides} {self.thrown[sides]}").randint(1, sides))


def any_facts(declared, keys, tables, random):
    """A value for about half of these facts."""
    facts = {}
    for key in keys:
        kind, bounds = declared.declared()[key].annotation, declared.bounds(key)
        if random.random() < 0.5 or declared.carried(key):
            continue
        if options := declared.options(key, tables):
            facts[key] = random.choice(list(options))
        elif kind is bool:
            facts[key] = random.random() < 0.5
        elif {int, float} & {kind, *get_args(kind)} and {"ge", "le"} <= bounds.keys():
            low, high = int(bounds["ge"]), int(bounds["le"])
            facts[key] = random.randint(max(low, -10), min(high, max(low, 0) + 20))
    return facts


class Scene:
    """A beat draws what everyone knows from `public`, and what only the GM knows from `secret`."""

    def __init__(self, table, party, side):
        self.table, self.party, self.side = table, party, side
        self.gm, self.rules = table.gm.actor, table.campaign.rules
        self.refusals, self.marks = [], 0

    def play(self, beat, seed, **more):
        self.public, self.secret = Random(seed), Random(f"{seed} {self.side}")
        self.load_dice(self.secret)
        return beat(self, **more)

    def load_dice(self, source):
        writes.DICE = SeededDice(source.random())

    def by_player(self, change, character, **arguments):
        player = self.table.player if character == self.party[0] else self.table.other_player
        try:
            return change(player.actor, **arguments)
        except Refused as refusal:
            self.refusals.append(str(refusal))

    def words(self):
        return " ".join(self.secret.sample(WORDS, 3))

    def ruling(self, action, visibility=None, modifiers=(0, 0, 1, -2, 5, -7, 100, -100)):
        facts = any_facts(action.facts, action.facts.keys_from(Source.GM), self.rules.tables, self.secret)
        return Ruling(facts, self.secret.choice(modifiers), self.words(), visibility)

    def target(self, name, **columns):
        facts = {}
        for key, declared in self.rules.target_facts.items():
            facts |= any_facts(declared, [key], self.rules.tables, self.secret)
        facts.pop("aac", None)  # Another way to give the armour class, with which it would have to agree.
        facts |= {"name": name, "hit_points": self.secret.randint(500, 900)} | columns
        targets.add_targets(self.gm, edits=Edits.over(targets.target_values(Target()), **facts))
        return self.table.campaign.targets.get(name=name)

    def mark(self, **columns):
        """A target whose name the players know."""
        self.marks += 1
        return self.target(f"Mark {self.marks}", shown=True, **columns)

    def attempt(self, action=None):
        action = action or self.public.choice(rollable(self.rules))
        facts = any_facts(action.facts, action.facts.keys_from(Source.PLAYER), self.rules.tables, self.public)
        return self.public.choice([*self.party, self.party[0]]), action, facts

    def asked_roll(self, action=None, visibility=None, **ruled):
        """Gives the roll's event, if the rules allow it."""
        character, action, facts = self.attempt(action)
        visibility = visibility or self.public.choice([Visibility.VEILED, Visibility.BLIND])
        subject = character.name if action.tends else self.mark().name
        with suppress(Refused):
            requests.ask_for_roll(
                self.gm,
                action_id=action.id,
                character_ids=[character.pk],
                circumstances=Circumstances(subject, facts),
                ruling=self.ruling(action, visibility, **ruled),
            )
            self.load_dice(self.secret if visibility == Visibility.BLIND else self.public)
            ask = Ask.objects.filter(character=character).latest("request")
            return self.by_player(requests.answer_request, character, ask_id=ask.pk)

    def own_roll(self, action=None, visibility=None):
        """Against a target that the GM has prepared."""
        character, action, facts = self.attempt(action)
        visibility = visibility or self.public.choice([Visibility.VEILED, Visibility.BLIND])
        said = Circumstances(self.mark(visibility=visibility).name, facts)
        self.load_dice(self.secret if visibility == Visibility.BLIND else self.public)
        return self.by_player(
            rolls.make_roll, character, character_id=character.pk, action_id=action.id, circumstances=said
        )

    def amended_roll(self):
        if (event := self.asked_roll()) and self.secret.random() < 0.7:
            roll = self.table.campaign.rolls.get(pk=event.card)
            rulings.amend_roll(self.gm, roll_id=roll.pk, facts={}, ruling=self.ruling(roll.declared))

    def voided_roll(self):
        if event := self.own_roll():
            rulings.void_roll(self.gm, roll_id=event.card)

    def open_roll(self):
        character, action, _ = self.attempt()
        said, ruling = Circumstances("The gate"), Ruling(visibility=Visibility.OPEN)
        self.load_dice(self.public)
        with suppress(Refused):
            rolls.make_roll(
                self.gm, character_id=character.pk, action_id=action.id, circumstances=said, ruling=ruling
            )

    def unanswered_request(self):
        _, action, _ = self.attempt()
        said, ruling = Circumstances(self.mark().name), self.ruling(action, Visibility.BLIND)
        with suppress(Refused):
            requests.ask_for_roll(self.gm, action_id=action.id, circumstances=said, ruling=ruling)

    def unseen_rolls(self):
        for action in self.secret.sample(rollable(self.rules), self.secret.randint(0, 3)):
            said, ruling = Circumstances(self.words()), self.ruling(action, Visibility.UNSEEN)
            with suppress(Refused):
                requests.ask_for_roll(self.gm, action_id=action.id, circumstances=said, ruling=ruling)

    def hidden_monsters(self):
        for number in range(self.secret.randint(0, 2)):
            lurker = self.target(f"{self.words()} {self.marks} {number}", shown=False)
            targets.shift_target(self.gm, target_id=lurker.pk, by=-self.secret.choice([1, 1000]))
            for action in self.rules.foe_actions:
                with suppress(Refused):
                    free_rolls.roll_for_foe(
                        self.gm, target_id=lurker.pk, action_id=action.id, victim_id=self.party[0].pk
                    )

    def against_a_hidden_monster(self):
        """Asked for, and made by the GM. The table may learn of the rolls, and never of the name."""
        self.marks += 1
        lurker = self.target(f"{self.words()} {self.marks}", shown=False, visibility=Visibility.BLIND)
        (character, action, facts), blind = self.attempt(), Ruling(visibility=Visibility.BLIND)
        said = Circumstances(lurker.name, facts)
        with suppress(Refused):
            rolls.make_roll(
                self.gm, character_id=character.pk, action_id=action.id, circumstances=said, ruling=blind
            )
            requests.ask_for_roll(self.gm, action_id=action.id, circumstances=said, ruling=blind)

    def monsters_roll_with_a_modifier(self):
        """Its dice and its failure are the same on both sides. Only the modifier and its reason differ."""
        foe, modifier = self.mark(), -self.secret.randint(40, 100)
        for action in self.rules.foe_actions:
            if action.ways:
                self.load_dice(self.public)
                free_rolls.roll_for_foe(
                    self.gm, target_id=foe.pk, action_id=action.id, modifier=modifier, reason=self.words()
                )

    def guess_at_a_hidden_name(self):
        character, action, facts = self.attempt()
        if self.side:
            self.target("The spy", shown=False, visibility=Visibility.BLIND)
        self.load_dice(self.public)
        said = Circumstances("the  SPY", facts)
        self.by_player(
            rolls.make_roll, character, character_id=character.pk, action_id=action.id, circumstances=said
        )

    def fight(self):
        foe = self.mark()
        targets.shift_target(self.gm, target_id=foe.pk, by=-self.secret.randint(1, 400))
        targets.take_aim(self.gm, character_id=self.party[0].pk, foe=foe.public_id)
        self.load_dice(self.public)
        with suppress(Refused):
            fights.begin_round(self.gm, number=1)

    def wandering_monsters(self):
        with suppress(Refused):
            clock.start_clock(self.gm)
            odds = {"wander_every": self.secret.randint(0, 3), "wander_in_6": self.secret.randint(1, 6)}
            clock.set_wandering(self.gm, edits=Edits.over(vars(clock.clock_of(self.table.campaign)), **odds))
            clock.advance_clock(self.gm, turns=self.public.randint(1, 6))

    def notes(self):
        session, character = self.table.campaign.sessions.latest("number"), fresh(self.party[0])
        log, notes = (
            Edits.over(vars(session), gm_log=self.words()),
            Edits.over(vars(character), gm_notes=self.words()),
        )
        sessions.edit_session(self.gm, number=session.number, edits=log)
        sheet_edits.edit_gm_notes(self.gm, character_id=character.pk, edits=notes)
        for line in ("/w {}", "/gmroll 3d6 # {}")[: self.secret.randint(0, 2)]:
            talk.say(self.gm, line=line.format(self.words()))

    def reveal_all(self):
        """It publishes the GM's roll, but not the name of its hidden target, or a player's private roll."""
        self.next_session(awarded=False)  # The earlier beats' secrets differ, and stay with their session.
        number = self.table.campaign.sessions.latest("number").number
        character, action, facts = self.attempt()
        talk.say(self.table.unwatched.actor, line=f"/gmroll 3d6 # {self.words()}")
        self.marks += 1
        lurker = self.table.campaign.targets.create(name=f"{self.words()} {self.marks}", shown=False)
        said, ruling = Circumstances(lurker.name, facts), Ruling({}, -1, "A curse", Visibility.UNSEEN)
        self.load_dice(self.public)
        talk.say(self.gm, line="/gmroll d6 # Weather")
        with suppress(Refused):
            rolls.make_roll(
                self.gm, character_id=character.pk, action_id=action.id, circumstances=said, ruling=ruling
            )
        accepted(reveal(self.table, number, shown=offered(self.table, number), everything="on"))

    def next_session(self, awarded=True):
        number = self.table.campaign.sessions.latest("number").number
        sessions.close_session(self.gm, number=number, awards={each.pk: 2 for each in self.party if awarded})
        sessions.start_session(self.gm, played_on=date(2026, 1, 8))


BEATS = (
    *(Scene.asked_roll, Scene.own_roll) * 3,
    *(Scene.amended_roll, Scene.voided_roll, Scene.open_roll, Scene.unanswered_request, Scene.unseen_rolls),
    *(Scene.hidden_monsters, Scene.guess_at_a_hidden_name, Scene.fight, Scene.wandering_monsters),
    *(Scene.against_a_hidden_monster, Scene.monsters_roll_with_a_modifier),
    *(Scene.notes, Scene.next_session, Scene.reveal_all),
)


def rollable(rules):
    return [action for action in rules.skills if not action.dice_free]
