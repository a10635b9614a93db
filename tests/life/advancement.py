"""XP and levels, won and corrected in any order, and held to what the people at the table expect."""

import csv
import re
from collections import Counter
from random import Random
from typing import NamedTuple

from bs4 import BeautifulSoup
from django.urls import resolve
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from characters.models import Character
from play.models import Advancement
from rules.experience import quarters_from
from rules.house import files
from tests.characters.pages import fresh, main_part, read, text
from tests.exchange.api.programs import Program
from tests.life.machine import Life
from workshop.adopting import house_rules_of

FIGURE = r"([\d,¼½¾]+)"
CHANGE_LEVELS = {
    "roll_to_advance",
    "spend_to_advance",
    "take_level",
    "grant_level",
    "drain_level",
    "undo_entry",
}
CHANGE_XP = CHANGE_LEVELS | {"close_session", "award_late", "adjust_xp"}


class Standing(NamedTuple):
    level: int
    hit_points: int
    max_hit_points: int
    quarters: int
    points: int
    is_due: bool
    is_active: bool

    @classmethod
    def of(cls, pk):
        it = Character.with_deleted.get(pk=pk)
        return cls(
            it.level,
            it.hit_points,
            it.max_hit_points,
            it.xp_quarters,
            it.xp_points,
            it.level_is_due,
            it.is_active,
        )


def as_number(figure):
    return quarters_from(figure) / 4 if re.search("[¼½¾]", figure) else int(figure.replace(",", ""))


