"""Every route inside a campaign, by every role. A new route fails here until it is listed."""

from uuid import uuid4

import pytest
from django.test import Client
from django.urls import reverse

from campaigns import seating
from campaigns.models import Event
from tests.campaigns.routes import NUMBERS, ROUTES, address, as_received, rows, table, taken_back  # noqa: F401

# ruff: noqa: F811


def names(words):
    return set(words.split())


FOR_ANY_SEAT = names("""
    campaign_settings new_token download_log download_rolls download_xp rules house_rules download_rules
    odds_of_a_roll odds_of_dice odds_of_thieves odds_forecast timeline progress luck search recap
    session_calendar say_coming say_maybe say_not_coming campaign table departed sheet sessions session
    stash ledger manifest older_events people
""")
FOR_ANY_PLAYER = names("""
    import_characters preview_import say shift_stash_coins take_coins share_coins add_to_stash take_item
    edit_in_stash discard_from_stash new_character roll_scores
""")
FOR_THE_OWNER = names("""
    revoke_token download_character delete_character restore_character roll roll_one_way roll_with_options
    roll_with_item roll_odds roll_saved take_aim light apply_total answer_request answer_with_dice put_out
    relight drop_timer choose_goods follow_up follow_up_options lift_bar roll_to_advance spend_to_advance
    keep_xp type_in_advancement undo_change edit_identity edit_traits edit_notes edit_hit_points
    shift_hit_points edit_coins shift_coins give_coins give_item rest edit_saved_roll forget_saved_roll
    cast_spell shop add_item edit_item equip unequip drop_item use_item end_state edit_counter spell_list
    learn_spell forget_spell prepare_spell unprepare_spell train take_level edit_member remove_member
""")
FOR_THE_GM = names("""
    discord discord_status edit_discord disconnect_discord test_discord post_recap export_campaign
    download_campaign edit_panel add_class remove_class edit_check remove_check revert_rules upload_rules
    edit_recap reveal_rolls plan_session call_off_session check_loyalty whisper reveal_loose_roll
    land_loose_blow void_loose_roll undo_wound ask_for_roll ask_details roll_for_party roll_for_the_rest
    close_request start_clock stop_clock pass_time advance_clock rest_a_turn rewind_clock set_wandering
    check_wandering add_timer begin_round pass_turn end_fight void_roll amend_roll release_roll
    reveal_roll name_foe list_goods land_blow edit_target add_monster clear_the_fallen put_in_force end_force
    show_target show_kind hide_target hide_kind shift_target roll_for_foe remove_target
    start_session record_session
    edit_session edit_log edit_gm_log mark_present mark_absent close_session preview_shares award_late
    discard_session reopen_advancement rest_party edit_gm_notes adjust_xp give_skill_points grant_level
    drain_level undo_entry rename_campaign delete_campaign issue_seat_links renew_invite revoke_invite
    renew_display revoke_display seat_links issue_unclaimed_links cancel_seat_links give_back
""")
# It gives anyone their own seat, and the GM of a demo an empty one. It has tests of its own.
FOR_A_DEMO = {"sit"}
OPEN_TO = {
    "gm": FOR_ANY_SEAT | FOR_ANY_PLAYER | FOR_THE_OWNER | FOR_THE_GM,
    "player": FOR_ANY_SEAT | FOR_ANY_PLAYER | FOR_THE_OWNER,
    "other_player": FOR_ANY_SEAT | FOR_ANY_PLAYER,
    "spectator": FOR_ANY_SEAT,
}
# These look their row up only when a filled form is saved.
BLANK_FORMS = {
    "adjust_xp",
    "give_skill_points",
    "grant_level",
    "drain_level",
    "award_late",
}
# Removing what is not there does nothing, and is no error.
NO_ROW_NEEDED = BLANK_FORMS | {"remove_target"}
NUMBERED_WITHIN_A_CAMPAIGN = {"campaign_id", "number", "role", "kind", "turns", "to", "action_id"}
NUMBERED_WITHIN_A_CAMPAIGN |= {"panel_id", "version", "stamp"}
NOWHERE = 10**9


def let_through(client, rows, routes, refusals):
    """The requests that were not refused. A GET of a route that only takes a POST tells nothing."""
    assert routes
    events, found = Event.objects.count(), []
    for name, arguments in routes:
        url = address(name, arguments, rows)
        get, post = client.get(url).status_code, client.post(url).status_code
        if get not in (*refusals, 405) or post not in refusals:
            found.append((url, get, post))
    assert found or Event.objects.count() == events
    return found


