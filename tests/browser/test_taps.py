"""Each intention counts once, however the taps and the replies fall."""

import pytest
from playwright.sync_api import expect

from characters import gear
from database.outages import NO_DATABASE
from play.models import Roll
from play.rolls.actions import make_roll
from play.scene import clock, fights
from tests.browser.steps import (
    LAPTOP,
    button,
    cards,
    gm_wounds,
    hit_points,
    skill,
    stop_the_clock,
    until_live,
)

pytestmark = pytest.mark.browser

ROLL = "**/roll/open_locks/"
PRESSED_BY_TOUCHES_AT = """(places) => places.map((clientX) => {
  const button = document.body.appendChild(document.createElement("button"));
  button.dispatchEvent(new PointerEvent("pointerdown", { pointerType: "touch", bubbles: true }));
  const tap = { clientX, detail: 1, bubbles: true, cancelable: true };
  return button.dispatchEvent(new MouseEvent("click", tap));
})"""


def tap(page, control):
    with page.expect_response(lambda response: response.request.method == "POST"):
        control.click()


def lose_the_next_reply(page):
    def deliver_then_drop(route):
        route.fetch()
        route.abort()

    page.route(ROLL, deliver_then_drop, times=1)


def test_two_quick_taps_of_damage_both_count(sheet):
    page = sheet(prepare=stop_the_clock)
    button(page, "Take 1 damage").dblclick()
    expect(hit_points(page)).to_have_text("6 / 8")


@pytest.mark.parametrize(
    ("counter", "result"),
    [("Advance 1 turn", "Turn 6"), ("Rest a turn", "Turn 6"), ("Next round", "Round 7")],
)
def test_every_tap_on_the_screen_counts(table, visit, counter, result):
    clock.start_clock(table.gm.actor)
    fights.begin_round(table.gm.actor, number=1)
    page = visit(table.gm, "table", screen=LAPTOP, prepare=stop_the_clock)
    button(page, counter).click(click_count=6)
    expect(page.locator("#scene")).to_contain_text(result)


def test_every_press_of_a_counters_key_counts(table, visit):
    clock.start_clock(table.gm.actor)
    page = visit(table.gm, "table", screen=LAPTOP, prepare=stop_the_clock)
    page.keyboard.type("tttttt")
    expect(page.locator("#clock")).to_contain_text("Turn 6")


def test_every_tap_on_a_ware_buys_one_though_put_back_appears_beside_it(table, visit):
    page = visit(table.player, "shop", table.thief.pk, prepare=stop_the_clock)
    button(page, "Oil").tap()
    expect(page.locator("#ware-oil")).to_contain_text("Has 1")
    for count in range(2, 7):
        page.locator("#ware-oil .price").hover()
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
    expect(page.locator("#ware-oil")).to_contain_text("Has 6")


def test_taps_that_wait_for_an_answer_outlive_a_redrawing_of_the_page(table, sheet):
    gear.get_wares(table.player.actor, character_id=table.thief.pk, keys=["oil"] * 7, pay=False)
    oil, held = table.thief.items.get(tag="oil"), []
    table.thief.items.filter(pk=oil.pk).update(name="Rations", tag="")
    page = sheet(prepare=stop_the_clock)
    page.route("**/use/", lambda route: held.append(route), times=1)
    button(page, "Use one: Rations").click(click_count=3)
    gm_wounds(table, 1)
    expect(hit_points(page)).to_have_text("7 / 8")
    button(page, "Use one: Rations").click(click_count=3)

    held[0].continue_()

    expect(cards(page, "Rations")).to_have_count(6)
    assert table.thief.items.get(pk=oil.pk).quantity == 1


def test_a_counters_lost_reply_is_told_and_its_retry_counts_once(table, sheet):
    page, held = sheet(prepare=stop_the_clock), []
    page.route(
        "**" + table.player.url("shift_hit_points", table.thief.pk), lambda route: held.append(route), times=1
    )
    button(page, "Take 1 damage").dblclick()
    held[0].fetch()
    held[0].abort()
    expect(hit_points(page)).to_have_text("6 / 8")
    expect(page.get_by_role("alert")).to_contain_text("No connection")

    tap(page, button(page, "Take 1 damage"))

    table.thief.refresh_from_db()
    assert table.thief.hit_points == 6


