"""Real commits, with another connection playing at each step."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from campaigns.models import Member, purged_tomorrow
from characters import wounds
from exchange.archives.exporting import export_campaign
from exchange.archives.importing import import_campaign
from exchange.purging import purge
from jobs.kinds import Superseded
from tests.cast import Table
from tests.exchange.archives.files import STORED, exported, new_path, row_counts, tables_in


@pytest.fixture
def table(transactional_db, dice):
    return Table()


def elsewhere(work):
    """On another connection. This one waits, so a lock that it held would make the other fail."""

    def and_close():
        try:
            return work()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(and_close).result(60)


def test_an_export_is_of_one_moment_and_blocks_no_change(table):
    wren, path = table.thief, new_path()
    before = tables_in(exported(table.campaign))

    def play(done, total):
        elsewhere(lambda: wounds.shift_hit_points(table.gm.actor, character_id=wren.pk, by=1 - done % 2 * 2))

    export_campaign(table.campaign.pk, path, progress=play)

    assert tables_in(path) == before
    assert table.campaign.events.count() > len(before["events"]) + 10


def test_other_tables_play_on_during_an_import_which_nobody_sees_until_it_is_whole(table):
    wren, user, seats = table.thief, table.outsider.user, []

    def play(done, total):
        if len(seats) < 30:
            by = 1 if len(seats) % 2 else -1
            elsewhere(lambda: wounds.shift_hit_points(table.gm.actor, character_id=wren.pk, by=by))
            seats.append(elsewhere(Member.objects.filter(user=user).count))

    import_campaign(STORED, user, progress=play)

    assert seats == [0] * 30
    assert user.seats.get().campaign.deleted_at is None


def test_an_import_that_another_worker_has_taken_over_leaves_nothing(table):
    def too_late(seat):
        raise Superseded

    before = row_counts()
    with pytest.raises(Superseded):
        import_campaign(STORED, table.outsider.user, finish=too_late)

    assert row_counts() == before


def test_what_a_killed_import_leaves_is_purged(table, monkeypatch):
    def die(done, total):
        if done > 100:
            raise SystemExit

    before = row_counts()
    monkeypatch.setattr("exchange.archives.importing.discard", lambda campaign_id: None)
    with pytest.raises(SystemExit):
        import_campaign(STORED, table.outsider.user, progress=die)

    assert row_counts() != before
    monkeypatch.setattr("exchange.purging.undo_horizon", purged_tomorrow)

    purge.work(None)

    assert row_counts() == before
