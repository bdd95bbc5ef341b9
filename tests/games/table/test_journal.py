import random
import re
from operator import attrgetter

import pytest

from games.engine.people import SCREEN as ONLOOKER
from games.engine.people import Viewer
from games.models import Entry
from games.table.actions.script import Script
from games.table.commit import journal_headings, journal_window, loading
from games.table.commit.journal_window import RECENT
from games.table.commit.snapshot import Part
from games.table.screens import diff, journal_feed
from games.table.screens.journal_feed import Journal
from tests.games.table.undoing import chatter
from tests.support.sitting import SCREEN, words
from tests.support.witness import who_can_tell

REGIONS = attrgetter("log", "result", "alerts")


def entries(table, name):
    return [int(number) for number in re.findall(r'id="e(\d+)"', table.page(name))]


def stage(table, name):
    return words(re.search(r"<main.*?</main>", table.page(name), re.S)[0])


def alerts(table, name, path=""):
    found = re.findall(r"<template data-alert.*?</template>", table.page(name, path), re.S)
    return " ".join(map(words, found))


@pytest.fixture
def rolled(story):
    return story.tap("Sam", "ez.roll", challenge=story.tap("Sam", "ez.open", actor=2), faces=[1])


def test_each_screen_has_the_last_thirty_entries_that_it_may_see(story):
    chatter(story, RECENT, text="Hm")
    before = entries(story, SCREEN)
    chatter(story, RECENT + 5, text="/w Mara Psst")
    assert len(before) == RECENT
    assert entries(story, SCREEN) == entries(story, "Sam") == before
    latest = story.snapshot.revision
    assert entries(story, "Mara") == [*range(latest, latest - RECENT, -1)]


@pytest.mark.parametrize("text", ["Hm", "/w Mara Psst", "/gmroll d6"])
def test_the_result_stays_on_the_stage_however_much_talk_follows(story, rolled, text):
    chatter(story, 2 * RECENT, text=text)
    for name in (SCREEN, "Sam", "Mara"):
        assert "Success." in stage(story, name)


def test_undoing_a_result_brings_back_the_one_before_it(story, rolled):
    chatter(story, 2 * RECENT, text="Hm")
    story.tap("Sam", "table.undo", entry=story.tap("Tom", "tools.roll", text="d6"))
    assert "Success." in stage(story, SCREEN)


def test_nobody_can_tell_whispers_from_typing_by_what_leaves_their_screen(story, rolled):
    def evening(op, texts):
        yield story.tap("Sam", "tools.send", text="/w Priya Wake up")
        for text in texts:
            Script.tap(story, "Tom", op, text=text)
        yield story.tap("Sam", "ez.open", actor=3)

    whispers = evening("tools.send", ["/w Mara Psst"] * 2 * RECENT)
    notes = evening("tools.note", map(str, range(2 * RECENT)))
    assert who_can_tell(story, whispers, notes, "dice") == {"Tom", "Mara"}


def test_a_snapshot_keeps_little_however_long_the_talk(story):
    for text in ("Hm", "/w Mara Psst", "/roll d6"):
        chatter(story, 3 * RECENT, text=text)
    assert len(story.snapshot.journal) < RECENT + 10


def test_a_revealed_roll_is_in_the_journal_once(table):
    roll = table.tap("Mara", "tools.roll", text="d6", seen_by="me and the GM")
    shown = table.tap("Sam", "tools.reveal", entry=roll)
    for name in ("Sam", "Mara", SCREEN):
        assert {roll, shown} & set(entries(table, name)) == {shown}


def test_a_whisper_and_a_call_wait_on_every_page_of_their_seat_alone(story):
    story.tap("Sam", "tools.send", text="/w Mara Run")
    story.tap("Sam", "ez.open", actor=2)
    chatter(story, RECENT + 5, text="Hm")
    for path in ("", "dice/"):
        assert "whispers to Mara: Run" in alerts(story, "Mara", path)
        assert "A challenge for Mara" in alerts(story, "Mara", path)
    assert alerts(story, "Sam") == alerts(story, SCREEN) == ""
    assert alerts(story, "Sam", "as/2/") == "Your turn. Go back to the table."


def test_a_call_that_is_undone_is_withdrawn(story):
    story.tap("Sam", "table.undo", entry=story.tap("Sam", "ez.open", actor=2))
    assert "A challenge" not in alerts(story, "Mara")


def test_a_turn_is_known_on_the_other_pages(story):
    story.tap("Sam", "ez.open", actor=2)
    assert "Your turn" in alerts(story, "Mara", "dice/")
    assert "Your turn" not in alerts(story, "Tom", "dice/")


@pytest.mark.parametrize("seed", range(4))
def test_the_window_shows_everyone_what_the_whole_journal_would(table, monkeypatch, seed):
    """Whether it is kept up entry by entry, or read from the database."""
    for module in (journal_window, journal_headings, journal_feed):
        monkeypatch.setattr(module, "ALERT_REVISIONS", 150)
    rng, snapshot, carried = random.Random(seed), table.snapshot, Journal()
    own = Entry.objects.filter(table=snapshot.table.id)
    viewers = [ONLOOKER, *(Viewer(seat, seat == 1, seat) for seat in range(1, 5))]
    whole = snapshot.journal
    for _ in range(12):
        talk, hidden, results, calls = (rng.choice([0.02, 0.5, 0.98]) for _ in range(4))
        for number in range(snapshot.revision + 1, snapshot.revision + 51):
            seats = sorted(rng.sample(range(1, 5), 2))
            entry = own.create(
                table_id=snapshot.table.id,
                number=number,
                tap=str(number),
                op="tools.send" if rng.random() < talk else "ez.roll",
                game=snapshot.game.number,
                seat=seats[0],
                shown=True,
                audience=f",{seats[0]},{seats[1]}," * (rng.random() < hidden),
                concerns=f",{seats[1]}," * (rng.random() < calls),
                verdict="Success." * (rng.random() < results),
                undo="seat",
                undone=rng.random() < 0.1,
            )
            added = tuple(loading.journal_entries(own.filter(pk=entry.pk)))
            snapshot, whole = snapshot.after(number, None, added), added + whole
            carried.follow(snapshot)
            shown = [REGIONS(carried.feed(viewer)) for viewer in viewers]
        assert loading.current(snapshot.table.id).journal == snapshot.journal
        for journal in (snapshot.journal, whole):
            fresh = Journal()
            fresh.follow(snapshot._replace(journal=journal))
            assert [REGIONS(fresh.feed(viewer)) for viewer in viewers] == shown
        # The latest results are undone, with some other entry.
        for _ in range(3):
            standing = [each for each in snapshot.journal if each.verdict and not each.undone]
            going = (*standing[: rng.choice([1, 5, RECENT])], rng.choice(snapshot.journal))
            own.filter(number__in=[each.number for each in going]).update(undone=True)
            snapshot = loading.refreshed(snapshot, Part.JOURNAL)
            assert loading.current(snapshot.table.id).journal == snapshot.journal
        whole = tuple(loading.journal_entries(own.shown().order_by("-number")))


def test_a_new_entry_is_sent_alone_even_with_earlier_play_below_it(story):
    chatter(story, RECENT, text="Hm")
    journal, gm = Journal(), Viewer(1, True, 1)
    journal.follow(story.snapshot)
    before = journal.feed(gm).log
    story.tap("Tom", "tools.send", text="Well")
    journal.follow(story.snapshot)
    ((region, (added, *kept)),) = diff.patches(before, journal.feed(gm).log)
    assert (region, words(added), kept) == ("journal", "Tom: Well", [RECENT - 1, "earlier"])
