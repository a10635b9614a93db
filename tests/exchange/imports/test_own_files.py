"""Tenfoot's own download, out and in again."""

import json
from datetime import date

import pytest
from django.utils import timezone

from campaigns import seating
from campaigns.models import Campaign
from characters import ledger, levels
from play.demo import demo_for
from play.sessions import actions as sessions
from rules.catalogue import RULESETS
from rules.errors import Refused
from tests.cast import Person, Table, account
from tests.characters.pages import accepted
from tests.exchange.imports.files import readings
from tests.exchange.imports.pages import Preview, imported, upload
from tests.play.evening import close, start

COLUMNS = (
    "name",
    "status",
    "level",
    "traits",
    "hit_points",
    "max_hit_points",
    "coins",
    "is_retainer",
    "loyalty",
)
COLUMNS += ("xp_quarters", "xp_points", "skill_points", "notes", "gm_notes", "figures", "load", "states")
LEDGER = ("kind", "quarters", "points", "levels", "hit_points", "xp_after", "level_after", "created_at")


def elsewhere(person, ruleset, **house_rules):
    seat = seating.found_campaign(user=person.user, name="Elsewhere", ruleset=ruleset)
    Campaign.objects.filter(pk=seat.campaign_id).update(house_rules=house_rules)
    return Person(seat.campaign, person.user, seat)


def download(person, character):
    return person.get("download_character", character.pk).content


def shown(character):
    character = type(character).objects.get(pk=character.pk)
    return {column: getattr(character, column) for column in COLUMNS} | {
        "employer": str(character.employer),
        "marks": {key: value for key, value in character.marks.items() if value},
        "items": list(
            character.items.values_list("name", "kind", "quantity", "equipped", "stats", "tag", "notes")
        ),
        "spells": list(character.spells.values_list("name", "level", "prepared", "spent")),
        "rolls": list(character.saved_rolls.values_list("name", "expression")),
        "ledger": [
            (entry.is_undone, *(getattr(entry, each) for each in LEDGER))
            for entry in character.ledger.order_by("pk")
        ],
    }


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_played_party_arrives_with_all_that_its_sheets_show(db, dice, ruleset):
    user = account("Greta", is_host=True)
    campaign = demo_for(user, ruleset)
    gm = Person(campaign, user, campaign.members.get(user=user))
    first, second, *_ = party = list(campaign.characters.all())
    campaign.characters.filter(pk=first.pk).update(
        is_retainer=True, employer=second, loyalty=9, gm_notes="A spy"
    )
    first.saved_rolls.create(name="Oil", expression="1d8")
    first.spells.create(name="Hex", level=3, prepared=2, spent=1)
    levels.grant_level(gm.actor, character_id=first.pk, reason="A wish", hit_points=3, skill_points=2)
    ledger.undo_entry(gm.actor, character_id=first.pk, entry_id=first.ledger.latest("pk").pk)
    ledger.adjust_xp(gm.actor, character_id=first.pk, amount=3, reason="Daring")
    other = elsewhere(gm, ruleset, **campaign.house_rules)

    preview = Preview(other, *(download(gm, each) for each in party))

    assert set().union(*map(preview.asked, range(len(party)))) == {"player_id"}
    assert preview.save().status_code == 200
    assert {each.name: shown(each) for each in other.campaign.characters.all()} == {
        each.name: shown(each) for each in party
    }


def test_one_who_rolled_to_advance_comes_to_classic_xp_with_their_levels_worth(table):
    veteran = table.player.create("Ash", "fighter", level=3)

    copy = imported(elsewhere(table.gm, "bx", advancement="classic"), download(table.player, veteran))

    assert copy.xp == "4,000"


def test_an_imported_ledger_names_its_sessions_and_can_still_be_corrected(table):
    thief = table.thief
    sessions.start_session(table.gm.actor, played_on=date(2026, 1, 1))
    sessions.close_session(table.gm.actor, number=1, awards={thief.pk: 3})
    other = elsewhere(table.gm, "throw")
    copy = imported(other, download(table.player, thief))

    assert (copy.xp, copy.ledger.get().reason.startswith("Session 1.")) == ("¾", True)
    other.post("undo_entry", copy.pk, copy.ledger.get().pk)
    copy.refresh_from_db()
    assert copy.xp == "0"


