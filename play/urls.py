from django.urls import URLPattern, URLResolver, include, path

from campaigns.views.taps import tap
from play import undoing
from play.chat import actions as talk
from play.chat import free_rolls
from play.chat import views as chat_views
from play.deleting import restore_character
from play.rolls.actions import follow_up
from play.rolls.bars import lift_bar
from play.rolls.prepare import Ruling
from play.rolls.rulings import land_blow, release_roll, reveal_roll, void_roll
from play.rolls.views import rolling as roll_views
from play.rolls.views import rulings
from play.scene import clock, fights, requests, rests, targets
from play.scene.views import clock as clock_views
from play.scene.views import requests as request_views
from play.scene.views import targets as target_views
from play.sessions.actions import mark_attendance
from play.sessions.advancement import keep_xp, reopen, roll_to_advance, spend_to_advance
from play.sessions.forms import SessionForm
from play.sessions.log_forms import GMLogForm, LogForm
from play.sessions.views import advancement, logs, sessions
from play.views import demo, display, sheet, table
from play.views.deleting import delete_character
from rules.tables import Visibility

UNSEEN = Ruling(visibility=Visibility.UNSEEN)

of_a_session = [
    path("", sessions.session, name="session"),
    path("edit/", sessions.edit, {"form_class": SessionForm}, name="edit_session"),
    path("log/", logs.edit, {"form_class": LogForm}, name="edit_log"),
    path("gm-log/", logs.edit, {"form_class": GMLogForm}, name="edit_gm_log"),
    path(
        "present/<int:character_id>/", tap, {"change": mark_attendance, "present": True}, name="mark_present"
    ),
    path(
        "absent/<int:character_id>/", tap, {"change": mark_attendance, "present": False}, name="mark_absent"
    ),
    path("close/", sessions.close, name="close_session"),
    path("shares/", sessions.preview_shares, name="preview_shares"),
    path("award/", sessions.award_late, name="award_late"),
    path("discard/", sessions.discard, name="discard_session"),
]

of_an_advancement = [
    path("roll/", tap, {"change": roll_to_advance}, name="roll_to_advance"),
    path("spend/", tap, {"change": spend_to_advance}, name="spend_to_advance"),
    path("keep/", tap, {"change": keep_xp}, name="keep_xp"),
    path("reopen/", tap, {"change": reopen}, name="reopen_advancement"),
    path("dice/", advancement.type_in, name="type_in_advancement"),
]

of_a_skill = [
    path("", roll_views.roll, name="roll"),
    path("<int:way>/", roll_views.roll, name="roll_one_way"),
    path("options/", roll_views.roll_with_options, name="roll_with_options"),
    path("with/<int:item_id>/", roll_views.roll, name="roll_with_item"),
    path("with/<int:item_id>/options/", roll_views.roll_with_options, name="roll_with_options"),
    path("odds/", roll_views.odds, name="roll_odds"),
]

of_a_target = [
    path("", target_views.edit_target, name="edit_target"),
    path("on/", tap, {"change": targets.put_in_force, "in_force": True}, name="put_in_force"),
    path("off/", tap, {"change": targets.put_in_force, "in_force": False}, name="end_force"),
    path("show/", tap, {"change": targets.show_target, "shown": True}, name="show_target"),
    path(
        "show-all/",
        tap,
        {"change": targets.show_target, "shown": True, "with_its_kind": True},
        name="show_kind",
    ),
    path("hide/", tap, {"change": targets.show_target, "shown": False}, name="hide_target"),
    path(
        "hide-all/",
        tap,
        {"change": targets.show_target, "shown": False, "with_its_kind": True},
        name="hide_kind",
    ),
    path("hit-points/", target_views.shift_hit_points, name="shift_target"),
    path("roll/<slug:action_id>/", target_views.roll, name="roll_for_foe"),
    path("remove/", tap, {"change": targets.remove_target}, name="remove_target"),
]

of_a_card = [
    path("reveal/", tap, {"change": free_rolls.reveal_loose_roll}, name="reveal_loose_roll"),
    path("land/", tap, {"change": free_rolls.land_loose_blow}, name="land_loose_blow"),
    path("apply/", chat_views.apply_total, name="apply_total"),
    path("void/", tap, {"change": free_rolls.void_loose_roll}, name="void_loose_roll"),
    path("undo/", tap, {"change": undoing.undo_wound}, name="undo_wound"),
]

of_requests = [
    path("new/", request_views.ask, name="ask_for_roll"),
    path("new/details/", request_views.details, name="ask_details"),
    path(
        "unseen/<slug:action_id>/",
        tap,
        {"change": requests.ask_for_roll, "ruling": UNSEEN},
        name="roll_for_party",
    ),
    path("<int:request_id>/rest/", tap, {"change": requests.roll_for_the_rest}, name="roll_for_the_rest"),
    path("<int:request_id>/close/", tap, {"change": requests.close_request}, name="close_request"),
    path("<uuid:ask_id>/", tap, {"change": requests.answer_request}, name="answer_request"),
    path("<uuid:ask_id>/dice/", request_views.answer_with_dice, name="answer_with_dice"),
]

