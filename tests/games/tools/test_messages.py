import pytest

from tests.support.sitting import Sitting

SAM, MARA, TOM = 1, 2, 3


@pytest.mark.parametrize(
    ("typed", "to", "said", "audience"),
    [
        ("Hello <b>all</b>", 0, "Mara: Hello <b>all</b>", None),
        ("!really", 0, "Mara: !really", None),
        ("psst", TOM, "Mara whispers to Tom: psst", {MARA, TOM}),
        ("/w tom psst", 0, "Mara whispers to Tom: psst", {MARA, TOM}),
        ("/whisper GM psst", 0, "Mara whispers to Sam: psst", {MARA, SAM}),
        ("/ROLL 2d6 luck", 0, "Mara rolled 2d6 for luck", None),
        ("/r 2d6", TOM, "Mara rolled 2d6: 2", {MARA, TOM}),
        ("/gmroll 2d6", 0, "Mara rolled 2d6: 2", {MARA, SAM}),
        ("/br 2d6", 0, "Mara rolled 2d6: 2", {SAM}),
    ],
)
def test_one_field_speaks_whispers_and_rolls(table, loaded_dice, typed, to, said, audience):
    table.tap("Mara", "tools.send", text=typed, to=to)
    assert (table.last.text, table.last.audience) == (said, audience)
    assert "<b>all" not in table.page("Tom")


@pytest.mark.parametrize("typed", ["/w Tom a trap is here", "/w tom A", "/w TOM A trap"])
def test_a_whisper_that_could_be_for_two_people_is_refused(table, typed):
    table.join("Tom A")
    assert "Tom or Tom A" in table.refused("Mara", "tools.send", text=typed)


def test_quotation_marks_settle_who_a_whisper_is_for(table):
    other = table.join("Tom A")
    for typed, listener, heard in [
        ('/w "Tom" a trap', TOM, "Tom: a trap"),
        ("/w “tom a” trap", other, "Tom A: trap"),
        ("/w Tom run", TOM, "Tom: run"),
    ]:
        table.tap("Mara", "tools.send", text=typed)
        assert table.last.audience == {MARA, listener}
        assert table.last.text == f"Mara whispers to {heard}"


def test_gm_is_ambiguous_once_a_seat_of_that_name_has_handed_on_the_chair(db):
    table = Sitting("ez", "Table", "GM", "Mara", "Tom")
    table.tap("Mara", "tools.send", text="/w GM psst")
    assert table.last.audience == {MARA, SAM}
    table.tap("GM", "table.hand_over", seat=TOM)
    assert "GM or Tom" in table.refused("Mara", "tools.send", text="/w GM psst")


def test_a_whisper_for_somebody_who_has_left_names_them_and_reaches_nobody(table):
    gone = table.join("Tom A")
    table.tap("Sam", "table.remove_seat", seat=gone)
    assert "Tom A has left" in table.refused("Mara", "tools.send", text="psst", to=gone)
    assert "Tom A has left" in table.refused("Mara", "tools.send", text="/r d6", to=gone)
    assert "Tom A has left" in table.refused("Mara", "tools.send", text='/w "Tom A" psst')
    assert "Tom or Tom A" in table.refused("Mara", "tools.send", text="/w Tom A psst")


@pytest.mark.parametrize(
    "start",
    [
        *("/ w", "\\w", "\\ w", "//w", "／w", "\u200f/w", "/W:", "/wTom", "/", "/ gr", "\\br"),
        *("?w", ".w", "!w", "|whisper", "7w", "w", "W/", "whisper", "ok /w", "!gmroll", "/5"),
    ],
)
def test_a_near_miss_of_a_command_is_never_said_aloud(table, start):
    assert "not a command" in table.refused("Mara", "tools.send", text=f"{start} Tom secret")


@pytest.mark.parametrize(
    "typed", ["Ow Tom, that hurt", "and/or", "w00t", "*whisper* hello", ":/", "Whisper it", "/"]
)
def test_ordinary_talk_is_not_taken_for_a_command(table, typed):
    table.tap("Mara", "tools.send", text=typed)
    assert table.last.text == f"Mara: {typed}"


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"text": "/wisper Tom I did it"}, "not a command"),
        ({"text": "/w Tim I did it"}, "give a name"),
        ({"text": "I did it", "to": 99}, "not at this table"),
        ({"text": "I did it", "to": ""}, "whole number"),
        ({"text": "/w Tom"}, "then your message"),
        ({"text": "/roll"}, "no dice"),
        ({"text": " "}, "cannot be empty"),
    ],
)
def test_a_whisper_or_roll_that_goes_wrong_is_never_said_aloud(table, fields, cause):
    assert cause in table.refused("Mara", "tools.send", **fields)
