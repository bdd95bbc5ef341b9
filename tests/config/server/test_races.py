"""Two processes are each given a tap for the same thing, and let go at the same moment."""

import json
import sqlite3
import time
from contextlib import closing, contextmanager

import pytest

from tests.support.phone import Phone
from tests.support.server import Server
from tests.support.services import eventually

# What the loser is told. The same payout, asked for twice, is simply done.
LOSER_HEARS = {
    "the_last_token": "carries 0 tokens",
    "the_last_upgrade_points": "UP, and the Guild has",
    "one_rookie": "The draft has moved on",
    "one_payout": "",
}


@pytest.fixture(scope="module")
def rivals(tmp_path_factory, backend):
    folder = tmp_path_factory.mktemp("rivals")
    with Server(folder, backend) as one, Server(folder, backend) as other:
        names = list(LOSER_HEARS)
        code = f"from tests.config.server import contests; print(contests.as_json(*{names}))"
        yield (one, other), json.loads(one.run_python(code))
        assert "ERROR" not in one.log + other.log


@contextmanager
def starting_gate(server):
    """Hold the database's lock until both processes are waiting for it."""
    if url := server.env.get("TABLESIDE_DATABASE_URL"):
        import psycopg

        with psycopg.connect(url) as holder:
            holder.execute("LOCK games_table, games_game, games_entry IN EXCLUSIVE MODE")
            yield
            waiting = "SELECT count(*) FROM pg_locks WHERE NOT granted"
            eventually(lambda: holder.execute(waiting).fetchone()[0] >= 2)
    else:
        with closing(sqlite3.connect(server.folder / "data" / "tableside.sqlite3")) as holder:
            holder.execute("BEGIN IMMEDIATE")
            yield
            # SQLite does not say who is waiting.
            time.sleep(0.3)


@pytest.mark.parametrize("contest", LOSER_HEARS)
def test_only_one_of_two_simultaneous_taps_takes_effect(contest, rivals):
    workers, contests = rivals
    (first, *_), (second, *_) = taps = contests[contest]
    with Phone(workers[0], first) as one, Phone(workers[1], second) as other:
        before = one.revision
        with starting_gate(workers[0]):
            sent = [
                (phone, phone.send(op, **args))
                for phone, (_, op, args) in zip((one, other), taps, strict=True)
            ]
        answers = [phone.answer(tap_id) for phone, tap_id in sent]
    assert not [answer for answer in answers if "retry" in answer]
    won, lost = sorted(answer.get("refused", "") for answer in answers)
    assert not won
    assert LOSER_HEARS[contest] in lost if LOSER_HEARS[contest] else not lost
    assert one.revision == other.revision == before + 1
