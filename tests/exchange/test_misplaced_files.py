"""A file that is brought to the wrong place is told where it goes."""

from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from exchange.backups.archive import verified
from exchange.imports.readers import limits
from rules.errors import Refused
from tests.characters.pages import text
from tests.exchange.archives.files import STORED
from tests.exchange.imports.files import PARTY_ROWS, ods, sample, xlsx
from tests.exchange.imports.pages import upload

WAYS = {
    "campaign": "Choose Import a campaign",
    "backup": "tenfoot restore",
    "house rules": "Bring in a file, on the House rules page",
    "characters": "choose Import characters",
}


def postgres_backup():
    with ZipFile(packed := BytesIO(), "w") as file:
        file.writestr("tables/accounts_user.copy", "")
    return packed.getvalue()


@pytest.fixture
def files(table):
    return {
        "campaign": [STORED.read_bytes()],
        "backup": [STORED.with_name("backup.zip").read_bytes(), postgres_backup()],
        "house rules": [table.gm.get("download_rules").content],
        "characters": [
            table.gm.get("download_character", table.thief.pk).content,
            *map(sample, ("fvtt-Actor-wren.json", "roll20-odo.json", "party.csv")),
            xlsx(Party=PARTY_ROWS),
            ods(PARTY_ROWS),
        ],
    }


@pytest.mark.parametrize("place", WAYS)
def test_each_place_points_every_other_kind_of_file_to_its_own(table, files, tmp_path, place):
    def answer(content):
        if place == "characters":
            return text(upload(table.gm, content))
        file = {"file": SimpleUploadedFile("file", content)}
        if place == "campaign":
            return text(table.gm.client.post(reverse("import_campaign"), file))
        if place == "house rules":
            return text(table.gm.post("upload_rules", data=file))
        (tmp_path / "file").write_bytes(content)
        with pytest.raises(Refused) as refusal, verified(tmp_path / "file"):
            pass
        return str(refusal.value)

    for kind in WAYS.keys() - {place}:
        for content in files[kind]:
            assert WAYS[kind] in answer(content), content[:80]


def test_a_campaign_too_large_to_be_characters_is_still_told_where_it_goes(table, monkeypatch):
    monkeypatch.setattr(limits, "LARGEST_FILE", 1000)
    monkeypatch.setattr("exchange.imports.uploading.LARGEST_UPLOAD", 2000)

    assert WAYS["campaign"] in text(upload(table.gm, STORED.read_bytes()))
