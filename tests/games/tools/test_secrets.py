"""Two tables that differ only in a secret look the same to everyone who is not in on it."""

import pytest

from tests.support.witness import who_can_tell

SECRETS = {
    "a roll for me and the GM": (
        ("Mara", "tools.roll", {"text": "d20 lie", "seen_by": "me and the GM", "faces": [3]}),
        ("Mara", "tools.roll", {"text": "2d6 steal", "seen_by": "me and the GM", "faces": [6, 6]}),
        {"Sam", "Mara"},
    ),
    "a roll for the GM": (
        ("Mara", "tools.roll", {"text": "d20", "seen_by": "the GM", "faces": [3]}),
        ("Mara", "tools.roll", {"text": "d20", "seen_by": "the GM", "faces": [19]}),
        {"Sam"},
    ),
    "how many dice a blind roll came to": (
        ("Mara", "tools.send", {"text": "/br 2d6! luck", "faces": [1, 2]}),
        ("Mara", "tools.send", {"text": "/br 2d6! luck", "faces": [6, 6, 5, 4]}),
        {"Sam"},
    ),
    "a whisper": (
        ("Mara", "tools.send", {"text": "/w Tom Trust me"}),
        ("Tom", "tools.send", {"text": "/w Mara Run"}),
        {"Mara", "Tom"},
    ),
    "a note": (
        ("Sam", "tools.note", {"text": "The butler"}),
        ("Sam", "tools.note", {"text": "The cook", "page": 2}),
        {"Sam"},
    ),
    "a saved roll": (
        ("Tom", "tools.save_roll", {"text": "d4 poison"}),
        ("Tom", "tools.save_roll", {"text": "d8 healing"}),
        {"Tom"},
    ),
}


def then_a_new_gm(table, sender, op, fields):
    yield table.tap(sender, op, **fields)
    yield table.tap("Sam", "table.hand_over", seat=table.seat("Priya"))


@pytest.mark.parametrize("secret", SECRETS)
def test_only_those_entitled_can_tell_two_secrets_apart(table, secret):
    *taps, entitled = SECRETS[secret]
    evenings = (then_a_new_gm(table, *each) for each in taps)
    assert who_can_tell(table, *evenings, "dice") == entitled
