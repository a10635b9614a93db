"""What people type is shown as text, and never runs."""

from datetime import date
from unittest.mock import patch

import pytest
from django.utils.html import escape

from campaigns import prose
from campaigns.prose import as_html as markdown
from campaigns.prose import without_html
from play.sessions import actions as sessions
from tests.campaigns.steps import opened, rename_campaign, seat_link

MARKUP = '"><xmp id=typed>'


def test_names_stay_text_on_every_page_about_people(client, table):
    rename_campaign(table, MARKUP)
    person = table.seat(MARKUP)
    invite = table.campaign.invites.get(role="player").get_absolute_url()
    link = seat_link(table, person)

    for response in [
        client.get(invite),
        client.post(invite, {"name": MARKUP}),
        client.get(link),
        person.client.get("/"),
        person.client.post(seat_link(table, table.player)),
        table.gm.get("people"),
        table.gm.get("seat_links"),
        table.gm.get("edit_member", person.member.pk),
    ]:
        assert "<xmp" not in response.text, response.request["PATH_INFO"]
        assert escape(MARKUP) in response.text, response.request["PATH_INFO"]


def test_a_log_is_markdown_and_its_html_stays_text(table):
    sessions.start_session(table.gm.actor, played_on=date(2026, 1, 1))
    table.gm.post("edit_log", 1, data=opened(table.gm, "edit_log", 1) | {"log": f"**Ogres** {MARKUP}"})

    page = table.player.get("session", 1).text

    assert "<strong>Ogres</strong>" in page
    assert "&lt;xmp id=typed&gt;" in page


def test_a_text_is_read_once_however_many_look_at_it_and_again_when_it_changes(table):
    sessions.start_session(table.gm.actor, played_on=date(2026, 1, 1))
    markdown.cache_clear()

    with patch.object(prose, "tokens_of", wraps=prose.tokens_of) as reading:
        for word in ("Ogres", "Trolls"):
            table.gm.post("edit_log", 1, data=opened(table.gm, "edit_log", 1) | {"log": f"*{word}*"})
            for reader in (table.gm, table.player, table.player):
                assert f"<em>{word}</em>" in reader.get("session", 1).text

    assert reading.call_count == 2


@pytest.mark.parametrize("address", ["javascript:alert(1)", "JaVaScRiPt&#58;alert(1)", "data:text/html,x"])
def test_a_link_cannot_run_a_script(address):
    assert "href" not in markdown(f"[map]({address})")


def test_an_image_becomes_a_link_so_that_no_browser_calls_another_site():
    html = markdown("![map](https://example.org/map.png)")

    assert "<img" not in html
    assert 'href="https://example.org/map.png"' in html


@pytest.mark.parametrize("log", ["3 < 4", "I <3 ogres", "<https://example.org>", r"\<b>"])
def test_a_log_with_no_html_is_downloaded_as_it_was_typed(log):
    assert without_html(log) == log


def test_a_backslash_does_not_undo_the_escaping_of_html():
    assert without_html(r"\\<b> \<i>") == r"\\\<b> \<i>"
