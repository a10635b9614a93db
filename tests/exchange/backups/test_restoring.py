import errno
from contextlib import closing
from threading import Event as Flag
from threading import Semaphore

import pytest
from django.core.management import call_command
from django.db import connection, connections
from django.db.models import Sum

from accounts.models import User
from campaigns.models import Campaign
from characters import ledger
from exchange.backups import in_use, schema, sqlite
from exchange.backups.archive import MANIFEST
from exchange.backups.making import back_up
from exchange.backups.restoring import restore
from play.chat import actions as talk
from play.demo import demo_for
from play.rolls import actions as rolls
from play.rolls.prepare import Circumstances
from rules.catalogue import RULESETS
from rules.errors import Refused
from tests.campaigns.racing import at_once
from tests.cast import account
from tests.exchange.backups.files import every_row, only_on_sqlite, rewrite, room_for


@pytest.fixture
def backup(table, tmp_path):
    """Of a table that has moved on since."""
    path = back_up(tmp_path / "keep.zip")
    talk.say(table.player.actor, line="Said after the backup")
    return path


def refusal(path, **options):
    """Why it was not restored, having checked that nothing changed."""
    before = every_row()
    with pytest.raises(Refused) as raised:
        restore(path, **options)
    assert every_row() == before
    return str(raised.value)


def test_every_row_comes_back_and_so_does_the_key(table, tmp_path, settings):
    for ruleset in RULESETS:
        demo_for(table.gm.user, ruleset)
    talk.say(table.player.actor, line="Tab\\t, a \\. and \\N, “quotes”, 🎲")
    table.player.get("table")
    before, path = every_row(), back_up(tmp_path / "keep.zip")
    call_command("flush", interactive=False)

    restored = restore(path)

    assert every_row() == before
    assert restored.replaced is None
    assert table.player.get("table").status_code == 200
    assert (settings.DATA_DIR / "secret-key").read_text() == settings.SECRET_KEY
    assert {path.stat().st_mode & 0o777, (settings.DATA_DIR / "secret-key").stat().st_mode & 0o777} == {0o600}


def test_backups_taken_while_people_roll_and_gain_xp_are_consistent(table, tmp_path):
    people = [(table.player, table.thief), (table.other_player, table.other_player.create("Lark"))]
    stop, beats = Flag(), Semaphore(0)

    def work(n):
        if n == 4:
            try:
                return [back_up(tmp_path / f"{each}.zip") for each in range(3) if _after_some(beats)]
            finally:
                stop.set()
        person, character = people[n % 2]
        while not stop.wait(0.005):
            if n < 2:
                rolls.make_roll(
                    person.actor, character_id=character.pk, action_id="save", circumstances=Circumstances()
                )
            else:
                ledger.adjust_xp(table.gm.actor, character_id=character.pk, amount=1, reason="Deeds")
            beats.release()
        return None

    paths, counters = at_once(5, work)[4], []

    for path in paths:
        call_command("flush", interactive=False)
        restore(path)
        campaign = Campaign.objects.get()
        counters.append(campaign.last_event_number)
        events = campaign.events.order_by("number")
        assert [each.number for each in events] == list(range(1, campaign.last_event_number + 1))
        assert {each.card for each in events.filter(kind="rolled")} == {
            each.pk for each in campaign.rolls.all()
        }
        for character in campaign.characters.annotate(total=Sum("ledger__quarters", default=0)):
            assert character.xp_quarters == character.total
            told = events.filter(data__character_id=character.pk, data__what__endswith="Deeds")
            assert told.count() == character.total
        # The sequences give ids that no restored row has.
        ledger.adjust_xp(table.gm.actor, character_id=table.thief.pk, amount=1, reason="Afterwards")
    assert counters == sorted(set(counters))


def _after_some(beats):
    while beats.acquire(blocking=False):
        pass
    return all(beats.acquire(timeout=60) for _ in range(12))


def test_the_id_of_a_deleted_account_is_not_given_out_again(table, tmp_path):
    gone = account("Gone").pk
    User.objects.filter(pk=gone).delete()

    restore(back_up(tmp_path / "keep.zip"), replace=True)

    assert account("New").pk > gone


