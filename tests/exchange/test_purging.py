from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from campaigns import seating
from campaigns.deleting import delete_campaign
from campaigns.models import Campaign
from campaigns.writes import Actor
from characters import ledger, stash
from characters.models import Character
from chronicle import index
from chronicle.models import Entry, Tally
from exchange import purging
from exchange.archives.exporting import export_campaign
from exchange.archives.importing import import_campaign
from exchange.models import ImportDraft
from jobs import working
from play.chat import free_rolls
from play.deleting import delete_character
from play.demo import demo_for
from play.scene import requests
from rules.catalogue import RULESETS
from tests.campaigns import routes
from tests.campaigns.routes import ROUTES, address, rows  # noqa: F401 (a fixture)
from tests.cast import account
from tests.characters.pages import accepted
from tests.chronicle.pages import hits
from tests.exchange.backups.files import every_row
from tests.exchange.imports.files import PARTY
from tests.exchange.imports.pages import upload
from tests.play.evening import close, frames, roll, say, start

# ruff: noqa: F811
table = routes.table


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(purging, "BATCH", 7)


def purge_after(days):
    for deletable in (Campaign.objects, Character.with_deleted):
        deletable.exclude(deleted_at=None).update(deleted_at=timezone.now() - timedelta(days))
    job = purging.purge.later()
    working.work_through()
    job.refresh_from_db()
    assert job.finished_at
    assert not job.error
    job.delete()


def gm_of(campaign):
    return Actor(campaign.members.get(role="gm"))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_campaign_leaves_no_row_and_takes_no_other(db, dice, ruleset):
    user = account("Greta")
    demo_for(account("Other"), ruleset)
    before = every_row()
    campaign = demo_for(user, ruleset)
    index.catch_up(Campaign.objects.get(pk=campaign.pk))
    delete_campaign(gm_of(campaign))

    purge_after(days=29)
    assert campaign.events.exists()
    purge_after(days=30)

    assert every_row() == before


def test_a_campaign_with_everything_going_on_is_purged(table, rows):
    ledger.undo_entry(table.gm.actor, character_id=rows["character_id"], entry_id=rows["entry_id"])
    delete_campaign(table.gm.actor)

    purge_after(days=30)

    assert not Campaign.objects.exists()


def test_guests_go_with_their_only_campaign(table):
    other = seating.found_campaign(user=table.outsider.user, name="The Tomb", ruleset="bx").campaign
    seating.join(invite=other.invites.get(), name="Olga", user=table.other_player.user)
    assert table.player.get("table").status_code == 200
    delete_campaign(table.gm.actor)

    purge_after(days=30)

    assert sorted(User.objects.values_list("name", flat=True)) == ["Greta", "Olga", "Otto"]
    assert table.player.client.get("/").status_code == 302


def test_a_purge_that_is_cut_short_resumes(transactional_db, dice, monkeypatch):
    campaign = demo_for(account("Greta"), "bx")
    delete_campaign(gm_of(campaign))
    with monkeypatch.context() as patch:
        patch.setattr(purging, "_delete_character", lambda character: 1 / 0)
        with pytest.raises(AssertionError):
            purge_after(days=30)
    assert not campaign.events.exists()

    purge_after(days=30)

    assert not Campaign.objects.exists()


@pytest.fixture
def played(table):
    """Wren and Brand have had a night together, and Wren has been deleted."""
    wren, brand = table.thief, table.fighter
    session = start(table)
    for person, character in ((table.player, wren), (table.other_player, brand)):
        roll(person, character, "attack")
    requests.ask_for_roll(table.gm.actor, action_id="save")
    accepted(close(table, session, {wren: 4, brand: 4}))
    table.gm.get("luck")
    delete_character(table.player.actor, character_id=wren.pk)
    return wren, brand


