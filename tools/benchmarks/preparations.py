"""What must have happened before a route has anything to do."""

from collections.abc import Callable, Mapping
from typing import Any

from django.utils.timezone import now

from accounts.models import Installation
from campaigns import deleting, seating
from campaigns.edits import Edits
from characters import gear, ledger, wounds
from exchange.discord.connecting import connect
from exchange.discord.webhook import Webhook
from exchange.imports import drafts
from exchange.imports.readers import files
from jobs.models import Job
from play.chat import free_rolls
from play.deleting import delete_character
from play.models import Target
from play.rolls import goods
from play.scene import clock, fights, targets
from play.sessions import actions as sessions
from play.sessions import advancement
from tools.benchmarks.stage import Stage
from workshop import adopting

Preparation = Callable[[Stage], object]
"""If it gives a mapping, that holds some of the route's arguments."""

PREPARATIONS: dict[str, Preparation] = {}
SHEETS = b"Name,Class,Level,STR,INT,WIS,DEX,CON,CHA,HP\nOdo,Fighter,2,15,9,9,12,13,10,14\n"
FORAGE = {
    **{"name": "Forage", "dice": 1, "sides": 6, "targets": {"1": 5}},
    "grades": {
        "1": {"high": -1, "headline": "Nothing", "tone": "bad"},
        "2": {"low": 0, "headline": "A meal", "tone": "good"},
    },
}


def before(routes: str, *steps: Preparation, **arguments: Preparation | str | int) -> None:
    def prepare(stage: Stage) -> Mapping[str, Any]:
        for step in steps:
            step(stage)
        return {name: value(stage) if callable(value) else value for name, value in arguments.items()}

    PREPARATIONS.update(dict.fromkeys(routes.split(), prepare))


def house_rule(**rules: object) -> Preparation:
    return lambda stage: stage.house_rule(**rules)


def _theft(stage: Stage) -> object:
    stage.house_rule(graded_throws=True)
    theft = stage.roll("pickpocket", lambda roll: roll.takes_goods)
    goods.list_goods(stage.gm, roll_id=theft, goods=[{"name": "A ring", "weight": 1}])
    return theft


def _shot(stage: Stage) -> object:
    stage.house_rule(graded_throws=True)
    gear.get_wares(stage.player, character_id=stage.thief.pk, keys=["short_bow", "arrows"], pay=False)
    return stage.roll("snipe", lambda roll: roll.released and roll.result.follow_up)


def _fell_short(stage: Stage) -> int:
    ledger.adjust_xp(stage.gm, character_id=stage.thief.pk, amount=80, reason="Treasure")
    owed = stage.close()
    advancement.roll_to_advance(stage.player, advancement_id=owed, faces=[1, 2])
    return owed


def _passed(stage: Stage) -> int:
    owed = stage.close()
    advancement.keep_xp(stage.player, advancement_id=owed)
    return owed


def _foe(stage: Stage) -> Target:
    return stage.campaign.targets.earliest("pk")


def _aim(stage: Stage) -> None:
    targets.take_aim(stage.player, character_id=stage.thief.pk, foe=_foe(stage).public_id)


def _left_behind(stage: Stage) -> None:
    former = stage.campaign.members.create(name=stage.player.member.name, role="player", removed_at=now())
    stage.campaign.characters.filter(pk=stage.friend.pk).update(player=former)


def _foes_blow(stage: Stage) -> object:
    foe, victim = _foe(stage).pk, stage.thief.pk
    return free_rolls.roll_for_foe(
        stage.gm, target_id=foe, action_id="monster_attack", victim_id=victim, modifier=20
    ).card


def _wound(by: int) -> Preparation:
    return lambda it: targets.shift_target(it.gm, target_id=_foe(it).pk, by=by).card


def _bar(stage: Stage) -> int:
    roll = stage.roll("open_locks")
    return stage.campaign.bars.create(character=stage.thief, roll_id=roll, action="read_languages").pk


def _seat_link(stage: Stage) -> str:
    seating.issue_seat_links(stage.gm, member_ids=[stage.player.member.pk])
    return stage.player.member.link.token


def _discord(stage: Stage) -> None:
    """Nothing is sent: no worker runs, and none could see a row that is never committed."""
    connect(stage.gm, webhook=Webhook("0" * 18, "none"), topics=["rolls"])


