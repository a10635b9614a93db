from contextlib import suppress
from unittest.mock import patch

import pytest

from campaigns.models import Event
from characters.creation import introduce
from characters.models import Character
from exchange.models import ImportDraft
from rules.errors import Refused
from tests.cast import Table
from tests.exchange.imports.files import PARTY, item, odo, sample, wren
from tests.exchange.imports.pages import Preview, imported, upload

HEADER = "Name,Class,Level,STR,INT,WIS,DEX,CON,CHA,HP,AC,Gear\n"


def row(character_class="Fighter", *, name="Pip", level=1, con=10, ac="", gear=""):
    return f'{name},{character_class},{level},10,10,10,10,{con},10,6,{ac},"{gear}"\n'


def carried(character):
    return {each.name: each for each in character.items.all()}


def test_a_player_imports_their_own_character_with_all_that_it_has(table):
    character = imported(table.player, wren(), favoured="open_locks")
    items = carried(character)

    assert (character.player, character.title) == (table.player.member, "Level 3 thief")
    assert (character.hit_points, character.max_hit_points, character.coins) == (5, 9, {"gp": 37})
    assert (character.xp_points, character.xp_quarters, character.figures.armour_class) == (2603, 0, 5)
    assert list(items) == ["Leather Armour", "Dagger", "Arrows", "Backpack"]
    assert (items["Arrows"].tag, items["Dagger"].equipped) == ("arrows", True)
    assert "Owes 20 gp to the ferryman." in table.player.get("sheet", character.pk).text
    assert "Lättfingr" in table.player.client.get(table.player.url("search"), {"q": "ferryman"}).text


def test_a_preview_saves_nothing(table):
    events = Event.objects.count()

    assert "Brannoch" in Preview(table.gm, PARTY).page.text
    assert (Character.objects.count(), Event.objects.count()) == (0, events)


def test_a_gm_hands_out_a_party_from_files_and_pasted_cells(table):
    preview = Preview(
        table.gm, PARTY, pasted="Player\t" + HEADER.replace(",", "\t") + "olga\t" + row().replace(",", "\t")
    )
    preview.save({"player_id": table.player.member.pk})
    brannoch, ysolde, pip = Character.objects.all()

    assert [each.player for each in (brannoch, ysolde, pip)] == [
        table.player.member,
        None,
        table.other_player.member,
    ]
    assert (brannoch.xp, ysolde.xp, brannoch.ledger.count()) == ("1¾", "½", 2)
    assert (brannoch.figures.armour_class, ysolde.figures.armour_class) == (4, 9)


def test_a_player_cannot_import_for_someone_else(table):
    assert (
        imported(table.player, HEADER + row(), player_id=table.other_player.member.pk).player
        == table.player.member
    )


def test_only_what_the_file_lacks_is_asked(table):
    preview = Preview(table.player, wren(), "Name,Class,STR,INT,WIS,DEX,CON\nPip,Elf,9,9,9,9,9")

    assert (preview.asked(0), preview.asked(1)) == ({"favoured"}, {"cha", "level", "max_hp", "alignment"})


def test_one_unanswered_question_saves_nobody(table):
    reply = Preview(table.gm, PARTY, wren()).save()

    assert (reply.status_code, "A thief favours one skill" in reply.text) == (422, True)
    assert not Character.objects.exists()


def test_a_refusal_part_way_takes_back_everything(table, monkeypatch):
    monkeypatch.setattr("characters.creation.MOST_CHARACTERS", 1)
    events = Event.objects.count()

    reply = Preview(table.gm, HEADER + row("Ranger") + row(name="Tam")).save({"class": "like:fighter"})

    table.campaign.refresh_from_db()
    assert "Nothing was saved. Tam: A campaign holds at most 1" in reply.text
    assert (Character.objects.count(), Event.objects.count(), table.campaign.house_rules) == (0, events, {})


