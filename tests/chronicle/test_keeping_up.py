"""What keeps the chronicle quick in an old campaign."""

import pytest

from campaigns.models import Campaign
from chronicle import index
from chronicle.digests import stretches_with
from chronicle.models import Bookmark, Digest
from chronicle.tasks import index_chronicles
from jobs.working import work_through
from play.chat import actions as talk
from tests.characters.pages import OpenForm
from tests.chronicle.pages import hits, say


@pytest.fixture
def short_stretches(monkeypatch):
    monkeypatch.setattr("chronicle.digests.STRETCH", 2)
    monkeypatch.setattr("chronicle.search.STRETCH", 2)


def caught_up(table):
    index.catch_up(Campaign.objects.get(pk=table.campaign.pk))


def test_a_search_reads_only_the_stretches_that_hold_its_words(table, short_stretches):
    for line in ["A xebec", *["A barge"] * 9]:
        say(table.player, line)

    assert len(hits(table.player, q="xebe")) == len(stretches_with(table.player.member, ["xebe"])) == 1


def test_pages_of_results_run_on_from_one_stretch_to_the_next(table, short_stretches):
    cards = [say(table.player, f"Barge number {n}.") for n in range(6)]

    for shown, card in enumerate(cards):
        found = hits(table.player, q="barge", before=card)
        assert len(found) == shown
        assert all(f"number {n}." in hit for n, hit in enumerate(reversed(found)))


def test_a_secret_word_gives_another_players_search_nothing_more_to_read(table):
    talk.say(table.gm.actor, line="1d6 # ambush", whisper=True)
    talk.say(table.player.actor, line="I keep the ring", whisper=True)
    caught_up(table)

    def reads(word):
        people = (table.gm, table.player, table.other_player, table.spectator)
        return [bool(stretches_with(each.member, [word])) for each in people]

    assert reads("ambush") == [True, False, False, False]
    assert reads("ring") == [True, True, False, False]


def test_a_word_that_is_struck_out_of_a_log_leaves_the_digests(table, session):
    for log in ("A goblin.", "Nothing."):
        OpenForm(table.gm, "edit_log", 1).save(log=log)
        caught_up(table)

        assert Digest.objects.filter(words__contains="goblin").exists() == ("goblin" in log)


def test_a_job_reads_a_long_log_before_anyone_has_to_wait_for_it(table, transactional_db, monkeypatch):
    for module in ("index", "tasks"):
        monkeypatch.setattr(f"chronicle.{module}.BATCH", 3)
    for _ in range(7):
        talk.say(table.player.actor, line="2d6")

    index_chronicles.later()
    work_through()

    assert Bookmark.objects.get().event_number == table.campaign.events.count()
