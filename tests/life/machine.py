"""A campaign's life, in any order. Each step goes through a page, and may be refused."""

import json
from contextlib import ExitStack
from itertools import count

from bs4 import BeautifulSoup
from django.core.cache import cache
from django.urls import resolve
from hypothesis import note
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from campaigns import seating, writes
from campaigns.models import Role
from characters.models import Character
from rules.dice import RandomDice
from rules.tables import Visibility
from tests.cast import Table
from tests.characters.pages import fresh, values_in
from tests.play.evening import start, taken_back
from tests.secrecy.scenes import party_at, rollable

RANDOM = st.randoms(use_true_random=True)


class Life(RuleBasedStateMachine):
    ruleset = "bx"

    def __init__(self):
        super().__init__()
        self.stack = ExitStack()
        self.stack.enter_context(taken_back())
        cache.clear()
        self.table, self.numbers = Table(self.ruleset), count(1)
        self.gm, self.party = self.table.gm, party_at(self.table)
        self.players = [self.table.player, self.table.other_player]
        self.guests = []

    def teardown(self):
        self.stack.close()

    def after_request(self):
        """For a subclass to look at what the request has done."""

    @property
    def campaign(self):
        return fresh(self.table.campaign)

    def name(self):
        """Every third is the same, so that seats, characters, monsters and items come to share it."""
        number = next(self.numbers)
        return f"Name {number}" if number % 3 else "Wolf"

    def post(self, person, url, data):
        response = person.client.post(url, data, headers={"HX-Request": "true"})
        note(f"{person.member}: {url} {response.status_code}")
        assert response.status_code < 500
        self.after_request()

    def fill(self, person, route, *args, **typed):
        url = person.url(route, *args)
        form = person.client.get(url, headers={"HX-Request": "true"})
        if form.status_code == 200:
            self.post(person, url, values_in(form) | typed)

    def press(self, person, random, route, *args, within="body"):
        """Each kind of button is as likely as another, however many of it there are."""
        page = BeautifulSoup(person.get(route, *args).text, "html.parser")
        kinds = {}
        for button in page.select(f"{within} button[hx-post]"):
            kinds.setdefault(resolve(button["hx-post"]).url_name, []).append(button)
        if kinds:
            button = random.choice(random.choice(list(kinds.values())))
            self.post(person, button["hx-post"], json.loads(button.get("hx-vals", "{}")))

    def someone(self, random):
        """A character, and a person who answers for them."""
        character = random.choice([*Character.with_deleted.order_by("pk")[:4]])
        own = [each for each in self.players if each.member.pk == character.player_id]
        return character.pk, random.choice([self.gm, *own, *own])

    @initialize(random=RANDOM)
    def begin(self, random):
        writes.DICE = RandomDice(random)
        start(self.table)
        self.after_request()

    @rule(random=RANDOM)
    def seats(self, random):
        if not self.guests:
            self.guests.append(self.table.seat(self.name()))
            self.after_request()
        person = random.choice([*self.guests, self.table.other_player, self.table.spectator])
        typed = random.choice([{"name": self.name()}, {"role": random.choice(Role.values)}])
        self.fill(self.gm, "edit_member", person.member.pk, **typed)
        if random.random() < 0.3:
            seating.remove_member(self.gm.actor, member_id=self.guests.pop().member.pk)
            self.after_request()

    @rule(random=RANDOM)
    def new_character(self, random):
        random.choice([self.gm, self.table.player]).create(self.name(), random.choice(["cleric", "thief"]))
        self.after_request()

    @rule(random=RANDOM)
    def change_identity(self, random):
        changes = {
            "name": self.name(),
            "status": random.choice(["active", "active", "dead", "retired"]),
            "player_id": random.choice(self.players).member.pk,
            "employer_id": self.someone(random)[0],
        }
        typed = dict([random.choice(list(changes.items()))])
        self.fill(self.gm, "edit_identity", self.someone(random)[0], **typed)

    @rule(random=RANDOM, visibility=st.sampled_from(["", *Visibility]))
    def roll(self, random, visibility):
        pk, person = self.someone(random)
        subject = random.choice(["The door", *map(str, (*self.campaign.targets.all(), *self.party))])
        action, modifier = random.choice(rollable(self.campaign.rules)), random.choice([-20, 0, 20])
        typed = {"subject": subject, "modifier": modifier, "visibility": visibility}
        self.fill(self.gm if visibility else person, "roll_with_options", pk, action.id, **typed)
        if random.random() < 0.5:
            self.press(self.gm, random, "table", within="#feed > :first-child")

    @rule(random=RANDOM)
    def ask(self, random):
        what = random.choice(rollable(self.campaign.rules)).id
        typed = {"who": [each.pk for each in self.party], "visibility": random.choice(["", "blind"])}
        self.post(self.gm, self.gm.url("ask_for_roll"), {"what": what, "subject": "The door", **typed})
        self.press(self.table.player, random, "table", within="#page")

    @rule(random=RANDOM)
    def amend(self, random):
        for made in self.campaign.rolls.order_by("-number")[:1]:
            self.fill(self.gm, "amend_roll", made.pk, hidden_modifier=random.choice([-20, 20]))

    @rule(random=RANDOM)
    def press_on_a_card(self, random):
        """Telling, revealing, landing, following up, voiding and undoing."""
        self.press(random.choice([self.gm, self.gm, self.table.player]), random, "table", within="#feed")

    @rule(random=RANDOM)
    def press_on_the_screen(self, random):
        """The clock, the fight, monsters, rests and rolls to advance."""
        for _ in range(2):
            self.press(self.gm, random, "table", within="#page")

    @rule(random=RANDOM, route=st.sampled_from(["sheet", "sheet", "ledger", "spell_list"]))
    def press_on_a_sheet(self, random, route):
        pk, person = self.someone(random)
        self.press(person, random, route, pk, within="#page")

    @rule(random=RANDOM)
    def wound(self, random):
        pk, person = self.someone(random)
        self.fill(person, "shift_hit_points", pk, amount=random.randint(1, 9), sign=random.choice([-1, 1]))

    @rule(random=RANDOM)
    def trade(self, random):
        (pk, person), to = self.someone(random), random.choice([0, self.someone(random)[0]])
        self.fill(person, "add_item", pk, "gear", name=self.name())
        item = Character.with_deleted.get(pk=pk).items.order_by("pk").last()
        self.fill(person, "give_item", pk, item.pk if item else 0, to=to)
        self.fill(person, "give_coins", pk, to=to, amount=random.randint(1, 30))
        self.press(person, random, "stash", within="#page")

    @rule(random=RANDOM)
    def add_monster(self, random):
        self.fill(self.gm, "add_monster", name=self.name(), hit_points=3, shown=random.choice(["", "on"]))

    @rule(random=RANDOM)
    def fight(self, random):
        """Aiming, striking, applying and clearing away, with the monster's answer."""
        self.fill(self.gm, "add_monster", name=self.name(), hit_points=1, shown="on")
        pk, person = self.someone(random)
        self.press(person, random, "sheet", pk, within="#aim")
        self.fill(person, "roll_with_options", pk, "attack", modifier=20)
        self.press(self.gm, random, "table", within="#feed > :first-child")
        for foe in self.campaign.targets.order_by("-pk")[:1]:
            self.fill(self.gm, "roll_for_foe", foe.pk, "monster_attack", victim_id=pk, modifier=20)
            self.press(self.gm, random, "table", within="#feed > :first-child")
        self.post(self.gm, self.gm.url("clear_the_fallen"), {})

    @rule(random=RANDOM, line=st.sampled_from(["2d6", "/gmroll d20", "Onward", "/w Psst"]))
    def talk(self, random, line):
        self.fill(random.choice([self.gm, *self.players]), "say", line=f"{line} # onward")

    @rule(random=RANDOM)
    def write(self, random):
        (pk, person), words = self.someone(random), f"Onward, {self.name()}"
        number = random.randint(1, max(1, self.campaign.sessions.count()))
        fields = {"edit_log": "log", "edit_gm_log": "gm_log", "edit_recap": "text", "edit_session": "title"}
        route, field = random.choice(list(fields.items()))
        self.fill(self.gm, route, number, **{field: words})
        self.fill(person, "edit_notes", pk, notes=words)
        self.fill(self.gm, "edit_gm_notes", pk, gm_notes=words)

    @rule(random=RANDOM)
    def end_or_start_a_session(self, random):
        if session := self.campaign.live_session:
            route = random.choice(["close_session"] * 3 + ["discard_session"])
            self.fill(self.gm, route, session.number, total=random.choice([10, 9000]))
            for person in self.players:
                self.press(person, random, "table", within="#stage")
        else:
            self.fill(self.gm, random.choice(["start_session", "start_session", "record_session"]))

    @rule(random=RANDOM, route=st.sampled_from(["adjust_xp", "grant_level", "drain_level"]))
    def award(self, random, route):
        typed = {"amount": random.choice([1, 3, 2000]), "sign": random.choice([1, 1, -1]), "reason": "Deeds"}
        self.fill(self.gm, route, self.someone(random)[0], **typed)

    @rule(random=RANDOM)
    def change_house_rules(self, random):
        options = {"real_dice": ["", "on"], "advancement": ["roll", "classic"], "graded_throws": ["", "on"]}
        key = random.choice(list(options))
        self.fill(self.gm, "edit_panel", "options", **{key: random.choice(options[key])})

    @rule(random=RANDOM)
    def delete_or_restore(self, random):
        pk, person = self.someone(random)
        is_there = self.campaign.characters.filter(pk=pk).exists()
        self.post(person, person.url("delete_character" if is_there else "restore_character", pk), {})

    @rule()
    def rename_campaign(self):
        self.fill(self.gm, "rename_campaign", name=self.name())
