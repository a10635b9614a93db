"""Coins, gear and wounds, kept on paper beside the app. After any order of moves the two must agree."""

import re
from collections import Counter

from hypothesis import note

from campaigns import writes
from characters.models import Character, Item, Stash
from play.models import Target
from play.rolls.subjects import key_of
from rules import money
from rules.dice import Die
from tests.cast import Table
from tests.characters.pages import OpenForm, fresh, main_part, read, text
from tests.exchange.api.programs import Program
from tests.exchange.imports.pages import imported
from tests.play.evening import monsters, start
from tests.rulesets.throwers import set_modifier

# What people write, and what they mean by it on either price list.
WRITTEN = {
    "Short sword": ("short_sword", 1),
    "Long sword": ("sword", 1),
    "Torch": ("torches", 1),
    "Standard Torches (4)": ("torches", 4),
    "3 flasks of oil": ("oil", 3),
    "Chain mail": ("chainmail", 1),
}
TAGS = sorted({tag for tag, _ in WRITTEN.values()})
NAMES = ["Wolf", "Wren", "Goblin"]
STURDY = 900


class BestDice:
    """Every theft succeeds and every attack hits, for 1 damage."""

    def roll(self, sides):
        return Die(sides, 20 if sides == 20 else 1)


class Bookkeeping:
    def __init__(self, ruleset, random):
        self.table = table = Table(ruleset, graded_throws=True)
        self.gm, self.rules, self.program = table.gm, table.campaign.rules, Program(table.gm)
        self.party = [table.player.create(name, hit_points=STURDY) for name in NAMES[:2]]
        self.random, self.foes, self.unapplied, self.corrections = random, [], [], []
        self.accepted = Counter()
        for each in self.party:
            set_modifier(table.gm, each, "filch", 90)
        start(table)
        writes.DICE = BestDice()
        self.paper = self.counted()

    def counted(self):
        """The whole party's coins and gear, and the damage that each creature has taken."""
        characters = Character.with_deleted.all()
        holders = [*characters, *Stash.objects.all()]
        found = Counter(coins=sum(money.value_of(each.coins, self.rules.coin_worth) for each in holders))
        for item in Item.objects.all():
            found[item.tag or item.name] += item.quantity
        found.update({key_of(each): each.max_hit_points - each.hit_points for each in characters})
        found.update({key_of(each): each.damage for each in Target.with_removed.all()})
        return found

    def gold(self, amount):
        return amount * self.rules.coin_worth["gp"]

    def expect(self, response, effect=(), then=None):
        """A move has its effect if it is accepted, and none if not. `then` names the route that undoes it."""
        route = response.resolver_match.url_name
        note(f"{route} {response.status_code} {dict(effect)} {text(response)[:120]}")
        assert response.status_code in (204, 409, 422)
        if response.status_code != 204:
            return False
        self.accepted[route] += 1
        self.paper.update(dict(effect))
        if then:
            self.corrections.append((then, self.latest_card(), dict(effect)))
        return True

    def send(self, route, *args, effect=(), then=None, **typed):
        return self.expect(OpenForm(self.gm, route, *args).send(**typed), effect, then)

    def tap(self, route, *args, effect=(), then=None, **data):
        return self.expect(self.gm.post(route, *args, data=data), effect, then)

    def latest_card(self):
        return self.table.campaign.events.exclude(card=None).latest("number").card

    def some(self, rows, count=1):
        rows = list(rows)
        return self.random.sample(rows, min(count, len(rows)))

    # The moves

    def type_in(self):
        name = self.random.choice(list(WRITTEN))
        where = self.random.choice([("add_item", self.random.choice(self.party).pk), ("add_to_stash",)])
        self.send(*where, "gear", name=name, effect=[WRITTEN[name]], then="undo_change")

    def steal(self):
        name = self.random.choice([*WRITTEN, "5 gold pieces"])
        self.send("roll_with_options", self.random.choice(self.party).pk, "filch", subject=name)
        haul = WRITTEN.get(name, ("coins", self.gold(5)))
        self.tap("release_roll", self.latest_card(), effect=[haul], then="void_roll")

    def import_someone(self):
        name = self.random.choice(list(WRITTEN))
        if len(self.party) < 4:
            favoured = {"favoured": "open_locks"}
            heading = "Name,Class,Level,STR,INT,WIS,DEX,CON,CHA,HP,Gold,Gear"
            row = f"Wolf,Thief,1,10,10,10,10,10,10,{STURDY},7,{name}"
            self.party.append(imported(self.gm, f"{heading}\n{row}\n", **favoured))
            set_modifier(self.gm, self.party[-1], "filch", 90)
            self.paper.update(dict([WRITTEN[name], ("coins", self.gold(7))]))
            self.accepted["import"] += 1

    def shop(self):
        tag = self.random.choice(TAGS)
        is_free = self.random.choice([True, False])
        is_put_back = self.random.choice([True, False])
        pk, ware = self.random.choice(self.party).pk, self.rules.wares()[tag]
        effect = {tag: ware.gear.quantity, "coins": 0 if is_free else -ware.price}
        if self.tap("shop", pk, effect=effect, ware=tag, **{"free": "on"} if is_free else {}) and is_put_back:
            assert self.tap("shop", pk, effect=opposite(effect), **{"return": tag})

    def gain_or_spend(self):
        amount = self.random.choice([-30, 12, 5000])
        where = self.random.choice(
            [("shift_coins", self.random.choice(self.party).pk), ("shift_stash_coins",)]
        )
        typed = {"coin": "gp", "amount": abs(amount), "sign": 1 if amount > 0 else -1}
        self.send(*where, effect={"coins": self.gold(amount)}, then="undo_change", **typed)

    def hand_over(self):
        giver, taker = self.random.sample(self.party, 2)
        self.send("give_coins", giver.pk, to=self.random.choice([0, taker.pk]), coin="gp", amount=9)
        for item in self.some(giver.items.filter(quantity__gt=0)):
            self.send("give_item", giver.pk, item.pk, to=self.random.choice([0, taker.pk]), count=1)
        for item in self.some(Item.objects.filter(character=None)):
            self.send("take_item", item.pk, to=taker.pk, count=item.quantity)
        self.tap("share_coins")

    def light_or_drop(self):
        pk = self.random.choice(self.party).pk
        self.tap("light", pk, "torches", effect={"torches": -1}, then="undo_change")
        for item in self.some(Item.objects.filter(character=pk)):
            self.tap("drop_item", pk, item.pk, effect={item.tag: -item.quantity}, then="undo_change")

    def attack(self):
        """Monsters have 1 hit point, and characters and monsters share their names."""
        name = self.random.choice(NAMES)
        if not Target.objects.filter(name=name).exists():
            self.foes += monsters(self.table, name, hit_points=1, shown="on")
        roller, friend = self.random.sample(self.party, 2)
        standing = [each for each in Target.objects.all() if not each.is_down]
        victim = self.random.choice([fresh(friend), *standing, *standing])
        for _ in range(2):
            typed = {"subject": victim.name, "picked": key_of(victim), "weapon": ""}
            assert self.send("roll_with_options", roller.pk, "attack", **typed)
            self.unapplied.append((self.latest_card(), key_of(victim)))
        self.apply_a_blow()

    def apply_a_blow(self):
        for card, victim in self.some(self.unapplied):
            self.unapplied.remove((card, victim))
            assert self.tap("land_blow", card, effect={victim: 1}, then="void_roll")

    def clear_the_fallen(self):
        self.tap("clear_the_fallen")

    def rename_delete_and_restore(self):
        name = self.random.choice(NAMES)
        pk = self.random.choice(self.party).pk
        self.send("edit_identity", pk, name=name)
        self.gm.post("delete_character", pk)
        assert self.gm.post("restore_character", pk).status_code < 400

    def correct(self):
        """It may be refused, if what it would take back has been spent or handed on."""
        for route, card, effect in self.some(self.corrections, 2):
            if self.tap(route, card, effect=opposite(effect)):
                self.corrections.remove((route, card, effect))

    MOVES = (type_in, steal, import_someone, shop, gain_or_spend, hand_over, light_or_drop, attack)
    MOVES += (apply_a_blow, clear_the_fallen, rename_delete_and_restore, correct, correct)

    def check(self):
        self.nothing_appears_or_vanishes_unexplained()
        self.every_monster_that_stands_is_on_the_screen_and_no_other_appears()
        self.gear_from_every_source_works()
        self.the_sheet_the_screen_and_the_api_agree()

    def nothing_appears_or_vanishes_unexplained(self):
        assert self.counted() == self.paper

    def every_monster_that_stands_is_on_the_screen_and_no_other_appears(self):
        assert list(Target.with_removed.order_by("pk")) == self.foes
        on_screen = set(re.findall(r'id="target-(\d+)"', main_part(self.gm, "table").text))
        standing = {str(each.pk) for each in Target.with_removed.all() if not each.is_down}
        assert standing <= on_screen

    def gear_from_every_source_works(self):
        wares = self.rules.wares()
        for item in Item.objects.all():
            listed = wares[item.tag].gear
            assert (item.kind, self.rules.describe_gear(item.as_gear())) == (
                listed.kind,
                self.rules.describe_gear(listed),
            )

    def the_sheet_the_screen_and_the_api_agree(self):
        pk = self.party[self.table.campaign.events.count() % len(self.party)].pk
        row = re.search(rf'id="character-{pk}".*?Roll for', main_part(self.gm, "table").text, re.S)[0]
        figures = r"(\d+) / (\d+) .*?Armour class (\S+)"
        sheet, screen = (
            re.search(figures, each).groups() for each in (read(self.gm, "sheet", pk), text(row))
        )
        told = self.program.get(f"characters/{pk}")
        assert sheet == screen == (str(told["hit_points"]), str(told["max_hit_points"]), sheet[2])


def opposite(effect):
    return {key: -by for key, by in effect.items()}
