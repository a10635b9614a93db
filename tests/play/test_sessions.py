import pytest

from tests.cast import Table
from tests.characters.pages import OpenForm, accepted, errors_in, fresh, read, refusal, text
from tests.play.evening import close, last_card, night, roll, start


def default_award(table, session, character):
    return OpenForm(table.gm, "close_session", session.number).values[f"award_{character.pk}"]


def test_one_session_is_in_play_at_a_time(table):
    start(table, title="The causeway")

    assert "In play Session 1: The causeway" in read(table.player, "table")
    assert "still open" in errors_in(OpenForm(table.gm, "start_session").send())[None]


def test_a_bad_date_is_kept_beside_its_message(table):
    form = OpenForm(table.gm, "record_session")

    assert set(errors_in(form.send(played_on="01/02/2020", title="Long ago"))) == {"played_on"}
    assert (form.values["played_on"], form.values["title"]) == ("01/02/2020", "Long ago")


@pytest.mark.parametrize("day", ["0026-01-02", "1026-01-02", "2926-01-02"])
def test_no_session_was_played_in_an_absurd_year(table, day):
    start(table)

    for address in (("start_session",), ("record_session",), ("edit_session", 1)):
        assert "That is the year" in errors_in(OpenForm(table.gm, *address).send(played_on=day))["played_on"]


def test_rolls_are_filed_under_the_session_in_play_even_if_told_later(table):
    roll(table.player, table.thief, "climb")
    first = start(table)
    blind = roll(table.player, table.thief, "hear_noise")
    start(table, "record_session", played_on="2020-02-01")
    roll(table.player, table.thief, "remove_traps")
    close(table, first, {})
    start(table)
    table.gm.post("release_roll", blind.pk)

    pages = [read(table.player, "session", number) for number in (1, 2, 3)]
    filed = [[skill for skill in ("Climb", "Hear Noise", "Remove Traps") if skill in page] for page in pages]
    assert filed == [["Hear Noise", "Remove Traps"], [], []]


def test_attendance_sets_the_awards_that_are_offered(table):
    wren, brand = table.thief, table.fighter
    session = start(table)

    accepted(table.gm.post("mark_absent", 1, brand.pk))
    assert [default_award(table, session, each) for each in (wren, brand)] == ["4", "away"]
    assert "Who came Wren The log" in read(table.player, "session", 1)

    accepted(table.gm.post("mark_present", 1, brand.pk))
    assert default_award(table, session, brand) == "4"


@pytest.mark.parametrize(("awards", "usual"), [([0, 2, 4, 8], "4"), ([0, 1, 2], "2"), ([0, 6, 12], "6")])
def test_the_award_nearest_to_one_xp_is_preselected(db, awards, usual):
    table = Table(awards=awards)

    assert default_award(table, start(table), table.thief) == usual
    assert OpenForm(table.gm, "award_late", 1).values["amount"] == usual


def test_a_character_made_during_play_was_there_and_one_made_afterwards_was_not(table):
    session = start(table)
    assert default_award(table, session, table.thief) == "4"

    accepted(close(table, session, {}))
    assert table.fighter

    assert "Who came Wren The log" in read(table.player, "session", 1)


def test_the_awards_settle_who_came(table):
    wren, brand = table.thief, table.fighter
    session = start(table)
    table.gm.post("mark_absent", 1, brand.pk)

    accepted(close(table, session, {wren: "away", brand: 0}))

    assert "Who came Brand The log" in read(table.player, "session", 1)
    assert [each.character for each in session.advancements.all()] == [brand]


def test_the_log_is_markdown_and_its_two_parts_are_saved_apart(table):
    start(table)
    shared, private = (OpenForm(table.gm, route, 1) for route in ("edit_log", "edit_gm_log"))

    private.save(gm_log="The abbot did it")
    shared.save(log="We **won** <script>alert(1)</script>")

    page = table.player.get("session", 1).text
    assert "<strong>won</strong> &lt;script&gt;" in page
    assert "abbot" not in page
    assert "abbot" in read(table.gm, "session", 1)


def test_a_discarded_session_keeps_its_rolls_and_leaves_no_dead_link(table):
    session = start(table)
    roll(table.player, table.thief, "climb")

    accepted(table.gm.post("discard_session", 1))

    page = table.player.get("table")
    assert "Between sessions" in text(page)
    assert "Wren Climb" in text(page)
    assert session.get_absolute_url() not in page.text


def test_a_session_with_a_log_or_awards_is_not_discarded(table):
    night(table, table.thief)
    start(table)
    OpenForm(table.gm, "edit_gm_log", 2).save(gm_log="Plans")

    assert "closed already" in refusal(table.gm.post("discard_session", 1))
    assert "has a log" in refusal(table.gm.post("discard_session", 2))


def test_one_confirmation_awards_everyone_once(table):
    wren, brand = table.thief, table.fighter
    start(table)
    form = OpenForm(table.gm, "close_session", 1)

    form.save(**{f"award_{brand.pk}": 3})
    assert form.send().status_code == 422

    assert "Wren 1 XP , Brand ¾ XP" in last_card(table.spectator)
    assert (fresh(wren).xp_quarters, fresh(brand).xp_quarters) == (4, 3)


def test_an_award_off_the_list_is_refused(table):
    wren = table.thief

    assert set(errors_in(close(table, start(table), {wren: 5}))) == {f"award_{wren.pk}"}


def test_quarters_add_up_exactly(table):
    for quarters in (1, 2, 1):
        accepted(table.player.post("keep_xp", night(table, table.thief, quarters).pk))

    assert "with 1 XP ." in read(table.player, "ledger", table.thief.pk)


def test_someone_left_out_is_awarded_late_and_once(table):
    brand = table.fighter
    night(table, table.thief)
    form = OpenForm(table.gm, "award_late", 1)

    form.save(character_id=brand.pk, amount=2)

    assert "has an award" in errors_in(form.send(character_id=brand.pk))[None]
    assert fresh(brand).xp_quarters == 2
    assert "The GM awards XP for this session, after its close: Brand ½ XP" in last_card(table.player)
    assert "Roll to advance" in read(table.other_player, "sheet", brand.pk)


def test_a_late_award_starts_with_someone_who_has_none(table):
    wren, brand = table.thief, table.fighter
    owed = night(table, wren)
    assert int(OpenForm(table.gm, "award_late", 1).values["character_id"]) == brand.pk

    OpenForm(table.gm, "award_late", 1).save()
    accepted(table.gm.post("undo_entry", wren.pk, owed.award_id))

    assert int(OpenForm(table.gm, "award_late", 1).values["character_id"]) == wren.pk


def test_real_dice_are_typed_in_only_for_a_session_played_away(table):
    wren = table.thief
    live = night(table, wren)
    refusal(table.gm.post("type_in_advancement", live.pk, data={"first": 6, "second": 6}), 403)
    table.gm.post("keep_xp", live.pk)
    away = start(table, "record_session", played_on="2020-02-01")
    close(table, away, {})

    OpenForm(table.gm, "type_in_advancement", away.advancements.get().pk).save(first=6, second=4)

    assert fresh(wren).level == 2
    assert "Real dice, typed in" in last_card(table.player)


def test_starting_a_session_leads_to_the_screen(table):
    assert OpenForm(table.gm, "start_session").send().headers["HX-Redirect"] == table.gm.url("table")
