"""Reading the chronicle, and doing the things that it records."""

import re
from html import unescape

from tests.characters.pages import OpenForm, accepted, text
from tests.play import evening


def fetch(person, route, *args, **query):
    response = person.client.get(person.url(route, *args), query, headers={"HX-Request": "true"})
    assert response.status_code == 200
    return response.text


def markdown(person, number=1):
    return unescape(re.search(r"<textarea[^>]*>(.*)</textarea>", fetch(person, "recap", number), re.S)[1])


def section(person, heading, number=1):
    found = re.search(rf"## {heading}\n\n(.*?)(?=\n\n## |\Z)", markdown(person, number), re.S)
    return found[1].strip() if found else ""


def hits(person, **query):
    return [
        text(each) for each in re.findall(r"<article.*?</article>", fetch(person, "search", **query), re.S)
    ]


def figures(person, route, **query):
    """The table behind each chart, as rows of cells."""
    charts = re.findall(r"<figure.*?</figure>", fetch(person, route, **query), re.S)
    return [
        [
            [text(cell) for cell in re.findall(r"<t[hd][ >].*?</t[hd]>", row)]
            for row in re.findall(r"<tr>.*?</tr>", chart)
        ]
        for chart in charts
    ]


def whole_chronicle(person):
    searches = [{"kind": kind} for kind in ("log", "notes", "roll", "message")]
    searches += [{"outcome": outcome} for outcome in ("good", "dire", "double_one", "long_odds", "untold")]
    return [
        *(fetch(person, route) for route in ("timeline", "progress", "luck")),
        fetch(person, "recap", 1),
        *(fetch(person, "search", **query) for query in [*searches, {"q": "marker"}]),
    ]


def throw(table, dice, action, *faces, by=None, **options):
    """By the thief."""
    wren = table.thief
    dice.load(*faces)
    made = evening.roll(by or table.player, wren, action, **options)
    dice.faces.clear()
    return made


def say(person, line):
    accepted(person.post("say", data={"line": line}))
    return person.campaign.events.latest("number").card


def set_status(table, character, status):
    OpenForm(table.gm, "edit_identity", character.pk).save(status=status)


def gain_coins(person, character, amount):
    OpenForm(person, "shift_coins", character.pk).save(
        amount=abs(amount), sign=amount // abs(amount), coin="gp"
    )


def offered(table, number=1):
    return re.findall(r'name="shown" value="([^"]+)"', fetch(table.gm, "reveal_rolls", number))


def reveal(table, number=1, key=None, **data):
    return table.gm.post("reveal_rolls", number, data=data, key=key)
