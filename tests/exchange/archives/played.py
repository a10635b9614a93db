"""A demo, played on until every table has rows and every sort of id lies inside some JSON."""

from contextlib import suppress
from datetime import time, timedelta

from django.utils import timezone

from campaigns import seating
from campaigns.edits import Edits
from campaigns.models import Role
from campaigns.writes import Actor
from characters import creation, ledger, saved_rolls, sheet_edits, spells, stash, wounds
from chronicle import planning, recaps
from chronicle.models import Answer
from play.chat import actions as talk
from play.chat import free_rolls
from play.demo import demo_for
from play.rolls import actions as rolls
from play.rolls import rulings
from play.rolls.prepare import Circumstances
from play.scene import clock, fights, requests, targets
from rules.errors import Refused
from rules.facts import Source
from rules.sheets import Gear
from workshop import adopting


def played(user, ruleset):
    campaign = demo_for(user, ruleset)
    campaign.is_demo = False
    campaign.save(update_fields=["is_demo"])
    gm = Actor(campaign.members.get(user=user))
    hero, friend = campaign.characters.filter(status="active")[:2]
    house = adopting.house_rules_of(type(campaign).objects.get(pk=campaign.pk)).values
    adopting.edit_cells(gm, edits=Edits.over({"real_dice": house["real_dice",]}, real_dice=True))
    for step in (_people, _possessions, _every_roll, _scene):
        step(gm, hero, friend)
    return type(campaign).objects.get(pk=campaign.pk)


def _people(gm, hero, friend):
    player = Actor(hero.player)
    gone = seating.add_empty_seat(campaign_id=hero.campaign_id, name="Zoë 🎲", role=Role.SPECTATOR)
    seating.remove_member(gm, member_id=gone.pk)
    talk.say(player, line="I keep the ring", whisper=True)
    talk.whisper_to(gm, member_id=hero.player_id, text="It is cursed")
    recaps.edit_recap(gm, number=1, edits=Edits.over({}, text="It was a **rout**."))
    day = timezone.localdate() + timedelta(days=7)
    planning.plan_session(gm, edits=Edits.over({}, day=day, time=time(19), zone="UTC", hours=4, place="Inn"))
    planning.reply(player, stamp=planning.upcoming(hero.campaign).stamp, answer=Answer.MAYBE)
    ledger.adjust_xp(gm, character_id=hero.pk, amount=3, reason="A slip")
    ledger.undo_entry(gm, character_id=hero.pk, entry_id=hero.ledger.latest("pk").pk)
    # A retainer whose employer comes later in the table.
    hero.campaign.characters.filter(pk=hero.pk).update(is_retainer=True, employer=friend)
    with suppress(Refused):
        creation.roll_scores(player)


def _possessions(gm, hero, friend):
    kind, coin = next(iter(hero.campaign.rules.gear_kinds)), hero.campaign.rules.main_coin
    stash.add_to_stash(gm, gear=Gear("Silver idol", kind))
    sheet_edits.shift_coins(gm, character_id=hero.pk, coin=coin, by=5)
    stash.give_coins(gm, character_id=hero.pk, to=friend.pk, coin=coin, amount=2)
    saved_rolls.save_roll(gm, character_id=hero.pk, saved_id=None, name="Sling", expression="2d4kh1+1")
    talk.roll_saved(gm, character_id=hero.pk, saved_id=hero.saved_rolls.get().pk)
    for caster in hero.campaign.characters.filter(status="active", spells__prepared__gt=0):
        spells.cast_spell(gm, character_id=caster.pk, spell_id=caster.spells.first().pk)
    wounds.shift_hit_points(gm, character_id=hero.pk, by=-1)


def _every_roll(gm, hero, friend):
    """Twice each, with and against the odds, as far as the rules let this hero."""
    rules = hero.campaign.rules
    foe = hero.campaign.targets.exclude(hit_points=None).first()
    for action in rules.skills:
        subject = friend.name if action.tends else foe.name if foe and action.strikes else "The door"
        for modifier, way in ((-90, action.ways[-1:]), (90, action.ways[:1])):
            facts = dict(way[0].facts) if way else {}
            for key in action.facts.keys_from(Source.PLAYER):
                if carried := action.facts.carried(key):
                    item = hero.items.filter(kind__in=carried.kinds).exclude(pk__in=_ids(facts)).first()
                    facts[key] = item and item.pk
            with suppress(Refused):
                said = Circumstances(subject, facts, modifier)
                card = rolls.make_roll(gm, character_id=hero.pk, action_id=action.id, circumstances=said).card
                roll = hero.rolls.get(pk=card)
                if not roll.released and (modifier > 0 or action.words.barred):
                    rulings.release_roll(gm, roll_id=card)
                if roll.result.blow:
                    rulings.land_blow(gm, roll_id=card)
                if roll.result.follow_up:
                    rolls.follow_up(gm, roll_id=card)
    barring = next((action for action in rules.skills if action.words.barred), None)
    if barring:
        bar = hero.rolls.earliest("number")
        hero.campaign.bars.create(character=hero, roll=bar, action=barring.id, subject="Vault", until_level=9)


def _ids(facts):
    return [value for value in facts.values() if type(value) is int]


def _scene(gm, hero, friend):
    campaign = hero.campaign
    for name in ("Rat", "Ogre"):
        new = Edits.over({}, name=name, hit_points=20, shown=True)
        targets.add_targets(gm, edits=new)
        targets.shift_target(gm, target_id=campaign.targets.get(name=name).pk, by=-3)
    targets.remove_target(gm, target_id=campaign.targets.get(name="Rat").pk)
    ogre = campaign.targets.get(name="Ogre")
    targets.take_aim(gm, character_id=hero.pk, foe=ogre.public_id)
    card = talk.say(gm, line="1d4").card
    free_rolls.apply_total(gm, card=card, character_ids=[friend.pk], target_ids=[ogre.pk], effect="damage")
    for action in campaign.rules.foe_actions:
        with suppress(Refused):
            free_rolls.roll_for_foe(gm, target_id=ogre.pk, action_id=action.id, victim_id=friend.pk)
    if campaign.rules.tables.dungeon:
        clock.start_clock(gm)
        clock.add_timer(gm, name="Light", turns=9)
        clock.advance_clock(gm, turns=4)
    with suppress(Refused):
        fights.begin_round(gm, number=1)
    for action in campaign.rules.skills:
        with suppress(Refused):
            requests.ask_for_roll(gm, action_id=action.id, character_ids=[hero.pk, friend.pk])
            requests.answer_request(gm, ask_id=hero.asks.get(roll=None).pk)
            break