def _next_session(stage: Stage) -> int:
    stage.close()
    sessions.start_session(stage.gm, played_on=stage.campaign.created_at.date())
    return stage.number + 1


def _made_a_mage(stage: Stage) -> None:
    stage.thief.level, stage.thief.traits["class"] = 4, "elf"
    stage.thief.save()


def _due_a_level(stage: Stage) -> int:
    stage.house_rule(advancement="classic")
    ledger.adjust_xp(stage.gm, character_id=stage.thief.pk, amount=9000, reason="Treasure")
    return stage.thief.level + 1


before("sign_up", lambda _: Installation.objects.update_or_create(pk=1, defaults={"open_sign_up": True}))
before("prepare_spell", _made_a_mage)
before("preview_import", lambda it: drafts.keep(it.seat, files.read(SHEETS)))
before("start_session", Stage.close)
before("award_late", lambda it: sessions.close_session(it.gm, number=it.number, awards={}))
before("discard_session", number=_next_session)
before("spend_to_advance", house_rule(real_dice=True), advancement_id=_fell_short)
before("reopen_advancement", advancement_id=_passed)
before("type_in_advancement answer_with_dice", house_rule(real_dice=True))
before("take_level", level=_due_a_level)
before("drain_level", lambda it: it.campaign.characters.filter(pk=it.thief.pk).update(level=3))
before("roll_one_way", action_id="save")
before("roll_with_item roll_with_options", _aim, action_id="attack")
before("roll_for_party", action_id="hear_noise")
before("roll_for_foe", action_id="monster_attack")
before("list_goods choose_goods", roll_id=_theft)
before("follow_up follow_up_options", roll_id=_shot)
before(
    "land_blow", roll_id=lambda it: it.roll("attack", lambda roll: roll.result.blow, subject=_foe(it).name)
)
before("name_foe", roll_id=lambda it: it.roll("attack", subject="A rat"))
before("land_loose_blow", card=_foes_blow)
before("lift_bar", bar_id=_bar)
before("undo_wound", card=_wound(-3))
before("clear_the_fallen", _wound(-99))
before(
    "undo_change", card=lambda it: wounds.shift_hit_points(it.player, character_id=it.thief.pk, by=-1).card
)
before("undo_entry", lambda it: ledger.adjust_xp(it.gm, character_id=it.thief.pk, amount=1, reason="A slip"))
before("rest rest_party", kind="night")
before(
    "end_state",
    house_rule(graded_throws=True),
    lambda it: it.campaign.characters.filter(pk=it.thief.pk).update(marks={"revealed": 1}),
    key="revealed",
)
before("restore_character", lambda it: delete_character(it.player, character_id=it.thief.pk))
before(
    "check_loyalty",
    lambda it: it.campaign.characters.filter(pk=it.thief.pk).update(is_retainer=True, loyalty=7),
)
before("take_item edit_in_stash discard_from_stash", item_id=Stage.stashed)
before("stash shift_stash_coins take_coins share_coins", Stage.stashed)
before("stop_clock pass_time advance_clock rest_a_turn set_wandering check_wandering add_timer", Stage.timer)
before("rewind_clock", Stage.timer, lambda it: clock.advance_clock(it.gm, turns=1))
before("light", lambda it: it.thief.items.create(name="Torches", kind="gear", tag="torches"), fuel="torches")
before("begin_round", number=1)
before("pass_turn end_fight", lambda it: fights.begin_round(it.gm, number=1))
before("call_off_session session_calendar", Stage.plan)
before("remove_class", house_rule(classes={"scout": {"like": "thief"}}), name="scout")
before("edit_check remove_check", house_rule(checks={"house_1": FORAGE}), check_id="house_1")
before("revert_rules", lambda it: adopting.edit_cells(it.gm, edits=Edits.over({}, real_dice=True)))
before("discord discord_status edit_discord disconnect_discord test_discord post_recap", _discord)
before("display", token=Stage.display)
before("join", token=lambda it: it.campaign.invites.get(role="player").token)
before("take_seat", token=_seat_link)
before("seat_links cancel_seat_links", _seat_link)
before("give_back", _left_behind)
before("allow_to_start", account_id=lambda it: it.player.member.user_id)
before("sit", member_id=lambda it: it.seat.pk)
before("restore_campaign", deleted_id=lambda it: deleting.delete_campaign(it.gm).campaign_id)
before("job", job_id=lambda it: Job.objects.create(kind="none", owner=it.seat.user, title="A job").pk)