def test_steady_tapping_on_a_skill_is_not_one_long_double_tap(sheet):
    page = sheet()
    for moment in ("00.0", "00.5", "01.0"):
        page.clock.set_fixed_time(f"2025-03-01T20:00:{moment}")
        tap(page, skill(page, "Open Locks"))
        expect(skill(page, "Open Locks")).not_to_contain_class("htmx-request")
    assert Roll.objects.count() == 2


def test_a_double_tap_on_a_skill_makes_one_roll_and_a_later_tap_another(sheet):
    page = sheet(prepare=stop_the_clock)
    for _ in range(2):
        tap(page, skill(page, "Open Locks"))
    assert Roll.objects.count() == 1

    page.clock.set_fixed_time("2025-03-01T20:00:02")
    tap(page, skill(page, "Open Locks"))
    assert Roll.objects.count() == 2


def test_the_second_of_a_double_tap_does_not_press_what_has_taken_the_first_ones_place(table, visit):
    make_roll(table.player.actor, character_id=table.thief.pk, action_id="find_traps")
    page = visit(table.gm, "table", screen=LAPTOP)
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    button(page, "Tell the outcome").click()
    expect(button(page, "Tell the outcome")).to_be_hidden()

    button(page, "Reveal all").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    with page.expect_response("**/sessions/start/"):
        page.get_by_text("Start a session").click()

    assert [url.split("/")[-2] for url in posts] == ["release"]


def test_a_phone_that_does_not_count_taps_has_its_second_one_known_by_time_and_place(sheet):
    page = sheet()
    assert page.evaluate(PRESSED_BY_TOUCHES_AT, [100, 105, 300]) == [True, False, True]


def test_a_tap_while_offline_says_so_and_its_retry_makes_one_roll(sheet):
    page = sheet()
    page.context.set_offline(True)
    skill(page, "Open Locks").click()
    expect(page.get_by_role("alert")).to_contain_text("No connection")
    assert not Roll.objects.exists()

    page.context.set_offline(False)
    tap(page, skill(page, "Open Locks"))

    expect(cards(page, "Open Locks")).to_have_count(1)
    expect(page.get_by_role("alert")).to_be_hidden()
    assert Roll.objects.count() == 1


def test_a_retry_makes_no_second_roll_when_only_the_reply_was_lost(sheet):
    page = sheet(prepare=stop_the_clock)
    lose_the_next_reply(page)
    skill(page, "Open Locks").click()
    expect(page.get_by_role("alert")).to_contain_text("No connection")
    assert Roll.objects.count() == 1

    page.clock.set_fixed_time("2025-03-01T20:00:20")
    tap(page, skill(page, "Open Locks"))

    assert Roll.objects.count() == 1


def test_a_tap_long_after_a_lost_reply_is_a_new_roll(sheet):
    page = sheet(prepare=stop_the_clock)
    lose_the_next_reply(page)
    skill(page, "Open Locks").click()
    expect(page.get_by_role("alert")).to_contain_text("No connection")
    page.evaluate("dispatchEvent(new Event('online'))")
    until_live(page)

    page.clock.set_fixed_time("2025-03-01T20:10:00")
    tap(page, skill(page, "Open Locks"))

    assert Roll.objects.count() == 2


def test_a_retry_is_a_repeat_however_long_the_database_was_down(sheet):
    def commit_then_go_down(route):
        route.fetch()
        route.fulfill(status=NO_DATABASE.status, content_type="text/plain", body=str(NO_DATABASE))

    page = sheet(prepare=stop_the_clock)
    page.route(ROLL, commit_then_go_down, times=1)
    skill(page, "Open Locks").click()
    expect(page.get_by_role("alert")).to_contain_text("cannot reach its database")
    page.evaluate("document.dispatchEvent(new Event('caught-up'))")

    page.clock.set_fixed_time("2025-03-01T20:10:00")
    tap(page, skill(page, "Open Locks"))

    assert Roll.objects.count() == 1


@pytest.mark.parametrize(("reply", "told"), [("refusal", "Too late."), ("none", "No connection")])
def test_a_failure_is_told_even_if_news_has_replaced_the_button_meanwhile(sheet, reply, told):
    page, held = sheet(), []
    page.route(ROLL, lambda route: held.append(route))
    with page.expect_request(ROLL):
        skill(page, "Open Locks").click()
    skill(page, "Open Locks").evaluate("button => button.remove()")

    if reply == "refusal":
        held[0].fulfill(status=409, content_type="text/plain", body=told)
    else:
        held[0].abort()

    expect(page.locator("#toast")).to_contain_text(told)
