"""Two tables that differ only in a secret look the same to everyone who is not in on it."""

import pytest
from django.db import transaction

from games.gate import loading
from games.screens import painting
from games.screens.frame import Studio
from games.screens.tally import _count_for
from games.screens.vantage import Vantage, page_named
from tests.support.sitting import SCREEN

EVERYONE = {"Sam", "Mara", "Tom", "Priya", SCREEN}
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


def witness(table, sender, op, fields):
    """All that each viewer is sent or can fetch, through a secret and a change of GM."""
    facts, studio, drawn = table.snapshot.table, Studio(), {}
    seen = {name: [] for name in EVERYONE}

    def look():
        for name in EVERYONE:
            key = facts.screen_key if name == SCREEN else facts.keys[table.seat(name)]
            for page, acting_for in (("", None), ("dice", None), ("", table.seat("Mara"))):
                vantage = Vantage(key, "http://testserver", "/", page_named(page), (), acting_for)
                if viewer := vantage.viewer(table.snapshot):
                    found = vantage.fetch(table.snapshot, viewer)
                    drawing = studio.draw(table.snapshot, vantage, viewer, frozenset(), found)
                    patch = painting.patches(drawn.get(vantage), drawing)
                    seen[name].append((table.snapshot.revision, patch))
                    drawn[vantage] = drawing

    with transaction.atomic():
        look()
        table.tap(sender, op, **fields)
        look()
        table.tap("Sam", "table.hand_over", seat=table.seat("Priya"))
        look()
        for name in EVERYONE:
            seen[name] += [table.page(name, path) for path in ("", "journal/", "recap/1.md")]
        transaction.set_rollback(True)
    _count_for.cache_clear()
    table._known = loading.current(facts.id)
    return seen


@pytest.mark.parametrize("secret", SECRETS)
def test_only_those_entitled_can_tell_two_secrets_apart(table, secret):
    one, other, entitled = SECRETS[secret]
    first, second = witness(table, *one), witness(table, *other)
    assert {name for name in EVERYONE if first[name] != second[name]} == entitled