def test_a_character_leaves_no_trace_and_the_log_keeps_its_numbers(table, played):
    _, brand = played
    log = table.campaign.events.order_by("number")
    numbers, his = list(log.values_list("number", "public_id")), (*brand.rolls.all(), *brand.ledger.all())
    purge_after(days=29)
    assert "Wren" in str(every_row())

    purge_after(days=30)

    assert "wren" not in str(every_row()).lower()
    assert list(log.values_list("number", "public_id")) == numbers
    assert (*brand.rolls.all(), *brand.ledger.all()) == his
    assert "Brand" in str(frames(table.player))
    assert "Brand" in table.player.get("session", 1).text


def test_the_index_is_left_as_a_rebuild_would_make_it(table, played):
    def indexed():
        tallies = Tally.objects.exclude(rolls=0).values_list("audience", "player_id", "skill", "rolls")
        return set(tallies), set(Entry.objects.values_list("card", "least", "words"))

    purge_after(days=30)
    campaign = Campaign.objects.get()
    index.catch_up(campaign)
    left = indexed()

    index.rebuild(campaign)

    assert left == indexed()


def test_a_fireball_that_hit_them_too_can_still_be_voided(table, dice):
    hit = [table.thief.pk, table.fighter.pk]
    dice.load(3)
    card = say(table.gm, "1d6")
    free_rolls.apply_total(table.gm.actor, card=card, character_ids=hit, target_ids=[], effect="damage")
    delete_character(table.player.actor, character_id=table.thief.pk)
    purge_after(days=30)
    assert Character.with_deleted.get().hit_points == 5

    free_rolls.void_loose_roll(table.gm.actor, card=card)

    assert Character.with_deleted.get().hit_points == 8


def test_what_they_gave_to_another_stays_given_and_told(table):
    stash.give_coins(
        table.player.actor, character_id=table.thief.pk, to=table.fighter.pk, coin="gp", amount=5
    )
    delete_character(table.player.actor, character_id=table.thief.pk)

    purge_after(days=30)

    assert Character.objects.get().coins["gp"] == 105
    assert "Wren" in frames(table.other_player)[-2]
    assert "Brand gives Brand" not in " ".join(hits(table.other_player, q="gives"))


@pytest.mark.parametrize("days", [0, 30])
def test_nothing_that_knew_of_them_breaks(table, rows, days):
    table.fighter.save()
    table.gm.get("table")
    delete_character(table.gm.actor, character_id=rows["character_id"])
    purge_after(days)

    for name, arguments in ROUTES:
        url = address(name, arguments, rows)
        with transaction.atomic():
            assert table.gm.client.get(url).status_code < 500, url
            assert table.gm.client.post(url).status_code < 500, url
            transaction.set_rollback(True)


def test_one_that_cannot_be_purged_does_not_hold_up_the_rest(transactional_db, dice, monkeypatch):
    stuck, other = (demo_for(account(name), "bx") for name in ("Greta", "Gus"))
    for campaign in (stuck, other):
        delete_campaign(gm_of(campaign))
    purge = purging._purge_campaign
    monkeypatch.setattr(purging, "_purge_campaign", lambda each: 1 / 0 if each == stuck else purge(each))

    with pytest.raises(AssertionError):
        purge_after(days=30)

    assert list(Campaign.objects.all()) == [stuck]


def test_a_purge_leaves_a_campaign_alone_while_it_is_being_imported(table, played, tmp_path):
    """The file is old, so Wren's thirty days ran out before she arrived."""
    Character.with_deleted.filter(name="Wren").update(deleted_at=timezone.now() - timedelta(90))
    export_campaign(table.campaign.pk, tmp_path / "file")

    def purge_meanwhile(done, total):
        purging.purge.work(None)

    seat = import_campaign(tmp_path / "file", table.gm.user, progress=purge_meanwhile)

    assert seat.campaign.rolls.count() == 2
    purge_after(days=30)
    assert not Character.with_deleted.filter(name="Wren").exists()


def test_an_import_that_was_never_saved_goes_after_a_day(table):
    for person in (table.player, table.gm):
        upload(person, PARTY)
    ImportDraft.objects.filter(member=table.gm.member).update(read_at=timezone.now() - timedelta(1))

    purge_after(days=0)

    assert ImportDraft.objects.get().member == table.player.member