def routes_except(left_out):
    return [route for route in ROUTES if route[0] not in left_out | FOR_A_DEMO]


def replies(client, url):
    return [as_received(send(url)) for send in (client.get, client.post)]


def test_every_route_is_listed_once():
    listed = [*FOR_ANY_SEAT, *FOR_ANY_PLAYER, *FOR_THE_OWNER, *FOR_THE_GM, *FOR_A_DEMO]

    assert sorted(listed) == sorted({name for name, _ in ROUTES})


@pytest.mark.parametrize("role", OPEN_TO)
def test_each_role_opens_its_own_pages_and_an_empty_post_is_answered(table, rows, role):
    client = getattr(table, role).client

    for name, arguments in ROUTES:
        if name in OPEN_TO[role]:
            url = address(name, arguments, rows)
            assert client.get(url, follow=True).status_code in (200, 405), url
            with taken_back():
                assert client.post(url).status_code in (200, 302, 405, 409, 422), url


@pytest.mark.parametrize("role", ["player", "other_player", "spectator"])
def test_each_role_is_refused_all_the_rest(table, rows, role):
    assert let_through(getattr(table, role).client, rows, routes_except(OPEN_TO[role]), [403]) == []


@pytest.mark.parametrize("role", ["anonymous", "outsider", "removed"])
def test_without_a_seat_a_campaign_is_like_one_that_never_was(table, rows, role):
    seating.found_campaign(user=table.outsider.user, name="Elsewhere", ruleset="bx")
    seating.remove_member(table.gm.actor, member_id=table.player.member.pk)
    client = {"anonymous": Client(), "outsider": table.outsider.client, "removed": table.player.client}[role]
    events = Event.objects.count()

    for name, arguments in ROUTES:
        url = address(name, arguments, rows)
        get, post = received = replies(client, url)
        assert (get[0] in (404, 405), post[0]) == (True, 404), url
        assert received == replies(client, address(name, arguments, rows | {"campaign_id": NOWHERE})), url
    assert Event.objects.count() == events


def test_a_gm_cannot_reach_another_campaigns_rows_through_their_own(table, rows):
    own = seating.found_campaign(user=table.outsider.user, name="Elsewhere", ruleset="bx").campaign
    routes = [route for route in routes_except(NO_ROW_NEEDED) if set(route[1]) - NUMBERED_WITHIN_A_CAMPAIGN]

    assert let_through(table.outsider.client, rows | {"campaign_id": own.pk}, routes, [404, 409]) == []
    table.outsider.client.post(reverse("remove_target", args=[own.pk, rows["target_id"]]))
    assert table.campaign.targets.exists()


def test_another_campaigns_row_is_like_one_that_never_was(table, rows):
    own = seating.found_campaign(user=table.outsider.user, name="Elsewhere", ruleset="bx").campaign
    client, rows = table.outsider.client, rows | {"campaign_id": own.pk}

    for name, arguments in routes_except({"remove_target"}):
        if (
            ids := set(arguments)
            - NUMBERED_WITHIN_A_CAMPAIGN
            - {"key", "index", "level", "way", "fuel", "name"}
        ):
            unused = {each: NOWHERE if each in NUMBERS else uuid4() for each in ids}
            theirs = address(name, arguments, rows)
            made_up = address(name, arguments, rows | {name: rows.get(name, {}) | unused})
            assert replies(client, theirs) == replies(client, made_up), theirs


def test_a_number_too_large_for_the_database_finds_nothing(table, rows):
    for name, arguments in ROUTES:
        for argument in NUMBERS.intersection(arguments):
            huge = rows | {name: rows.get(name, {}) | {argument: 2**63}}
            assert let_through(table.gm.client, huge, [(name, arguments)], [404]) == []


def test_the_largest_number_that_a_row_could_have_crashes_nothing(table, rows):
    client = table.gm.client

    for name, arguments in ROUTES:
        for argument in NUMBERS.intersection(arguments):
            url = address(name, arguments, rows | {name: rows.get(name, {}) | {argument: 2**63 - 1}})
            with taken_back():
                assert client.post(url).status_code < 500, url


def test_no_cache_may_keep_a_page(table):
    assert table.gm.get("people")["Cache-Control"] == "no-store"
