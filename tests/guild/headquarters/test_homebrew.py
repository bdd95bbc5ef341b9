from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.engine.refusal import Refusal
from guild.headquarters.rules.neighbourhood import homebrew, spreadsheet
from guild.roster.rules.rookies import ROOKIE_TABLES
from tests.support.sitting import SCREEN, words

SAMPLE = Path(__file__).with_name("homebrew.csv").read_text(encoding="utf-8")


def tables(file):
    return homebrew.merged(ROOKIE_TABLES, spreadsheet.read(spreadsheet.decoded(file)).brews)[0]


def test_a_spreadsheet_adds_what_is_new_and_changes_only_the_cells_given():
    found = tables(SAMPLE.encode())
    otter, tinker = found.races[-2], found.classes[-1]
    assert (otter.weight, otter.facts.speed, otter.facts.bonuses) == (
        2,
        25,
        {"dex": 2, "cha": -1},
    )
    assert [(row.facts.name, row.weight) for row in otter.subraces] == [("Rivière", 3)]
    assert (tinker.facts.saves, tinker.archetypes[0].facts.level) == (("con", "int"), 2)
    monk, was = found.classes[5], ROOKIE_TABLES.classes[5]
    assert (monk.weight, monk.facts, monk.archetypes) == (0, was.facts, was.archetypes)


def test_an_empty_cell_keeps_a_bonus_and_a_zero_removes_it():
    dragonborn = tables(b"Type,Name,STR,DEX,CHA\nrace,dragonborn,,1,0").races[0].facts
    assert (dragonborn.name, dragonborn.bonuses) == ("Dragonborn", {"str": 2, "dex": 1})


@pytest.mark.parametrize(
    "file",
    [
        SAMPLE.encode("utf-8-sig"),
        SAMPLE.encode("cp1252"),
        SAMPLE.replace(",", "\t").encode("utf-16"),
        SAMPLE.replace(",", ";").replace("\n", "\r\n").encode(),
        ("Our homebrew\n\n" + SAMPLE.replace("\n", ",\n\n")).encode(),
        SAMPLE.replace("Hit die", " HIT_DIE ").replace(",25,2,-1", ",25 ft,+2.0,−1").encode(),
        "\n".join(
            [
                SAMPLE.split("\n")[0],
                *reversed(SAMPLE.split("\n")[2:3]),
                *SAMPLE.split("\n")[1:2],
                *SAMPLE.split("\n")[3:],
            ]
        ).encode(),
    ],
    ids=["bom", "windows", "unicode-text", "semicolons", "title", "spelling", "child-first"],
)
def test_a_spreadsheet_reads_the_same_however_it_was_saved(file):
    assert tables(file) == tables(SAMPLE.encode())


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Otter,2", "headings Type and Name"),
        ("Type,Name", "nothing under the headings"),
        ("Type,Name,Weight\nrace,Otter,1.5", "Line 2: Weight is “1.5”, but should be a whole"),
        ("Type,Name,Weight\nrace,Otter,-1", "from 0 to 100"),
        ("Type,Name\nbeast,Otter", "race, subrace, class or archetype"),
        ("Type,Name\nrace,", "Line 2 has no Name"),
        ("Type,Name\nrace,Otter\nrace,otter", "Lines 2 and 3"),
        ("Type,Name\nrace,Otter, the Great", "more cells"),
        ('Type,Name\nrace,"Otter\nrace,Vole', "unclosed quote"),
        ("Type,Name,Name\nrace,A,B", "Two columns"),
        ("Type,Name,Hit die\nrace,Otter,d8", "does not apply"),
        ("Type,Name,Belongs to\nsubrace,River,Otter", "not a race here"),
        ("Type,Name,Casting\nclass,Witch,full", "casting ability"),
        ("PK\3\4\0\0", "not CSV text"),
    ],
)
def test_a_bad_spreadsheet_is_refused_with_the_cause(text, reason):
    with pytest.raises(Refusal, match=reason):
        tables(text.encode())


def test_an_upload_is_previewed_and_changes_nothing_until_it_is_added_once(hall):
    client, url = hall.client("Tom"), hall.base("Tom") + "homebrew/"
    preview = client.post(url, {"file": SimpleUploadedFile("ours.csv", SAMPLE.encode("cp1252"))})
    assert "new subrace Rivière Belongs to Otterfolk · Weight 3 · CHA 1" in words(preview.text)
    assert hall.campaign.rookie_tables == ROOKIE_TABLES
    revision = hall.snapshot.revision
    for _ in range(2):
        assert client.post(url, {"text": SAMPLE, "add": "1", "nonce": "n" * 32}).status_code == 302
    assert (hall.campaign.rookie_tables, hall.snapshot.revision) == (
        tables(SAMPLE.encode()),
        revision + 1,
    )


def test_bad_rows_are_kept_for_mending_and_the_shared_screen_cannot_upload(hall):
    page = hall.client("Tom").post(hall.base("Tom") + "homebrew/", {"text": "Type,Name\nelf,<b>"})
    assert "Line 2" in page.text
    assert "elf,&lt;b&gt;</textarea>" in page.text
    assert hall.get(SCREEN, "homebrew/").status_code == 403


def test_the_downloaded_tables_are_inert_and_read_back_unchanged(hall):
    hall.tap(
        "Tom", "hq.homebrew", brews={0: {"kind": "race", "name": "=1+1", "bonuses": {"str": -1}}}
    )
    file = hall.get("Tom", "rookies.csv").content
    assert b'"\'=1+1"' in file
    brews = spreadsheet.read(spreadsheet.decoded(file)).brews
    assert homebrew.merged(hall.campaign.rookie_tables, brews)[0] == hall.campaign.rookie_tables
