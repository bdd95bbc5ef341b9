"""Right-to-left text is isolated whole. Here, [ and { open an isolate, and ] closes it."""

import re

import pytest

from games.engine.bidi import for_display, with_isolates
from games.engine.reports import EntryText
from tests.support.sitting import SCREEN

LAYLA, SAMIA = "ليلى", "سامية"
MIXED = "افتح باب Tom الآن!"


def shown(text):
    return text.translate(str.maketrans("\u2068\u2067\u2069", "[{]"))


@pytest.mark.parametrize(
    "marked",
    [
        f"[{MIXED}]",
        f"[{MIXED}]\nPlain English\n[{LAYLA} 7]",
        f"{{Tom {MIXED}]",
        f"Goal: [{MIXED}]",
        f"The last words of Wren: “[{MIXED}]”",
        f"[{LAYLA}]: 5 − 1",
        f"[{LAYLA}] · [{MIXED}] · offline",
        f"[{LAYLA}] is waiting for [{SAMIA}].",
        f"[{LAYLA}] passes.",
        "[مرحبا Tom]",
        "Nothing to do: 1 − 2",
    ],
)
def test_a_persons_text_is_isolated_whole_and_a_sentence_of_ours_is_not(marked):
    drawn = for_display(re.sub(r"[\[{\]]", "", marked))
    assert shown(drawn) == marked
    assert for_display(drawn) == drawn


def test_an_entry_isolates_each_text_that_it_quotes():
    report = EntryText(f"{LAYLA} helps {SAMIA} to {MIXED} Done.", notes=(f"{SAMIA} 2",))
    marked = with_isolates(report, [LAYLA], {"goals": [MIXED], "ours": f"helps {SAMIA} to"})
    assert shown(marked.text) == f"[{LAYLA}] helps [{SAMIA}] to [{MIXED}] Done."
    assert shown(marked.notes[0]) == f"[{SAMIA}] 2"


def test_a_message_is_isolated_apart_from_the_names_beside_it(table):
    table.join(LAYLA)
    table.join(SAMIA)
    table.tap(LAYLA, "tools.send", text=MIXED)
    table.tap(LAYLA, "tools.send", text=f"/w {SAMIA} {MIXED}")
    table.tap(LAYLA, "tools.send", text=f"/r d6 # {MIXED}")
    page = shown(table.page(SAMIA))
    assert f"[{LAYLA}]: [{MIXED}]" in page
    assert f"[{LAYLA}] whispers to [{SAMIA}]: [{MIXED}]" in page
    assert f"[{LAYLA}] rolled 1d6 for [{MIXED}]" in shown(table.page(SCREEN))


def test_no_isolate_gets_into_a_field_or_an_attribute(table):
    table.join(LAYLA)
    table.tap("Sam", "tools.note", text=MIXED)
    table.tap("Sam", "tools.save_roll", text=f"d6 # {MIXED}")
    table.tap("Sam", "tools.send", text=f"/r d6 # {MIXED}")
    page = table.page("Sam")
    assert f">{MIXED}</textarea>" in page
    assert f'value="{LAYLA}"' in page
    assert f'value="d6 # {MIXED}"' in page
    assert not re.findall("<[^>]*[\u2067-\u2069][^>]*>", page)


def test_a_games_entry_isolates_what_was_typed_earlier(story):
    challenge = story.tap("Sam", "ez.open", actor=story.join(LAYLA), goal=MIXED)
    story.tap("Sam", "ez.roll", challenge=challenge, faces=[5])
    told = shown(" ".join([story.last.text, *story.last.notes]))
    assert f"[{LAYLA}]" in told
    assert f"[{MIXED}]" in told
