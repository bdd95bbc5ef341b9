import pytest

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


def test_a_whisper_goes_to_the_longest_name_that_fits(table):
    junior = table.join("Tom Junior")
    table.tap("Mara", "tools.send", text="/w Tom Junior run")
    assert table.last.audience == {MARA, junior}


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"text": "/wisper Tom I did it"}, "not a command"),
        ({"text": "/w Tim I did it"}, "give a name"),
        ({"text": "I did it", "to": 99}, "not at this table"),
        ({"text": "I did it", "to": ""}, "whole number"),
        ({"text": "/roll"}, "no dice"),
        ({"text": " "}, "cannot be empty"),
    ],
)
def test_a_whisper_or_roll_that_goes_wrong_is_never_said_aloud(table, fields, cause):
    assert cause in table.refused("Mara", "tools.send", **fields)