def test_an_added_class_comes_along(db):
    table = Table(classes={"scout": {"like": "thief"}})
    scout = table.player.create("Pip", "scout")

    copy = imported(elsewhere(table.gm, "bx"), download(table.player, scout))

    assert (copy.traits, copy.campaign.house_rules) == (
        scout.traits,
        {"classes": {"scout": {"like": "thief"}}},
    )


def test_a_character_moves_between_the_old_school_rulesets_but_no_further(table):
    file = download(table.player, table.player.create("Pip", "fighter", wares=["chainmail"]))

    assert imported(elsewhere(table.gm, "bfrpg"), file).figures.armour_class == 15
    assert "is made for “B/X" in upload(elsewhere(table.gm, "wasteland"), file).text


def test_the_download_is_named_for_the_character_and_linked_only_for_those_who_may_have_it(table):
    pk = table.player.create('Zoë "/Z"').pk
    link = table.player.url("download_character", pk)

    assert table.player.client.get(link)["Content-Disposition"].endswith("zo%C3%AB-z.tenfoot.json")
    assert [link in each.get("sheet", pk).text for each in (table.player, table.gm, table.other_player)] == [
        True,
        True,
        False,
    ]


ENTRY = {"kind": "award", "created_at": "2026-01-01T00:00:00Z"}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "A newer Tenfoot"),
        ({"format": "tenfoot-campaign"}, "not a character’s"),
        ({"ruleset": "chess"}, "no ruleset “chess”"),
        ({"coins": {"caps": 3}}, "no “caps”"),
        ({"items": [{"name": "Axe", "kind": "weapon", "stats": {"damage_die": 1}}]}, "“Axe”"),
        ({"saved_rolls": [{"name": "Oil", "expression": "d"}]}, "“Oil”"),
        ({"ledger": [ENTRY | {"quarters": -1}]}, "does not add up"),
        ({"ledger": [ENTRY | {"levels": 1}]}, "does not add up"),
        ({"ledger": [ENTRY | {"kind": "reversal", "reverses": 0}]}, "undoes nothing"),
    ],
)
def test_a_file_that_tenfoot_could_not_have_written_is_refused(table, change, cause):
    with pytest.raises(Refused, match=cause):
        readings(json.loads(download(table.player, table.thief)) | change)


def test_a_spell_that_a_file_lists_many_times_stays_within_what_a_sheet_holds(table):
    file = json.loads(download(table.player, table.thief))
    file["spells"] = [{"name": "Sleep", "level": 1, "prepared": 99, "spent": 99}] * 400

    character = imported(table.player, json.dumps(file))

    [spell] = json.loads(download(table.player, character))["spells"]
    assert (spell["prepared"], spell["spent"]) == (99, 99)


def test_a_sheet_beyond_the_files_limits_is_refused_with_the_cause(table):
    type(table.thief).objects.update(max_hit_points=10_004)

    reply = table.player.get("download_character", table.thief.pk)

    assert reply.status_code == 409
    assert "Wren does not fit in a character’s file" in reply.text


@pytest.mark.parametrize("as_spreadsheet", [False, True])
def test_xp_and_levels_from_elsewhere_are_no_part_of_this_campaigns_story(table, as_spreadsheet):
    session = start(table)
    accepted(close(table, session, {table.fighter: 4}))
    user = account("Gus")
    campaign = demo_for(user, "bx")
    veteran = campaign.characters.filter(ledger__levels=1).first()
    file = json.loads(download(Person(campaign, user), veteran))
    for line in file["ledger"]:
        line["created_at"] = timezone.now().isoformat()
    sheet = "Name,Class,Level,STR,INT,WIS,DEX,CON,CHA,HP,XP,Banked XP\nPip,Fighter,2,9,9,9,9,9,9,5,2250,1\n"

    newcomer = imported(table.gm, sheet if as_spreadsheet else json.dumps(file))

    recap = table.gm.get("recap", session.number).context["text"]
    assert recap.partition("## XP and levels")[2].strip() == "- **Brand**: 1 XP"
    moments = [each for chapter in table.gm.get("timeline").context["chapters"] for each in chapter.moments]
    assert [each.what for each in moments if each.name == newcomer.name] == ["joined the party afterwards"]
