"""The people in most tests: a GM, two players, a spectator and an outsider."""

from functools import cached_property

from django.test import Client
from django.urls import reverse

from accounts.models import User
from campaigns import seating
from campaigns.events import happening_of
from campaigns.models import Campaign, Role
from campaigns.writes import Actor
from characters import creation, gear
from characters.models import Character

AVERAGE = {"str": 10, "int": 10, "wis": 10, "dex": 10, "con": 10, "cha": 10}
PASSWORD = "a ten-foot pole"


def account(name, **fields):
    user = User(name=name, username=name.lower(), **{"allowed_to_start": True} | fields)
    user.set_password(PASSWORD)
    user.save()
    return user


class Person:
    """Someone with a browser. Requests name a route, and the campaign's id is filled in."""

    def __init__(self, campaign, user, member=None):
        self.campaign, self.user, self.member = campaign, user, member

    @property
    def actor(self):
        return Actor(self.member)

    @cached_property
    def client(self):
        client = Client()
        client.force_login(self.user, "accounts.sessions.Backend")
        return client

    def url(self, route, *args):
        return reverse(route, args=[self.campaign.pk, *args])

    def get(self, route, *args):
        return self.client.get(self.url(route, *args))

    def post(self, route, *args, data=None, key=None):
        """As htmx sends it."""
        headers = {"HX-Request": "true"} | ({"Idempotency-Key": key} if key else {})
        return self.client.post(self.url(route, *args), data or {}, headers=headers)

    def create(self, name, character_class="thief", *, level=1, hit_points=8, wares=(), **traits):
        """Of the usual traits it takes those that the ruleset has. Any named here are passed as they are."""
        usual = AVERAGE | {"class": character_class, "favoured": "open_locks"}
        declared = self.campaign.rules.traits.declared()
        traits = {key: value for key, value in usual.items() if key in declared} | traits
        event = creation.create_character(
            self.actor, name=name, level=level, traits=traits, hit_points=hit_points, money=100
        )
        character = Character.objects.get(pk=happening_of(event).character_id)
        if wares:
            gear.get_wares(self.actor, character_id=character.pk, keys=wares, pay=False)
        return character


class Table:
    def __init__(self, ruleset="bx", **house_rules):
        gm = seating.found_campaign(user=account("Greta"), name="The Keep", ruleset=ruleset)
        self.campaign = gm.campaign
        if house_rules:
            Campaign.objects.filter(pk=self.campaign.pk).update(house_rules=house_rules)
            self.campaign = gm.campaign = Campaign.objects.get(pk=self.campaign.pk)
        self.gm = Person(self.campaign, gm.user, gm)
        self.player = self.seat("Paul")
        self.other_player = self.seat("Olga")
        self.spectator = self.seat("Sam", Role.SPECTATOR)
        self.outsider = Person(self.campaign, account("Otto"))

    def seat(self, name, role=Role.PLAYER):
        invite, _ = self.campaign.invites.get_or_create(role=role)
        member = seating.join(invite=invite, name=name, user=None)
        return Person(self.campaign, member.user, member)

    @cached_property
    def thief(self):
        """The player's: level 1, all scores 10, favours Open Locks, and has tools."""
        return self.player.create("Wren", wares=["thieves_tools"])

    @cached_property
    def fighter(self):
        """The other player's: level 1, all scores 10."""
        return self.other_player.create("Brand", "fighter")
