import re

import pytest

from chronicle.models import Entry
from chronicle.search import excerpt
from tests.characters.pages import OpenForm, accepted, text
from tests.chronicle.pages import fetch, gain_coins, hits, say, throw
from tests.play.evening import close, roll, start

pytestmark = pytest.mark.usefixtures("session")


@pytest.mark.parametrize(
    ("written", "sought"),
    [("Éowyn", "EOWYN"), ("Eowyn", "éow"), ("Straße", "strasse"), ("Søren’s", "soren's"),
     ("ДРАКОН", "дракон"), ("古い竜の巣", "竜"), ("100% sure", "0%"), ("red old door", 'door "red old"')],
)  # fmt: skip
def test_case_and_accents_do_not_matter(table, written, sought):
    say(table.player, f"/say {written}")
    say(table.player, "/say The old red door, 100 times")

    assert [written in hit for hit in hits(table.spectator, q=sought)] == [True]


def test_a_log_is_found_as_it_now_stands_with_the_words_round_the_match(table):
    OpenForm(table.gm, "edit_log", 1).save(log="A goblin.")
    assert hits(table.player, q="goblin") == ["The log A goblin."]

    OpenForm(table.gm, "edit_log", 1).save(log="step " * 99 + "<b>Drágon</b> " + "run " * 99)

    assert hits(table.player, q="goblin") == []
    [hit] = hits(table.player, q="dragon")
    assert hit.startswith("The log … step")
    assert hit.endswith("run …")
    assert "<mark>&lt;b&gt;Drágon&lt;/b&gt;</mark>" in fetch(table.player, "search", q="dragon")


def test_free_dice_with_a_target_are_found_by_their_outcome_but_are_no_skill(table, dice):
    dice.load(5, 5)
    say(table.player, "2d6>=9 # Luck")

    assert len(hits(table.player, outcome="good")) == 1
    assert '<option value="Luck"' not in fetch(table.player, "search")


def test_an_edited_recap_is_found(table):
    OpenForm(table.gm, "edit_recap", 1).save(text="A famous rout")

    assert hits(table.spectator, q="rout") == ["The recap A famous rout"]


def test_filters_narrow_by_character_skill_outcome_and_session(table, dice, session):
    throw(table, dice, "climb", 6, 6, subject="Alpha")
    throw(table, dice, "open_locks", 1, 1, subject="Beta")
    accepted(close(table, session, {table.thief: "away", table.fighter: "away"}))
    start(table)
    throw(table, dice, "open_locks", 6, 6, subject="Gamma")
    roll(table.other_player, table.fighter, "hear_noise", subject="Delta")

    def found(**query):
        return re.findall("Alpha|Beta|Gamma|Delta", " ".join(hits(table.player, **query)))

    assert found(character=table.fighter.pk) == ["Delta"]
    assert found(skill="Open Locks") == ["Gamma", "Beta"]
    assert found(outcome="good") == ["Gamma", "Alpha"]
    assert found(outcome="double_one") == ["Beta"]
    assert found(outcome="untold") == ["Delta"]
    assert found(session=1) == ["Beta", "Alpha"]
    assert found(session=1, skill="Open Locks", character=table.thief.pk, q="beta") == ["Beta"]
    assert found(session=99) == []


def test_pages_neither_skip_nor_repeat_while_play_goes_on(table):
    for number in range(23):
        say(table.player, f"/say Rumour {number}.")
    first = hits(table.player, q="rumour")
    older = re.search(
        r'href="\?q=rumour&amp;before=([\w-]+)">Older', fetch(table.player, "search", q="rumour")
    )
    say(table.player, "/say Rumour 23.")

    rest = hits(table.player, q="rumour", before=older[1])

    assert [*first, *rest] == [f"Paul Rumour {number}." for number in reversed(range(23))]
    assert ">Older" not in fetch(table.player, "search", q="rumour", before=older[1])


@pytest.mark.parametrize(
    "query",
    [{"q": "a\0b"}, {"q": "x" * 201}, {"q": "a b c d e f g h i"}, {"session": "9" * 30}, {"before": "soon"},
     {"character": "9" * 30}, {"skill": "Juggling"}, {"outcome": "loot"}, {"kind": "\0"}],
)  # fmt: skip
def test_a_search_that_makes_no_sense_says_so(table, query):
    html = fetch(table.player, "search", **query)

    assert 'class="error"' in html
    assert "Found" not in text(html)


def test_an_excerpt_loses_its_emphasis_and_keeps_its_sums():
    assert excerpt("Owes **40 gp**, or *2*3 * 4*.", ["gp"]) == "Owes 40 <mark>gp,</mark> or 2*3 * 4."


def test_a_session_is_found_by_its_title_as_it_now_stands(table):
    assert hits(table.spectator, q="crypt") == ["The title The crypt"]

    OpenForm(table.gm, "edit_session", 1).save(title="The tower")
    assert [hits(table.spectator, q=word) for word in ("crypt", "tower")] == [[], ["The title The tower"]]

    accepted(table.gm.post("discard_session", 1))
    assert hits(table.spectator, q="tower") == []
    assert not Entry.objects.filter(words__contains="tower").exists()


@pytest.mark.parametrize("sought", ["5000", "5,000", '"5000 gp"'])
def test_a_number_is_found_with_or_without_its_commas(table, sought):
    gain_coins(table.player, table.thief, 5000)
    OpenForm(table.gm, "edit_log", 1).save(log="A ransom of 5000 gp")

    assert len(hits(table.spectator, q=sought)) == 2


def test_checks_for_wandering_monsters_are_one_choice_among_the_skills(table):
    table.gm.post("start_clock")
    table.gm.post("advance_clock", 6)

    page = table.gm.client.get(table.gm.url("search"), headers={"HX-Request": "true"}).text

    assert page.count(">Wandering monsters</option>") == 1
    assert ">Turn " not in page
