"""axe-core finds nothing on any page or form. A new address fails here until the walk reaches it."""

from datetime import date

import pytest
from django.urls import URLResolver, get_resolver
from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import Installation
from accounts.signing_in import setup_path
from campaigns import seating
from campaigns.models import DisplayLink, Role, SeatLink
from campaigns.views.taps import tap
from characters import saved_rolls, stash
from jobs.models import Job
from play.chat import actions as talk
from play.demo import demo_for
from play.rolls import goods
from play.scene import clock, fights, requests, targets
from play.sessions import actions as sessions
from rules.sheets import Gear
from tests.browser.audit import Audit
from tests.browser.steps import LAPTOP, PHONE, button, gm_rolls, link, open_options
from tests.cast import Person, account
from tests.characters.pages import OpenForm
from tests.play.evening import roll

pytestmark = pytest.mark.browser

ONLY_POSTED_TO = {
    *("export_campaign", "issue_unclaimed_links", "allow_to_start"),
    *("sign_out", "hosting", "load_demo", "sit", "remove_member", "renew_invite", "revoke_invite"),
    *("issue_seat_links", "cancel_seat_links", "roll_scores", "discard_session", "restore_campaign"),
    *("roll", "roll_one_way", "roll_with_item", "disconnect_discord", "test_discord", "post_recap"),
}
NOT_PAGES = {"healthz", "manifest", "campaign", "roll_odds", "preview_shares", "ask_details"}
NOT_PAGES |= {"download_campaign", "download_log", "download_rolls", "download_xp", "download_rules"}
NOT_PAGES |= {"api", "older_events", "discord_status", "session_calendar"}
NOT_PAGES |= {"download_character", "preview_import"}  # test_importing.py audits the preview.
OUTSIDE = {"sign_in", "sign_up", "setup", "join", "take_seat", "display", "seat_links", "job"}
BETWEEN_SESSIONS = {"start_session", "plan_session"}
AT_THE_CLOSE = {"type_in_advancement"}
ONLY_UNDER = {
    "bfrpg": set(),
    "throw": {"list_goods", "choose_goods", "follow_up_options", "edit_counter"},
    "wasteland": {"train", "give_skill_points"},
}
DIFFER_BY_RULESET = {
    *("sheet", "rules", "edit_panel", "new_character", "edit_traits", "close_session"),
    *("roll_with_options", "add_monster", "ask_for_roll", "house_rules", "odds_of_a_roll"),
}


def routes(patterns=None):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns)
        elif each.callback is not tap:
            yield each.name


class Evening:
    """A demo, with everything going on at once."""

    def __init__(self, ruleset):
        user = account("Greta", is_host=True)
        campaign = demo_for(user, ruleset)
        self.gm = Person(campaign, user, campaign.members.get(user=user))
        self.hero = campaign.characters.order_by("pk").first()
        self.player = Person(campaign, user, self.hero.player)
        self.player.post("sit", self.hero.player_id)
        gm, player = self.gm.actor, self.player.actor
        OpenForm(self.gm, "edit_panel", "options").save(real_dice="on")
        if campaign.rules.tables.dungeon:
            clock.start_clock(gm)
            clock.add_timer(gm, name="Light spell", turns=7)
            clock.advance_clock(gm, turns=6)
        for foe in campaign.targets.exclude(hit_points=None):
            targets.show_target(gm, target_id=foe.pk, shown=True)
        fights.begin_round(gm, number=1)
        stash.add_to_stash(gm, gear=Gear("Silver idol", next(iter(campaign.rules.gear_kinds))))
        saved_rolls.save_roll(player, character_id=self.hero.pk, saved_id=None, name="Oil", expression="d8")
        talk.say(player, line="4d6dl1+2 # for luck")
        talk.say(player, line="I pocket it", whisper=True)


@pytest.fixture
def audit_of(server, visit):
    return lambda person, **options: Audit(visit(person, "table", screen=LAPTOP), **options)


def test_every_page_and_form_of_a_gm_and_of_a_player(server, audit_of, dice):
    evening = Evening("bx")
    dice.load(6)
    roll(evening.player, evening.hero, "climb", modifier=-20)
    requests.ask_for_roll(evening.gm.actor, action_id="save")
    gm, player = audit_of(evening.gm), audit_of(evening.player)

    gm.walk(evening.gm.url("table"))
    # The forms that a GM opens have all that a player's do, and more.
    player.wanted = lambda route: (
        route in {"sheet", "table", "people", "session", "rules", "answer_with_dice"}
    )
    player.walk(evening.player.url("campaign"))

    assert gm.violations | player.violations == {}
    elsewhere = set().union(
        ONLY_POSTED_TO, NOT_PAGES, OUTSIDE, AT_THE_CLOSE, BETWEEN_SESSIONS, *ONLY_UNDER.values()
    )
    assert set(routes()) - elsewhere - gm.routes - player.routes == set()


@pytest.mark.parametrize("ruleset", ONLY_UNDER)
def test_the_pages_and_forms_of_each_other_ruleset(server, audit_of, dice, ruleset):
    evening = Evening(ruleset)
    if ruleset == "throw":
        dice.load(1)
        theft = roll(evening.player, evening.hero, "pickpocket", subject="A merchant")
        goods.list_goods(evening.gm.actor, roll_id=theft.pk, goods=[{"name": "A ring", "weight": 1}])
        dice.load(1)
        roll(evening.player, evening.hero, "attack_from_behind", subject="Night watchman")
    if ruleset == "wasteland":
        OpenForm(evening.gm, "give_skill_points", evening.hero.pk).save(amount=5, sign=1, reason="A book")
    audit = audit_of(evening.gm, wanted=(DIFFER_BY_RULESET | ONLY_UNDER[ruleset]).__contains__)

    audit.walk(evening.gm.url("table"))

    assert audit.violations == {}
    assert ONLY_UNDER[ruleset] - audit.routes == set()


