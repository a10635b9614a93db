import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.exchange.imports.files import EXPECTED, SAMPLES, as_bytes, sample, wren

WITHOUT_DJANGO = "import sys; sys.modules['django'] = None; from config.cli import main; main()"


def tenfoot_import(*files, given=b""):
    return subprocess.run(
        [sys.executable, "-c", WITHOUT_DJANGO, "import", *files, "--preview"],
        input=given,
        capture_output=True,
        cwd=Path(__file__).parents[3],
    )


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_reads_as_expected_without_django(name):
    printed = json.loads(tenfoot_import(SAMPLES / name).stdout)

    for character, expected in zip(printed, EXPECTED[name], strict=True):
        assert {key: character[key] for key in expected} == expected


def test_several_files_and_standard_input_make_one_list():
    ran = tenfoot_import(SAMPLES / "fvtt-Actor-odo.json", "-", given=sample("party.csv"))

    assert [each["name"] for each in json.loads(ran.stdout)] == ["Odo Thistle", "Brannoch", "Ysolde"]


def test_a_refusal_prints_its_cause_and_no_characters():
    ran = tenfoot_import(SAMPLES / "party.csv", "-", given=as_bytes(wren(_stats__systemId="dnd5e")))

    assert (ran.returncode, ran.stdout) == (1, b"")
    assert b"Dungeons & Dragons 5e" in ran.stderr


def test_an_encoding_other_than_utf_8_is_named():
    ran = tenfoot_import("-", given="Name,Class\nŁucja,Elf\n".encode("cp1250"))

    assert (json.loads(ran.stdout)[0]["name"], b"Windows-1250" in ran.stderr) == ("Łucja", True)


def test_a_missing_file_is_named(tmp_path):
    ran = tenfoot_import(tmp_path / "lost.csv")

    assert (ran.returncode, b"lost.csv: No such file" in ran.stderr) == (1, True)
