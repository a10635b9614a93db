"""Wherever a character is picked from a list, those who share a name can be told apart."""

from tests.characters.pages import read
from tests.play.evening import ask, monsters, start

PORTERS = ("Porter (Paul’s, no. 1)", "porter (Paul’s, no. 2)", "Porter (Olga’s)")


def test_every_list_of_characters_tells_namesakes_apart(table):
    for player, name in ((table.player, "Porter"), (table.player, "porter"), (table.other_player, "Porter")):
        player.create(name)
    wren, [ogre] = table.thief.pk, monsters(table, "Ogre", hit_points=9)
    session = start(table)
    ask(table, "save:0", *table.campaign.characters.all())
    table.gm.post("say", data={"line": "d6"})
    total = table.campaign.events.latest("number").card
    lists = [
        ("ask_for_roll",),
        ("table",),
        ("roll_for_foe", ogre.pk, "monster_attack"),
        ("apply_total", total),
        ("roll_with_options", wren, "attack"),
        ("give_coins", wren),
        ("take_coins",),
        ("edit_identity", wren),
        ("sheet", wren),
        ("session", session.number),
        ("close_session", session.number),
        ("award_late", session.number),
        ("search",),
        ("progress",),
        ("odds_of_a_roll",),
    ]

    pages = {address[0]: read(table.gm, *address) for address in lists}

    assert [route for route, page in pages.items() if not all(name in page for name in PORTERS)] == []
    assert "Wren (" not in pages["ask_for_roll"]