def test_the_pages_outside_a_seat(table, new_page, visit):
    Installation.objects.update_or_create(pk=Installation.current().pk, defaults={"open_sign_up": True})
    seating.change_display(table.gm.actor, renew=True)
    seating.issue_seat_links(table.gm.actor)
    clock.start_clock(table.gm.actor)
    fights.begin_round(table.gm.actor, number=1)
    gm_rolls(table)
    links = [
        table.campaign.invites.get(role=Role.PLAYER),
        SeatLink.objects.first(),
        DisplayLink.objects.get(),
    ]
    stranger, gm = Audit(new_page("Stranger", LAPTOP)), Audit(visit(table.gm, "table", screen=LAPTOP))

    for address in ("/sign-in/", "/sign-up/", setup_path(), *(each.get_absolute_url() for each in links)):
        stranger.visit(address, with_feed=True)
    for address in ("/nowhere/", "/setup/used/", "/join/revoked/"):
        stranger.visit(address, status=404)
    gm.visit(table.gm.url("seat_links"))
    for ending in ({"result": {"link": "/", "link_text": "Open it"}}, {"error": "That is no backup."}):
        job = Job.objects.create(owner=table.gm.user, title="Restoring", finished_at=timezone.now(), **ending)
        gm.visit(job.get_absolute_url())

    assert stranger.violations | gm.violations == {}
    assert OUTSIDE - stranger.routes - gm.routes == set()


def test_the_workshop_and_the_chronicle_in_use(server, audit_of):
    evening = Evening("bx")
    gm, campaign = evening.gm, evening.gm.campaign
    campaign.refresh_from_db()
    sessions.close_session(gm.actor, number=campaign.live_session.number, awards={})
    OpenForm(gm, "plan_session").save(day=f"{date.today().year + 1}-07-10", time="19:30", zone="UTC")
    audit = audit_of(gm, wanted=BETWEEN_SESSIONS.__contains__)
    page = audit.page

    audit.walk(gm.url("table"))
    audit.visit(gm.url("search") + "?q=the")
    expect(page.locator("#results article").first).to_be_attached()
    audit.visit(gm.url("odds_of_dice"))
    page.locator("#suppose input").first.fill("2d")
    page.locator("#answer .error").wait_for()
    audit.check("an error in the odds")
    audit.visit(gm.url("edit_panel", "class-thief"))
    audit.visit(gm.url("edit_panel", next(each.id for each in campaign.rules.panels() if each.columns)))
    cell, preview = page.locator("#workbench td input.number").first, page.locator("#preview")
    unchanged = preview.text_content()
    cell.fill(str(int(cell.input_value()) - 1))
    expect(preview).not_to_have_text(unchanged)
    audit.check("a table of house rules, and its preview")
    cell.fill("lots")
    button(page.locator("#workbench"), "Save").click()
    page.locator("#workbench td .error").wait_for()
    audit.check("a table of house rules, with an error")

    assert audit.violations == {}
    assert audit.routes >= BETWEEN_SESSIONS


def test_what_shows_only_for_a_moment(table, visit):
    sessions.start_session(table.gm.actor, played_on=date(2025, 3, 1))
    sessions.close_session(table.gm.actor, number=1, awards={table.thief.pk: 4, table.fighter.pk: 4})
    page = visit(table.gm, "table", screen=LAPTOP)
    audit = Audit(page, wanted=AT_THE_CLOSE.__contains__)
    OpenForm(table.gm, "edit_panel", "options").save(real_dice="on")
    audit.walk(table.gm.url("table"))
    assert audit.routes >= AT_THE_CLOSE

    button(page, "Roll for Wren").click()
    page.get_by_text("View as player").click()
    page.get_by_label("Dice, or a message").fill("2d6+*3")
    button(page, "Send").click()
    page.locator("#composer .error").wait_for()
    audit.check("an open menu, and an error in the composer")
    button(page, "Keyboard shortcuts").click()
    audit.check("the list of shortcuts")
    audit.visit(table.gm.url("edit_notes", table.thief.pk))

    audit.visit(table.gm.url("table"))
    page.get_by_text("View as player").click()
    link(page.locator("#view-as"), "Paul").click()
    page.locator("#viewing").wait_for()
    audit.check("viewing as a player")

    audit.page = page = visit(table.player, "sheet", table.thief.pk)
    dialog = open_options(page, "Open Locks")
    dialog.get_by_label("Modifier").fill("lots")
    button(dialog, "Roll").click()
    dialog.get_by_role("alert").wait_for()
    audit.check("a form with an error", screens=[PHONE])
    button(dialog, "Cancel").click()
    page.locator("#gear").scroll_into_view_if_needed()
    requests.ask_for_roll(table.gm.actor, action_id="save")
    page.locator("#tray .ask").wait_for()
    page.context.set_offline(True)
    button(page.locator("#tray"), "Saving Throw").tap()
    page.locator("#toast").wait_for()
    audit.check("a request in the tray, and a message", screens=[PHONE])

    assert audit.violations == {}