@pytest.mark.parametrize("trouble", [OSError("The power went"), Refused("That player has gone.")])
def test_an_import_that_is_cut_short_keeps_its_progress_and_a_retry_adds_only_the_rest(table, trouble):
    preview = Preview(table.gm, HEADER + row("Ranger") + row("Ranger", name="Tam") + row(name="Una"))
    answers = [{"class": "like:fighter"}] * 2

    def introduce_until_tam(write, character, how):
        if character.name == "Tam":
            raise trouble
        return introduce(write, character, how)

    with patch("exchange.imports.saving.introduce", introduce_until_tam), suppress(OSError):
        assert "Nothing was saved" not in preview.save(*answers).text
    reopened = table.gm.get("preview_import")

    assert "It has saved 1 character," in reopened.text
    assert [card.reading.name for card in reopened.context["cards"]] == ["Tam", "Una"]
    assert [preview.save(*answers).status_code for _ in range(2)] == [200, 200]
    assert [each.name for each in Character.objects.all()] == ["Pip", "Tam", "Una"]
    assert not ImportDraft.objects.exists()


def test_someone_unticked_is_neither_asked_about_nor_saved(table):
    Preview(table.gm, wren(), PARTY).save({"wanted": ""})

    assert [each.name for each in Character.objects.all()] == ["Brannoch", "Ysolde"]


def test_saving_twice_imports_once(table):
    preview = Preview(table.gm, PARTY)

    assert [preview.save().status_code, preview.save().status_code] == [200, 200]
    assert (Character.objects.count(), ImportDraft.objects.count()) == (2, 0)


def test_answers_to_an_earlier_preview_are_not_applied_to_a_later_one(table):
    earlier = Preview(table.gm, PARTY)
    Preview(table.gm, HEADER + row())

    assert (earlier.save().status_code, Character.objects.count()) == (409, 0)


def test_a_namesake_is_pointed_out_and_can_be_renamed(table):
    imported(table.gm, HEADER + row())

    assert "already a character named Pip" in Preview(table.gm, HEADER + row()).page.text
    assert imported(table.gm, HEADER + row(), name="Pip II").name == "Pip II"


def test_a_gm_keeps_a_strange_class_as_a_house_rule(table):
    character = imported(
        table.gm, HEADER + row("Half-Orc/Spy"), **{"class": "like:thief", "favoured": "open_locks"}
    )

    assert character.title == "Level 1 half-orc spy"
    assert character.campaign.house_rules == {"classes": {"half-orc spy": {"like": "thief"}}}
    assert (
        imported(table.player, HEADER + row("Half-orc spy"), favoured="open_locks").title == character.title
    )


def test_a_player_with_a_strange_class_asks_the_gm_or_chooses_another(table):
    preview = Preview(table.player, HEADER + row("Ranger"))

    assert "ask the GM" in preview.page.text
    assert preview.save({"class": "like:fighter"}).status_code == 422
    preview.save({"class": "fighter"})
    assert Character.objects.values_list("traits__class", "notes").get() == ("fighter", "Class: Ranger")


def test_a_level_above_the_top_is_asked_again(table):
    preview = Preview(table.gm, HEADER + row("Halfling", level=9))

    assert "The top level for the halfling class is 8" in preview.save().text
    assert preview.save({"level": 8}).status_code == 200


def test_a_played_character_need_not_meet_a_new_ones_minimums(table):
    preview = Preview(table.player, HEADER + row("Dwarf", con=7))

    assert "needs Constitution 9" in preview.page.text
    assert preview.save().status_code == 200


def test_the_gms_notes_reach_only_the_gm_even_when_a_player_imports(table):
    preview = Preview(table.player, sample("roll20-odo.json"))
    preview.save({"favoured": "open_locks"})
    odo_id = Character.objects.get().pk

    assert "cursed" not in preview.page.text
    for route in ("sheet", "download_character", "edit_notes", "edit_gm_notes"):
        assert "cursed" not in table.player.get(route, odo_id).text
    for route in ("sheet", "download_character", "edit_gm_notes"):
        assert "cursed" in table.gm.get(route, odo_id).text


