"""Exporting and importing, as people do it."""

from io import StringIO
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse

from campaigns import seating
from campaigns.models import Campaign, DisplayLink, Member, Role, SeatLink
from exchange.archives import format
from exchange.archives.tables import TABLE_OF
from exchange.models import DiscordChannel
from jobs.models import Job
from jobs.working import work_through
from tests.campaigns.steps import edit_seat
from tests.cast import Person
from tests.characters.pages import accepted, read, text
from tests.exchange.archives.files import STORED, file_of, new_path


@pytest.fixture(autouse=True)
def _no_bell(monkeypatch):
    monkeypatch.setattr("jobs.kinds.ring", lambda: None)


def finished(person, address):
    assert "<progress" in person.client.get(address).text
    work_through()
    return person.client.get(address)


def download(gm):
    link = finished(gm, gm.post("export_campaign")["HX-Redirect"]).context["job"].result["link"]
    (path := new_path()).write_bytes(gm.client.get(link).getvalue())
    return path


def upload(person, content, **options):
    file = SimpleUploadedFile("keep.tenfoot", content)
    return person.client.post(reverse("import_campaign"), {"file": file}, **options)


def test_a_campaign_moves_and_its_seats_are_claimed_again(table):
    edit_seat(table.gm, table.other_player, role=Role.GM)
    wren, otto = table.thief, table.outsider

    page = finished(otto, upload(otto, download(table.other_player).read_bytes()).url)

    assert "The Keep is here, and you sit as its GM, Olga." in text(page)
    gm = Person(otto.user.seats.get().campaign, otto.user)
    assert page.context["job"].result["link"] == gm.url("people")
    assert "Nobody holds the seats of Greta, Paul, Sam" in read(gm, "people")
    assert not list(page.context["job"].folder.glob("*.tenfoot"))
    accepted(gm.post("issue_unclaimed_links"))
    phone = Client()
    arrived = phone.post(SeatLink.objects.get(member__name="Paul").get_absolute_url(), follow=True)
    assert (arrived.context["character"].name, arrived.context["campaign"]) == (wren.name, gm.campaign)
    assert "Nobody holds the seats of Greta, Sam" in read(gm, "people")
    assert "Nobody holds" not in read(table.gm, "people")


def test_the_file_holds_no_credential(table):
    seating.change_display(table.gm.actor, renew=True)
    seating.issue_seat_links(table.gm.actor)
    accepted(table.gm.post("say", data={"line": "Hello"}, key="a-request-key"))
    hook = {"webhook_id": "424242424242", "token": "a-webhook-token", "topics": [], "event_number": 10**6}
    DiscordChannel.objects.create(campaign=table.campaign, **hook)
    links = (*table.campaign.invites.all(), *SeatLink.objects.all(), DisplayLink.objects.get())
    secrets = [link.token for link in links] + [table.gm.user.password, table.gm.user.username]

    with ZipFile(download(table.gm)) as file:
        content = "".join(file.read(name).decode() for name in file.namelist())

    assert "Hello" in content
    assert [each for each in (*secrets, "a-request-key", "a-webhook-token") if each in content] == []


def test_only_a_current_gm_can_fetch_the_finished_file(table):
    edit_seat(table.gm, table.other_player, role=Role.GM)
    download(table.other_player)
    assert "Download the file made" in read(table.gm, "campaign_settings")

    edit_seat(table.gm, table.other_player, role=Role.PLAYER)

    assert table.other_player.get("download_campaign").status_code == 403
    assert table.outsider.get("download_campaign").status_code == 404
    assert "whole campaign" not in read(table.other_player, "campaign_settings")
    assert table.gm.get("download_campaign").getvalue().startswith(b"PK")


def test_two_taps_make_one_job_and_only_the_newest_file_is_kept(table):
    download(table.gm)
    assert table.gm.post("export_campaign")["HX-Redirect"] == table.gm.post("export_campaign")["HX-Redirect"]

    work_through()

    exports = Job.objects.filter(kind="export_campaign").order_by("created_at")
    assert [job.folder.exists() for job in exports] == [False, True]


@pytest.mark.parametrize(
    ("limits", "name", "most", "cause"),
    [
        (TABLE_OF[Member], "most", 3, "4 rows of seats, and an import takes 3 at most"),
        (format, "LARGEST_FILE", 0, "1 MB, and"),
        (format, "LARGEST_UNPACKED", 0, "1 MB unpacked, and"),
    ],
)
def test_no_file_is_made_that_an_import_would_refuse(table, monkeypatch, limits, name, most, cause):
    monkeypatch.setitem(vars(limits), name, most)

    page = finished(table.gm, table.gm.post("export_campaign")["HX-Redirect"])

    assert cause in text(page)
    assert table.gm.get("download_campaign").status_code == 302


def test_what_is_plainly_wrong_is_refused_beside_the_field(table):
    for content, cause in ((b"PNG", "not a Tenfoot"), (file_of({}, version=7).read_bytes(), "version 7")):
        response = upload(table.gm, content)
        assert (response.status_code, cause in text(response)) == (422, True)
    assert not Job.objects.filter(kind="import_campaign").exists()


def test_a_fault_deep_in_the_file_is_shown_on_the_jobs_page(table, tables):
    tables["events"][-1]["actor"] = 99

    page = finished(table.gm, upload(table.gm, file_of(tables).read_bytes()).url)

    assert "nothing was imported" in text(page)
    assert Campaign.objects.count() == 1


def test_one_import_at_a_time_for_each_person(table):
    upload(table.gm, STORED.read_bytes())

    assert "still running" in text(upload(table.gm, STORED.read_bytes()))


def test_too_large_an_upload_is_refused_unread(table):
    response = upload(table.gm, b"PK", CONTENT_LENGTH=str(2 * format.LARGEST_FILE))

    assert (response.status_code, "limit of 500 MB" in response.text) == (409, True)


def test_importing_needs_an_account_and_the_forms_token(table):
    forged = Client(enforce_csrf_checks=True)
    forged.cookies = table.gm.client.cookies

    assert upload(table.player, STORED.read_bytes()).status_code == 403
    edit_seat(table.gm, table.player, role="gm")
    assert upload(table.player, STORED.read_bytes()).url == reverse("account")
    assert Client().post(reverse("import_campaign")).url.startswith(reverse("sign_in"))
    assert forged.post(reverse("import_campaign")).status_code == 403


def test_from_the_shell(table, tmp_path):
    path, said = tmp_path / "keep.tenfoot", StringIO()

    call_command("export_campaign", table.campaign.pk, path, stdout=said)
    call_command("import_campaign", path, "--gm", "Otto", stdout=said)

    assert reverse("people", args=[table.outsider.user.seats.get().campaign_id]) in said.getvalue()
    with pytest.raises(CommandError, match="File exists"):
        call_command("export_campaign", table.campaign.pk, path)
    with pytest.raises(CommandError, match="No account is called Nemo"):
        call_command("import_campaign", path, "--gm", "Nemo")


def test_the_shell_exports_into_a_folder_only_if_it_is_there(table, tmp_path):
    stick = tmp_path / "stick"
    with pytest.raises(CommandError, match="There is no folder"):
        call_command("export_campaign", table.campaign.pk, f"{stick}/")

    stick.mkdir()
    call_command("export_campaign", table.campaign.pk, f"{stick}/", stdout=StringIO())

    assert [path.suffix for path in stick.iterdir()] == [".tenfoot"]
