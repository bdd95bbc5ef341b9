"""Kill a server again and again during play and payouts, and then audit what it stored.

In full: KILLS=100 uv run --extra server pytest tests/config/server/test_crashes.py -s
"""

import json
import os
import re
import secrets
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from itertools import cycle
from random import Random

from websockets.exceptions import WebSocketException

from tests.support.phone import PATIENCE, Phone
from tests.support.server import Server
from tests.support.services import eventually

KILLS = int(os.environ.get("KILLS", 2))
CUT_OFF = (OSError, HTTPException, WebSocketException)
STORED = """
import json
from games.models import Entry
from guild.models import Balance, Posting, Transfer
print(json.dumps({
    "entries": list(Entry.objects.order_by("number").values_list("table__code", "number", "tap")),
    "payouts": list(Posting.objects.filter(kind="payout").values_list("reverses", flat=True)),
    "transfers": list(Transfer.objects.values_list("source", "target", "amount")),
    "balances": dict(Balance.objects.values_list("account", "amount")),
}))
"""


class HastyPhone(Phone):
    """It does not redraw, so that the server is the busy one when the kill comes."""

    def receive(self):
        frame = json.loads(self.socket.recv(PATIENCE))
        self.revision = frame.get("rev", self.revision)
        if "echo" in frame:
            self.socket.send(json.dumps({"echo": frame["echo"]}))
        if button := re.search(r'"op":"guild.pay_out","args":({.*?})', str(frame)):
            self.pay_out = json.loads(button[1])
        return frame


class Gm:
    """Taps as a browser does: it reconnects, and resends a tap until it is acknowledged."""

    def __init__(self, server, links):
        self.server, self.links = server, links
        self.phone = HastyPhone(server, links.gm)
        self.began_at = self.phone.revision
        self.acknowledged, self.figures = [], Counter()

    def _reconnect(self):
        try:
            self.phone = HastyPhone(self.server, self.links.gm)
        except CUT_OFF:
            return False
        return True

    def tap(self, op, **args):
        tap_id, revision = secrets.token_hex(8), self.phone.revision
        while True:
            try:
                answer = self.phone.answer(self.phone.send(op, tap_id=tap_id, **args))
                break
            except CUT_OFF:
                self.phone.socket.close()
                eventually(self._reconnect, "a reconnection")
                stored = self.phone.revision > revision
                self.figures[f"cut off {'after' if stored else 'before'} their commit"] += 1
        assert answer == {"id": tap_id}, (op, answer)
        self.acknowledged.append(tap_id)
        self.figures[op] += 1
        return self.phone.revision


def play(gm, over):
    gm.tap("ez.roll", challenge=gm.began_at)
    while not over.is_set():
        challenge = gm.tap("ez.open", actor=2)
        for stake in (1, -1, 0):
            gm.tap("ez.spend", acting_for=3, challenge=challenge, stake=stake)
        gm.tap("ez.roll", challenge=challenge)
        # Only its tap's id keeps this one from happening twice.
        gm.tap("tools.roll", text="d20")


def pay(gm, over):
    """A change of wage between payments makes each one move tokens."""
    for wage in cycle((20, 10)):
        job = gm.phone.pay_out
        gm.tap("guild.pay_out", **job)
        gm.tap("guild.reopen", adventure=job["adventure"])
        gm.tap("guild.amend", adventure=job["adventure"], wage=wage)
        if over.is_set():
            return


def audit(before, after, player, payer):
    for gm in player, payer:
        journal = [
            tap
            for code, number, tap in after["entries"]
            if code == gm.links.code and number > gm.began_at
        ]
        assert journal == gm.acknowledged, "the journal is not what was acknowledged"
    postings = after["payouts"][len(before["payouts"]) :]
    assert len(postings) == len(payer.acknowledged) // 3
    sums = Counter()
    for source, target, amount in after["transfers"]:
        sums.update({source: -amount, target: amount})
    assert {account: amount for account, amount in sums.items() if amount} == after["balances"]


def test_no_acknowledged_tap_is_lost_or_repeated_and_the_ledger_balances(tmp_path, backend):
    random, over = Random(KILLS), threading.Event()
    with Server(tmp_path, backend | {"TABLESIDE_TAPS_PER_SECOND": "10000"}) as server:
        player, payer = (Gm(server, server.demo(game)) for game in ("ez", "guild"))
        before = json.loads(server.run_python(STORED))
        with ThreadPoolExecutor() as pool:
            tables = [pool.submit(play, player, over), pool.submit(pay, payer, over)]
            try:
                for _ in range(KILLS):
                    _until_both_are_playing(tables, player, payer)
                    time.sleep(random.uniform(0, 0.3))
                    server.restart()
            finally:
                over.set()
            for table in tables:
                table.result()
        for gm in player, payer:
            gm.phone.socket.close()
        server.kill()
        audit(before, json.loads(server.run_python(STORED)), player, payer)
        assert "ERROR" not in server.log
    print(f"\n{KILLS} kills, {len(player.acknowledged + payer.acknowledged)} taps acknowledged")
    for gm in player, payer:
        print(dict(gm.figures))
        assert sum(n for name, n in gm.figures.items() if name.startswith("cut off")) >= KILLS


def _until_both_are_playing(tables, *gms):
    for table, gm in zip(tables, gms, strict=True):
        so_far = len(gm.acknowledged)
        eventually(lambda: table.done() or len(gm.acknowledged) > so_far)  # noqa: B023
        assert not table.done(), table.exception()
