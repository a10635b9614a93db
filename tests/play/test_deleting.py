from datetime import timedelta

from django.utils import timezone

from campaigns.edits import Edits
from campaigns.models import Campaign
from characters import sheet_edits
from characters.models import Character
from play.chat import free_rolls
from play.models import Ask, Timer
from play.scene import clock, requests
from tests.characters.pages import OpenForm, accepted, text
from tests.play.evening import close, night, roll, say, start


def delete(person, character):
    accepted(person.post("delete_character", character.pk))


def own_part(person, route, *args):
    """A page without the feed beside it."""
    return text(person.client.get(person.url(route, *args), headers={"HX-Request": "true"}).text)


def test_they_leave_the_party_and_whatever_was_waiting_on_them(table):
    wren, brand = table.thief, table.fighter
    night(table, wren)
    session = start(table)
    clock.start_clock(table.gm.actor)
    roll(table.player, wren, "open_locks")
    roll(table.player, wren, "hide_in_shadows")
    clock.add_timer(table.gm.actor, name="Torch", turns=6)
    Timer.objects.update(bearer=wren)
    requests.ask_for_roll(table.gm.actor, action_id="save")

    delete(table.player, wren)

    for page in [
        ("table",),
        ("ask_for_roll",),
        ("close_session", session.number),
        ("stash",),
        ("reveal_rolls", 2),
    ]:
        assert "Wren" not in own_part(table.gm, *page), page
    assert "Wren" not in own_part(table.other_player, "table")
    assert "no longer there" in table.player.post("roll", wren.pk, "open_locks").text
    assert table.player.get("sheet", wren.pk).url == table.player.url("departed")
    assert [ask.character for ask in Ask.objects.all()] == [brand]
    accepted(close(table, session, {brand: 4}))
    assert [entry.character for entry in session.ledger.all()] == [brand]


def test_the_player_or_the_gm_brings_them_back_whole(table):
    wren = table.thief
    night(table, wren)
    before = own_part(table.player, "sheet", wren.pk)

    for person in (table.player, table.gm):
        delete(table.gm, wren)
        assert "Recently deleted (1)" in own_part(person, "table")
        assert "Wren" in own_part(person, "departed")
        accepted(person.post("restore_character", wren.pk))

        assert own_part(table.player, "sheet", wren.pk) == before


def test_others_neither_see_them_nor_bring_them_back(table):
    delete(table.player, table.thief)

    for person in (table.other_player, table.spectator):
        assert "Wren" not in own_part(person, "departed")
        assert "Recently deleted" not in own_part(person, "table")
        assert person.post("restore_character", table.thief.pk).status_code == 403


def test_after_thirty_days_it_is_too_late(table):
    delete(table.player, table.thief)
    Character.with_deleted.update(deleted_at=timezone.now() - timedelta(days=30, seconds=1))

    assert "Wren" not in own_part(table.gm, "departed")
    assert table.gm.post("restore_character", table.thief.pk).status_code == 409


def test_one_whose_class_the_house_rules_have_dropped_stays_deleted(table):
    Campaign.objects.update(house_rules={"classes": {"scout": {"like": "thief"}}})
    scout = table.player.create("Lark", "scout")
    delete(table.player, scout)
    Campaign.objects.update(house_rules={})

    assert "no longer have a place for Lark" in table.player.post("restore_character", scout.pk).text


def test_their_notes_leave_the_search(table):
    sheet_edits.edit_notes(
        table.player.actor, character_id=table.thief.pk, edits=Edits.over({}, notes="Basilisk")
    )

    def finds():
        return "Wren’s notes" in table.gm.client.get(table.gm.url("search"), {"q": "basilisk"}).text

    assert finds()
    delete(table.player, table.thief)
    assert not finds()
    accepted(table.player.post("restore_character", table.thief.pk))
    assert finds()


def test_a_fireball_that_hit_them_too_can_still_be_voided(table, dice):
    hit = [table.thief.pk, table.fighter.pk]
    dice.load(3)
    card = say(table.gm, "1d6")
    free_rolls.apply_total(table.gm.actor, card=card, character_ids=hit, target_ids=[], effect="damage")
    delete(table.player, table.thief)

    free_rolls.void_loose_roll(table.gm.actor, card=card)

    assert Character.objects.get().hit_points == 8


def test_renaming_a_retainer_keeps_an_employer_who_may_yet_be_brought_back(table):
    hireling = table.player.create("Tam", "fighter")
    OpenForm(table.player, "edit_identity", hireling.pk).save(is_retainer="on", employer_id=table.thief.pk)
    delete(table.player, table.thief)

    form = table.player.get("edit_identity", hireling.pk).context["form"]

    assert form["employer_id"].value() in dict(form.fields["employer_id"].choices)
    OpenForm(table.player, "edit_identity", hireling.pk).save(name="Tom")
    assert Character.objects.get(name="Tom").employer_id == table.thief.pk