class Career(RuleBasedStateMachine):
    """One character's, so that a short run still piles correction upon correction."""

    ruleset = "bx"

    def __init__(self):
        super().__init__()
        # Its table and its way of using pages, without its moves.
        self.life = type("Life", (Life,), {"ruleset": self.ruleset})()
        self.gm, self.player, self.pk = self.life.gm, self.life.table.player, self.life.party[0].pk
        self.program, self.first = Program(self.player), Standing.of(self.pk)
        self.undone_levels = {}
        self.post, self.life.post = self.life.post, self.watched_post

    def teardown(self):
        self.life.teardown()

    @property
    def character(self):
        return Character.with_deleted.get(pk=self.pk)

    @property
    def method(self):
        return self.life.campaign.rules.tables.advancement

    def any_session(self, random):
        return random.randint(1, max(1, self.life.campaign.sessions.count()))

    def watched_post(self, person, url, data):
        route, method, before = resolve(url).url_name, self.method, Standing.of(self.pk)
        self.post(person, url, data)
        after = Standing.of(self.pk)
        if route not in CHANGE_LEVELS:
            assert (after.level, after.max_hit_points) == (before.level, before.max_hit_points)
        if route not in CHANGE_XP:
            assert after.quarters == before.quarters
            assert after.points == before.points or method != self.method or route == "restore_character"
        if method != self.method:
            self.check_switch(before, after)
        if route == "undo_entry":
            assert after.hit_points >= min(before.hit_points, 1), "An undo has downed them."
        if after.level != before.level:
            self.check_level(route, before, after)

    def check_switch(self, before, after):
        assert not before.is_due, "An earned level is lost."
        last_change = self.character.ledger.exclude(levels=0).order_by("pk").last()
        if last_change and last_change.levels < 0 and not (last_change.reverses or last_change.in_points):
            assert not after.is_due, "A drained level is offered back."

    def check_level(self, route, before, after):
        gained = after.max_hit_points - before.max_hit_points
        if route == "drain_level":
            assert not after.is_due
        elif route != "undo_entry":
            old = self.undone_levels.pop(after.level, gained)
            assert gained == old or self.method == "granted", "A level has come back with other hit points."
        elif gained < 0:
            entry = self.character.ledger.filter(levels=-1).latest("pk").reverses
            self.undone_levels[before.level] = entry.hit_points
            if self.method == "roll" and after.is_active and entry.session:
                assert "/spend/" in main_part(self.player, "sheet", self.pk).text, "It cannot be taken again."

    # Moves

    @initialize(seed=st.integers())
    def begin(self, seed):
        self.random = Random(f"{self.ruleset} {seed}")
        self.life.begin(self.random)
        self.adjust_xp(self.random, sign=1)

    @rule()
    def move(self):
        """One rule, because Hypothesis leaves some out of each run, and a short run needs them all."""
        odds = {
            self.play_a_night: 5,
            self.undo: 5,
            self.answer: 4,
            self.adjust_xp: 2,
            self.grant_or_drain: 1,
            self.suffer: 2,
            self.switch_method: 1,
        }
        [move] = self.random.choices(list(odds), list(odds.values()))
        move(self.random)

    def play_a_night(self, random):
        """Its close may be refused, for a roll that is still owed."""
        life = self.life
        if not life.campaign.live_session:
            day = f"2026-0{random.randint(1, 9)}-01"
            life.fill(self.gm, random.choice(["start_session"] * 3 + ["record_session"]), played_on=day)
        award = {"roll": random.choice([1, 4, 4]), "classic": "shares", "granted": 30}[self.method]
        typed = {f"award_{self.pk}": award, f"award_{life.party[1].pk}": "away" * (self.method != "granted")}
        for session in life.campaign.sessions.filter(closed_at=None):
            life.fill(self.gm, "close_session", session.number, total=random.choice([10, 1500]), **typed)
        for _ in range(random.choice([0, 1, 2, 2])):
            life.press(self.player, random, "sheet", self.pk, within=".stage")

    def answer(self, random):
        """Rolling, spending, keeping, passing, taking a level, offering again and putting away."""
        self.life.press(self.player, random, "sheet", self.pk, within=".stage")
        self.life.press(self.gm, random, "session", self.any_session(random), within=".stage")

    def adjust_xp(self, random, sign=None):
        amount = random.choice(["1¾", "4"] if self.method == "roll" else [700, 1300])
        sign = sign or random.choice([1, 1, -1])
        self.life.fill(self.gm, "adjust_xp", self.pk, amount=amount, sign=sign, reason="Deeds")

    def grant_or_drain(self, random):
        route = random.choice(["grant_level", *["drain_level"] * (self.character.level > 1)])
        self.life.fill(self.gm, route, self.pk, reason="Fate", hit_points=4, skill_points=2)

    def undo(self, random):
        """An entry, after whatever is in its way. An award may then be given anew."""
        standing = self.character.ledger.filter(reverses=None, reversal=None).order_by("-pk")
        if not standing:
            return
        entry = random.choice(standing[:4])
        in_the_way = standing.filter(pk__gt=entry.pk).exclude(levels=0) if random.random() < 0.7 else []
        for each in (*in_the_way, entry):
            self.life.post(self.gm, self.gm.url("undo_entry", self.pk, each.pk), {})
        if entry.kind == "award" and random.random() < 0.7:
            self.award_late(entry.session.number, random)

    def award_late(self, number, random):
        amount = random.choice([1, 4] if self.method == "roll" else [100, 1300])
        self.life.fill(self.gm, "award_late", number, character_id=self.pk, amount=amount)

    def suffer(self, random):
        """A wound, death or deletion, or the way back from one of the last two."""
        life, character = self.life, self.character
        if character.deleted_at:
            life.post(self.gm, self.gm.url("restore_character", self.pk), {})
        elif not character.is_active:
            life.fill(self.gm, "edit_identity", self.pk, status="active")
        elif (luck := random.random()) < 0.6:
            life.fill(self.gm, "edit_hit_points", self.pk, hit_points=random.randint(1, 2))
        elif luck < 0.85:
            life.fill(self.gm, "edit_identity", self.pk, status=random.choice(["dead", "retired"]))
        else:
            life.post(self.gm, self.gm.url("delete_character", self.pk), {})

    def switch_method(self, random):
        life, campaign = self.life, self.life.campaign
        way, version = (
            random.choice(["options", "file", "version"]),
            random.randint(0, campaign.rules_version),
        )
        if way == "options" or not campaign.rules_version:
            other = "classic" if self.method == "roll" else "roll"
            life.fill(self.gm, "edit_panel", "options", advancement=other)
        elif way == "file":
            written = files.written(house_rules_of(campaign, version))
            life.post(self.gm, self.gm.url("upload_rules"), {"text": written})
        else:
            life.post(self.gm, self.gm.url("revert_rules", version), {})

    # What people expect

    @invariant()
    def every_place_gives_the_same_figures(self):
        if (character := self.character).deleted_at:
            return
        told = self.program.get(f"characters/{self.pk}")
        sheet, ledger = read(self.player, "sheet", self.pk), read(self.player, "ledger", self.pk)
        figures = [
            re.search(rf"XP(?: of [\d,]+)? {FIGURE}", sheet.partition("Hit points")[2])[1],
            re.search(rf"with {FIGURE} XP", ledger)[1],
            *re.findall(rf"(?:Wren has(?: only)?|of your) {FIGURE} XP", sheet),
        ]
        if self.method == "roll" and (latest := character.advancements.order_by("pk").last()):
            page = BeautifulSoup(main_part(self.gm, "session", latest.session.number).text, "html.parser")
            turn = text(str(page.select_one(f"#turn-{latest.pk}")))
            figures += re.findall(rf"(?:has(?: only)?|of their|with) {FIGURE} XP", turn)
        assert set(map(as_number, figures)) == {told["xp"]}
        assert f"Level {told['level']}" in sheet
        assert f"Level {told['level']}" in ledger
        self.check_download(Standing.of(self.pk))

    def check_download(self, now):
        """Each change has its line, and each line's balance is the sum of its own kind so far."""
        lines = b"".join(self.player.get("download_xp").streaming_content).decode("utf-8-sig").splitlines()
        sums = Counter(Levels=self.first.level, **{"Hit points": self.first.max_hit_points})
        for row in csv.DictReader(lines):
            kind = "Banked" if row["Kind of XP"] == "Banked" else "Points"
            sums.update({kind: float(row["XP"]), **{key: int(row[key]) for key in ("Levels", "Hit points")}})
            assert (float(row["XP after"]), int(row["Level after"])) == (sums[kind], sums["Levels"])
        assert (sums["Banked"], sums["Points"]) == (now.quarters / 4, now.points)
        assert (sums["Levels"], sums["Hit points"]) == (now.level, now.max_hit_points)

    @invariant()
    def whatever_is_left_open_can_be_put_away(self):
        for roll in Advancement.objects.filter(finished=False, character__deleted_at=None):
            page = main_part(self.gm, "session", roll.session.number).text
            assert self.gm.url("keep_xp", roll.pk) in page
            assert "Yet to roll" not in page or fresh(roll.character).is_active