@pytest.mark.parametrize(
    ("ruleset", "content", "armour_class"),
    [
        ("bx", odo(), 5),
        ("bfrpg", odo(), 15),
        ("bfrpg", wren(), 15),
        ("throw", wren(system__ac__mod=1), 4),
        ("bx", HEADER + row(ac=15), 4),
        ("bfrpg", HEADER + row(ac=15), 15),
        ("bfrpg", HEADER + row(ac=4), 16),
        (
            "bfrpg",
            odo(items=[item("Plate Mail", "armor", armorClass={"value": 17})], system__armorClass__value=13),
            13,
        ),
    ],
    ids=range(8),
)
def test_armour_class_arrives_on_the_campaigns_own_scale(db, ruleset, content, armour_class):
    assert imported(Table(ruleset).gm, content, favoured="open_locks").figures.armour_class == armour_class


def test_weights_arrive_in_the_campaigns_own_unit(db):
    assert carried(imported(Table("bfrpg").gm, wren()))["Dagger"].stats["weight"] == 1


def test_a_race_that_the_rules_lack_is_kept_in_the_notes(table):
    assert imported(table.gm, odo(), favoured="open_locks").notes == "Race: halfling"


def test_typed_gear_is_recognised_from_the_price_list(table):
    gear = "Chain mail, shield, Sword +1, Thieves' tools, 3 torches"
    items = carried(imported(table.gm, HEADER + row(ac=4, gear=gear)))

    assert [name for name, each in items.items() if each.equipped] == ["Chain mail", "shield", "Sword +1"]
    assert (items["Sword +1"].stats["magic"], items["torches"].tag) == (1, "torches")
    assert "Picks for small locks" in items


def test_classic_xp_is_not_raised_to_suit_the_level(db):
    gm = Table(advancement="classic").gm

    assert imported(gm, wren(system__details__xp__value="335"), favoured="open_locks").xp == "335"


def test_a_campaign_that_cannot_take_such_characters_says_so(db):
    assert "which cannot take one" in upload(Table("wasteland").gm, wren()).text


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        ([], "Choose a file, or paste"),
        ([PARTY, wren(_stats__systemId="dnd5e")], "file2: This Foundry file is from Dungeons"),
        ([HEADER + row() * 61], "more than 60 characters"),
    ],
)
def test_a_refused_upload_names_the_file_and_keeps_nothing(table, contents, cause):
    reply = upload(table.gm, *contents)

    assert (reply.status_code, cause in reply.text, ImportDraft.objects.count()) == (422, True, 0)


def test_the_largest_preview_with_every_question_can_be_sent(table):
    preview = Preview(table.gm, "Name,Class\n" + "Pip,Bard\n" * 60)
    answers = dict.fromkeys(["str", "int", "wis", "dex", "con", "cha", "level", "max_hp"], 5)

    preview.save(*[answers | {"class": "like:elf"}] * 60)

    assert Character.objects.count() == 60


def test_what_a_file_says_stays_text(table):
    assert "<b>Pip" not in Preview(table.gm, HEADER + row("<b>Pip", name="<b>Pip", gear="<b>Pip")).page.text


def test_the_preview_says_what_a_thief_still_needs(table):
    shown = Preview(table.gm, wren()).page.text

    assert "A thief favours one skill" in shown
    assert "Open Locks cannot be rolled yet" in shown
    assert "cannot be rolled" not in Preview(table.gm, HEADER + row("Thief", gear="Thieves' tools")).page.text


def test_the_preview_names_a_player_who_has_no_seat(table):
    assert "“Dave”, who has no seat" in Preview(table.gm, "Character,Class,Player\nPip,Elf,Dave").page.text