of_the_clock = [
    path("start/", tap, {"change": clock.start_clock}, name="start_clock"),
    path("stop/", tap, {"change": clock.stop_clock}, name="stop_clock"),
    path("advance/", clock_views.advance, name="pass_time"),
    path("next/", tap, {"change": clock.advance_clock}, name="advance_clock"),
    path("advance/<int:turns>/", tap, {"change": clock.advance_clock}, name="advance_clock"),
    path("rest/", tap, {"change": clock.advance_clock, "turns": 1, "resting": True}, name="rest_a_turn"),
    path("back/", tap, {"change": clock.rewind_clock}, name="rewind_clock"),
    path("wandering/", clock_views.wandering, name="set_wandering"),
    path("wandering/check/", tap, {"change": clock.check_now}, name="check_wandering"),
    path("timers/new/", clock_views.add_timer, name="add_timer"),
    path("timers/<int:timer_id>/out/", tap, {"change": clock.set_burning, "burning": False}, name="put_out"),
    path("timers/<int:timer_id>/on/", tap, {"change": clock.set_burning, "burning": True}, name="relight"),
    path("timers/<int:timer_id>/drop/", tap, {"change": clock.drop_timer}, name="drop_timer"),
]

of_a_character: list[URLPattern | URLResolver] = [
    path("", sheet.sheet, name="sheet"),
    path("saved-rolls/<int:saved_id>/roll/", tap, {"change": talk.roll_saved}, name="roll_saved"),
    path("rest/<slug:kind>/", tap, {"change": rests.rest}, name="rest"),
    path("aim/", tap, {"change": targets.take_aim}, name="take_aim"),
    path("aim/<uuid:foe>/", tap, {"change": targets.take_aim}, name="take_aim"),
    path("light/<slug:fuel>/", tap, {"change": clock.light}, name="light"),
    path("loyalty/", tap, {"change": free_rolls.check_loyalty}, name="check_loyalty"),
]

in_campaign: list[URLPattern | URLResolver] = [
    path("", table.landing, name="campaign"),
    path("table/", table.table, name="table"),
    path("characters/departed/", table.departed, name="departed"),
    path("characters/<int:character_id>/delete/", delete_character, name="delete_character"),
    path(
        "characters/<int:character_id>/restore/", tap, {"change": restore_character}, name="restore_character"
    ),
    path("characters/<int:character_id>/", include(of_a_character)),
    path("say/", chat_views.say, name="say"),
    path("people/<int:member_id>/whisper/", chat_views.whisper, name="whisper"),
    path("cards/<uuid:card>/", include(of_a_card)),
    path("changes/<uuid:card>/undo/", tap, {"change": undoing.undo}, name="undo_change"),
    path("rest/<slug:kind>/", tap, {"change": rests.rest_party}, name="rest_party"),
    path("requests/", include(of_requests)),
    path("clock/", include(of_the_clock)),
    path("fight/round/<int:number>/", tap, {"change": fights.begin_round}, name="begin_round"),
    path("fight/turn/", tap, {"change": fights.pass_turn}, name="pass_turn"),
    path("fight/end/", tap, {"change": fights.end_fight}, name="end_fight"),
    path("rolls/<uuid:roll_id>/void/", tap, {"change": void_roll}, name="void_roll"),
    path("rolls/<uuid:roll_id>/amend/", rulings.amend, name="amend_roll"),
    path("rolls/<uuid:roll_id>/foe/", rulings.name_foe, name="name_foe"),
    path("rolls/<uuid:roll_id>/release/", tap, {"change": release_roll}, name="release_roll"),
    path("rolls/<uuid:roll_id>/reveal/", tap, {"change": reveal_roll}, name="reveal_roll"),
    path("rolls/<uuid:roll_id>/goods/", rulings.list_goods, name="list_goods"),
    path("rolls/<uuid:roll_id>/choice/", rulings.choose_goods, name="choose_goods"),
    path("rolls/<uuid:roll_id>/land/", tap, {"change": land_blow}, name="land_blow"),
    path("rolls/<uuid:roll_id>/follow-up/", tap, {"change": follow_up}, name="follow_up"),
    path(
        "rolls/<uuid:roll_id>/follow-up/options/", roll_views.follow_up_with_options, name="follow_up_options"
    ),
    path("bars/<int:bar_id>/lift/", tap, {"change": lift_bar}, name="lift_bar"),
    path("targets/new/", target_views.edit_target, name="edit_target"),
    path("targets/new/monster/", target_views.edit_target, {"monster": True}, name="add_monster"),
    path("targets/clear/", tap, {"change": targets.clear_the_fallen}, name="clear_the_fallen"),
    path("targets/<int:target_id>/", include(of_a_target)),
    path("sessions/", sessions.session_list, name="sessions"),
    path("sessions/start/", sessions.start, {"played_away": False}, name="start_session"),
    path("sessions/record/", sessions.start, {"played_away": True}, name="record_session"),
    path("sessions/<int:number>/", include(of_a_session)),
    path("advancement/<int:advancement_id>/", include(of_an_advancement)),
]

urlpatterns = [
    path("c/<int:campaign_id>/characters/<int:character_id>/roll/<slug:action_id>/", include(of_a_skill)),
    path("display/<slug:token>/", display.display, name="display"),
    path("demo/", demo.load_demo, name="load_demo"),
    path("c/<int:campaign_id>/", include(in_campaign)),
]