def test_data_is_overwritten_only_when_asked_and_that_can_be_undone(backup):
    assert "--replace" in refusal(backup)
    latest = every_row()

    replaced = restore(backup, replace=True).replaced
    assert every_row() != latest
    call_command("flush", interactive=False)
    restore(replaced)

    assert every_row() == latest


def test_a_backup_of_an_older_release_is_migrated(table, tmp_path):
    call_command("migrate", "axes", "0004", verbosity=0)
    try:
        path = back_up(tmp_path / "old.zip")
    finally:
        call_command("migrate", verbosity=0)
    before = every_row()

    restore(path, replace=True)

    assert set(schema.applied()) == schema.known()
    assert every_row() == before


@pytest.mark.parametrize(
    "change",
    [
        lambda manifest: manifest["contents"]["migrations"].append(["campaigns", "0099_dragons"]),
        lambda manifest: manifest.update(format=2, contents="Of some other shape"),
    ],
)
def test_a_backup_of_a_newer_release_is_refused_by_name(backup, change):
    rewrite(backup, lambda files: (change(files[MANIFEST]), files[MANIFEST].update(release="9.1")))

    assert "made by Tenfoot 9.1" in refusal(backup, replace=True)


def test_a_backup_of_the_other_database_is_refused_by_name(backup):
    other = "PostgreSQL" if connection.vendor == "sqlite" else "SQLite"
    rewrite(backup, lambda files: files[MANIFEST].update(database=other))

    assert f"a backup of {other}" in refusal(backup, replace=True)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda whole: b"",
        lambda whole: whole[:-200],
        lambda whole: whole[:150] + bytes(20) + whole[170:],
    ],
)
def test_a_damaged_file_is_refused_before_anything_is_touched(backup, spoil, folder):
    backup.write_bytes(spoil(backup.read_bytes()))

    assert "is damaged" in refusal(backup, replace=True)
    assert not folder.exists()


def test_a_missing_file_is_named(table, tmp_path):
    assert refusal(tmp_path / "typo.zip").endswith("typo.zip: No such file or directory.")


def test_a_restore_that_fails_part_way_changes_nothing(backup, settings):
    def lose_the_campaign(files):
        if sqlite.MEMBER in files:
            files[sqlite.MEMBER] = files[sqlite.MEMBER][:50_000]
        else:
            files["tables/campaigns_campaign.copy"] = b""

    rewrite(backup, lose_the_campaign)

    refusal(backup, replace=True)
    assert {each.name for each in settings.DATA_DIR.iterdir()} == {"backups", "in-use.lock"}


def test_a_restore_and_a_server_keep_each_other_out(backup):
    with in_use.alongside_others(), in_use.alongside_others():
        assert "Tenfoot is running" in refusal(backup, replace=True)
    with in_use.alone(), pytest.raises(Refused, match="restore is under way"), in_use.alongside_others():
        pass


def test_it_is_refused_while_something_else_has_the_database_open(backup):
    with closing(connections.create_connection("default")) as other, other.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM accounts_user")

        assert "database" in refusal(backup, replace=True)


@only_on_sqlite
def test_a_damaged_database_is_replaced_and_its_file_is_kept(backup, table):
    connection.close()
    sqlite.live_file().write_bytes(b"What a dying disk left")

    with pytest.raises(Refused, match="--replace"):
        restore(backup)
    kept = restore(backup, replace=True).replaced

    assert Campaign.objects.get() == table.campaign
    assert (kept / sqlite.live_file().name).read_bytes() == b"What a dying disk left"


def test_a_backup_never_overwrites_a_file(backup):
    before = backup.read_bytes()

    with pytest.raises(Refused, match="there already"):
        back_up(backup)
    assert backup.read_bytes() == before


def test_a_backup_that_runs_out_of_room_leaves_no_file(table, folder):
    with pytest.raises(Refused, match="No backup was written"), room_for(4000):
        back_up(folder / "keep.zip")

    assert list(folder.iterdir()) == []
    assert back_up(folder / "keep.zip").exists()


def test_a_full_disk_is_called_that(table, folder, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", full)

    with pytest.raises(Refused, match=r"keep\.zip: the disk is full"):
        back_up(folder / "keep.zip")
    assert list(folder.iterdir()) == []
