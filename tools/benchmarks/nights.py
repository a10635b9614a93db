"""A party's game nights, played through the product's own changes."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from datetime import date
from random import Random
from unittest.mock import patch
from uuid import uuid4

from campaigns.edits import Edits
from campaigns.events import happening_as
from campaigns.models import Campaign, Member
from campaigns.writes import Actor
from characters import creation, gear, sheet_edits, wounds
from characters.happenings import CharacterMade
from characters.models import Character, Status
from play.chat import actions as talk
from play.chat import free_rolls
from play.models import Advancement, Ask, Roll, Target
from play.rolls import actions as rolls
from play.rolls import rulings
from play.rolls.prepare import Circumstances, Ruling
from play.scene import requests, targets
from play.sessions import actions as sessions
from play.sessions import advancement, logs
from rules.dice import RandomDice
from rules.errors import Refused
from rules.sheets import Gear
from rules.tables import Visibility

PARTY = {
    **{"Wren": "thief", "Brand": "fighter", "Osric": "cleric"},
    **{"Ilvane": "elf", "Brunna": "dwarf", "Pip": "halfling"},
}
SCORES = {"str": 12, "int": 12, "wis": 10, "dex": 15, "con": 11, "cha": 10}
THIEVERY = ("open_locks", "find_traps", "remove_traps", "pick_pockets", "move_silently", "hear_noise")
WORDS = "the old door under a wet stair leads north past bones and torches to some goblin hall of salt"


def seeded_dice(seed: int) -> AbstractContextManager[object]:
    return patch("campaigns.writes.DICE", RandomDice(Random(seed)))


def by(member: Member | None) -> Actor:
    """With a key, as a browser sends one."""
    assert member
    return Actor(member, uuid4().hex)


class Party:
    """Six new characters. The same seed plays the same nights."""

    def __init__(self, gm: Member, seed: int) -> None:
        self.gm, self.campaign, self.random = gm, gm.campaign, Random(seed)
        players = list(self.campaign.members.exclude(pk=gm.pk))
        self.characters = [self._make(players[n % len(players)], name) for n, name in enumerate(PARTY)]
        self.thief, self.number, self.foes = self.characters[0], 0, list[Target]()

    def _make(self, player: Member, name: str) -> Character:
        traits = SCORES | {"class": PARTY[name], "favoured": "open_locks"}
        made = creation.create_character(by(player), name=name, traits=traits, hit_points=40, money=180)
        character = self.campaign.characters.get(pk=happening_as(CharacterMade, made).character_id)
        gear.get_wares(by(player), character_id=character.pk, keys=[*gear.affordable_kit(character)])
        character.items.filter(tag__contains="pick").update(quantity=999)  # A double 1 snaps one.
        sheet_edits.edit_notes(by(player), character_id=character.pk, edits=self._writing("notes", 40))
        return character

    def _words(self, count: int) -> str:
        return " ".join(self.random.choices(WORDS.split(), k=count))

    def _writing(self, field: str, words: int, over: str = "") -> Edits:
        return Edits.over({field: over}, **{field: f"{over}\n\n{self._words(words)}".strip()})

    def play(self, day: date, until_event: int) -> None:
        """The session is left open."""
        sessions.start_session(by(self.gm), played_on=day, title=self._words(3).capitalize())
        self.number = self.campaign.sessions.latest("number").number
        goblin = {"name": "Goblin", "hit_points": 60, "armour_class": 6, "attacks": "1d4", "shown": True}
        targets.add_targets(by(self.gm), edits=Edits.over({}, **goblin), count=3, monster=True)
        self.foes = list(self.campaign.targets.all())
        beats: dict[Callable[[Character], None], int] = {
            **{self._thieve: 22, self._attack: 20, self._be_attacked: 10, self._talk: 14, self._whisper: 4},
            **{self._ask: 2, self._listen: 2, self._heal: 8, self._loot: 6, self._write: 10},
        }
        reached = 0
        while reached < until_event:
            [beat] = self.random.choices(list(beats), list(beats.values()))
            with suppress(Refused):  # The lock has been tried, say, or the goblin is down.
                beat(self.random.choice(self.characters))
            reached = Campaign.objects.values_list("last_event_number", flat=True).get(pk=self.campaign.pk)

    def close(self) -> None:
        for foe in self.foes:
            targets.remove_target(by(self.gm), target_id=foe.pk)
        awards = {each.pk: self.random.randint(1, 4) for each in self.characters}
        sessions.close_session(by(self.gm), number=self.number, awards=awards)
        owed = Advancement.objects.filter(character__in=self.characters, finished=False)
        for step in (advancement.roll_to_advance, advancement.spend_to_advance):
            for each in owed.all():
                step(by(each.character.player), advancement_id=each.pk)

    def disband(self) -> None:
        for each in self.characters:
            edits = Edits.over(vars(each), status=self.random.choice([Status.DEAD, Status.RETIRED]))
            sheet_edits.edit_identity(by(self.gm), character_id=each.pk, edits=edits)

    def _roll(self, who: Character, action: str, subject: str) -> Roll:
        said = Circumstances(subject)
        made = rolls.make_roll(by(who.player), character_id=who.pk, action_id=action, circumstances=said)
        return who.rolls.get(pk=made.card or "")

    def _thieve(self, _: Character) -> None:
        """Some outcomes are never told."""
        roll, chance = (
            self._roll(self.thief, self.random.choice(THIEVERY), self._words(3)),
            self.random.random(),
        )
        if chance < 0.03:
            rulings.void_roll(by(self.gm), roll_id=roll.pk)
        elif chance < 0.6 and not roll.released:
            rulings.release_roll(by(self.gm), roll_id=roll.pk)

    def _attack(self, who: Character) -> None:
        roll = self._roll(who, "attack", self.random.choice(self.foes).name)
        if roll.result.blow:
            rulings.land_blow(by(self.gm), roll_id=roll.pk)

    def _be_attacked(self, who: Character) -> None:
        foe = self.random.choice(self.foes)
        free_rolls.roll_for_foe(by(self.gm), target_id=foe.pk, action_id="monster_attack", victim_id=who.pk)
        wounds.shift_hit_points(by(self.gm), character_id=who.pk, by=-1)

    def _heal(self, who: Character) -> None:
        wounds.shift_hit_points(by(who.player), character_id=who.pk, by=3)

    def _talk(self, who: Character) -> None:
        talk.say(by(who.player), line=self.random.choice(["2d6+1", "d20", "4d6dl1", self._words(9)]))

    def _whisper(self, who: Character) -> None:
        talk.say(by(who.player), line=self._words(6), whisper=True)
        talk.whisper_to(by(self.gm), member_id=who.player_id or 0, text=self._words(8))

    def _ask(self, _: Character) -> None:
        requests.ask_for_roll(by(self.gm), action_id="save")
        for ask in Ask.objects.filter(character__in=self.characters, roll=None):
            requests.answer_request(by(ask.character.player), ask_id=ask.pk)

    def _listen(self, _: Character) -> None:
        unseen = Ruling(visibility=Visibility.UNSEEN)
        requests.ask_for_roll(by(self.gm), action_id="hear_noise", ruling=unseen)

    def _loot(self, who: Character) -> None:
        sheet_edits.shift_coins(by(who.player), character_id=who.pk, coin="gp", by=self.random.randint(1, 5))
        if self.random.random() < 0.3:
            gear.add_item(by(who.player), character_id=who.pk, gear=Gear(self._words(2).title(), "gear"))

    def _write(self, _: Character) -> None:
        part = self.random.choice(["log", "gm_log"])
        so_far = getattr(self.campaign.sessions.get(number=self.number), part)
        logs.save_log(by(self.gm), number=self.number, edits=self._writing(part, 30, so_far))
