"""Seeded nonsense is refused with a sentence, or played. It never causes a fault.

FUZZ_ROUNDS=20 runs twenty times as much; FUZZ_SEED=1 runs a different lot.
"""

import json
import os
from collections import Counter
from functools import partial
from random import Random

import pytest
from django.db import transaction

from config import registry
from games.engine.refusal import Refusal
from games.table.actions.script import Script
from games.table.commit import applying, gate, loading, taps
from games.table.commit.registry import REGISTRY
from games.table.views.identity import SEAT_COOKIE
from guild import demo as guild_demo
from tests.games.table.access.inventing import JUNK, NUMBERS, TEXTS, Inventor
from tests.support.phone import Phone
from tests.support.sitting import AllPanelsClient

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 1))
SEED = os.environ.get("FUZZ_SEED", "0")
TAPS_A_ROUND = 150


def _downtime():
    table = guild_demo.make()
    guild_demo.pay(table)
    return table


def _briefing():
    table = guild_demo.found()
    guild_demo.brief(table)
    return table


STARTS = {
    **{f"{name} demo": partial(registry.make_demo, name) for name in registry.demos()},
    **{
        f"new {kind}": partial(Script, kind, "The Test Table", "Sam", "Mara", "Tom")
        for kind in REGISTRY.offered
    },
    "downtime": _downtime,
    "briefing": _briefing,
}


def commands_at(snapshot):
    """Those that could apply. Every other is refused before its arguments are looked at."""
    owners = [None, snapshot.tools.rules, REGISTRY.campaign(snapshot.table.kind)]
    owners += [snapshot.game.rules] if snapshot.game else []
    return [op for op in REGISTRY.commands if REGISTRY.owners.get(op) in owners]


class Monkey(Inventor):
    """Looks at somebody's screen, then presses what is there, or makes something up."""

    def __init__(self, random, table_id):
        super().__init__(random)
        self.snapshot, self.client = loading.current(table_id), AllPanelsClient()
        self.look()

    def look(self):
        table, pick = self.snapshot.table, self.random.choice
        self.key = table.keys[pick([table.party.chair, pick(list(table.keys))])]
        self.client.cookies[SEAT_COOKIE + table.slug] = self.key
        pages = [f"{n}/" for n, page in REGISTRY.pages.items() if page.kind in ("", table.kind)]
        base = pick([f"/t/{table.slug}/"] * 9 + [f"/screen/{table.screen_key}/"])
        query = {"n": pick(range(12)), pick(["adventure", "character"]): pick(range(4))}
        response = self.client.get(base + pick(["", pick(pages)]), query)
        assert response.status_code == 200
        self.offers.buttons = {}
        self.offers.feed(response.text)

    def message(self, number):
        pick, chance = self.random.choice, self.random.random
        if self.snapshot.table.paused:
            return {"id": f"t{number}", "op": "table.pause", "args": {"paused": False}}
        ops = commands_at(self.snapshot)
        ops = list(self.offers.buttons) if self.offers.buttons and chance() < 0.5 else ops
        # Most of the table's own commands would end the game before it had been tried.
        op = pick([op for op in ops if not op.startswith("table.") or chance() < 0.2] or ops)
        op = "table.undo" if chance() < 0.03 else op
        offered = pick(self.offers.buttons.get(op, [{"args": {}}]))
        given = offered["args"] if chance() < 0.8 else {}
        message = offered | {"id": f"t{number}", "op": op}
        message["args"] = self.arguments(REGISTRY.commands[op], given)
        if chance() < 0.1:
            message["seat"] = pick(range(8))
        if chance() < 0.05:
            message["faces"] = [pick([1, 2, 6, 20, *NUMBERS[:2]]) for _ in range(pick(range(4)))]
        return self.spoiled(message) if chance() < 0.1 else message

    def tap(self, message):
        """Returns how it ended."""
        try:
            tap = taps.read(self.snapshot.table.id, self.key, message)
        except Refusal:
            return "unreadable"
        (result,) = gate.commit([tap], {tap.table: self.snapshot})
        assert result.refused != gate.FAULT, message
        moved = result.snapshot.revision > self.snapshot.revision
        self.snapshot = result.snapshot
        if moved or self.random.random() < 0.05:
            self.look()
        return "played" if moved else "refused"


@pytest.mark.parametrize("start", STARTS)
def test_no_command_causes_a_fault_or_breaks_a_screen(start, db, monkeypatch):
    random = Random(f"{start} {SEED}")
    monkeypatch.setattr(applying, "chance", lambda sides: random.randint(1, sides))
    table_id, endings = STARTS[start]().snapshot.table.id, Counter()
    for _ in range(ROUNDS):
        with transaction.atomic():
            monkey = Monkey(random, table_id)
            endings.update(monkey.tap(monkey.message(number)) for number in range(TAPS_A_ROUND))
            assert monkey.snapshot == loading.current(table_id)
            transaction.set_rollback(True)
    print(start, dict(endings))
    assert len(endings) == 3


def frames(inventor):
    pick = inventor.random.choice
    yield from (b"", b"\xff\x00", "", "{", "NaN", '"\\ud800"', "[" * 5000, "9" * 5000, "x" * 70_000)
    yield from map(json.dumps, JUNK)
    # Leaving the table rightly closes the socket.
    for op in [op for op in REGISTRY.commands if op != "table.remove_seat"] * ROUNDS:
        message = {"id": op.replace(".", "-"), "op": op, "seat": None, "faces": None}
        message["args"] = inventor.arguments(REGISTRY.commands[op])
        text = json.dumps(inventor.spoiled(message))
        yield pick([text, text, text[: pick(range(len(text)))], text.replace('"', '"\\udc00', 1)])
    for word in "ping", "echo", "id", "panels":
        yield from (json.dumps({word: pick([*JUNK, *TEXTS])}) for _ in range(5))


def test_no_frame_causes_a_fault_or_closes_its_socket(server, closing):
    links = server.demo("ez")
    # Spread over the players, so that few are turned away unread as too many taps.
    phones = [closing(Phone(server, link)) for link in links.players]
    for number, frame in enumerate(frames(Inventor(Random(SEED)))):
        phones[number % len(phones)].socket.send(frame)
    for phone in phones:
        phone.settle()
        answers = [answer for frame in phone.frames for answer in frame.get("answers", [])]
        assert len(answers) > len(REGISTRY.commands) / len(phones)
        assert not [a for a in answers if a.get("retry") or a.get("refused") == gate.FAULT]
