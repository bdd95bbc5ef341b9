"""Play a table from code, through the same gate and checks as a browser. Demos use it."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from games.models.table import new_key
from games.table.actions import creation
from games.table.actions.claim_answers import AnswerClaim
from games.table.actions.claims import AskToJoin
from games.table.actions.seats import Join, must_ask, namesake
from games.table.commit import gate, loading, taps
from games.table.commit.snapshot import Snapshot


def _new_id() -> str:
    return secrets.token_hex(8)


class Script:
    _held: list[taps.Tap] | None = None

    def __init__(self, kind: str, name: str, gm: str, *players: str) -> None:
        self._known = creation.found(kind, name, gm)
        self._seats = {gm: self._known.table.party.chair}
        joins = (Join(name=player, key=new_key()) for player in players)
        self._submit([gate.system_tap(self._known.table.id, each) for each in joins])

    @property
    def snapshot(self) -> Snapshot:
        self._known = loading.current(self._known.table.id, self._known)
        return self._known

    def join(self, name: str) -> int:
        """Seat a newcomer. If they have to be let in, whoever holds the chair does it."""
        table = self.snapshot.table
        if must_ask(self.snapshot):
            ask = AskToJoin(name=name, key=new_key())
            asked = gate.submit_as_system(table.id, ask, known=self._known)
            answer = AnswerClaim(claim=asked.revision, allow=True)
            chair = table.keys[table.party.chair]
            self._known = gate.submit(taps.Tap(table.id, chair, _new_id(), answer), asked)
        else:
            join = Join(name=name, key=new_key())
            self._known = gate.submit_as_system(table.id, join, known=self._known)
        self._seats.pop(name, None)
        return self.seat(name)

    @contextmanager
    def together(self) -> Iterator[None]:
        """Hold the block's taps, and commit them at its end as one batch, which costs far less.

        Until then, nothing shows their effects. Every table waits for a batch, so keep it short.
        """
        held: list[taps.Tap] = []
        self._held = held
        try:
            yield
        finally:
            self._held = None
        self._submit(held)

    def _submit(self, batch: list[taps.Tap]) -> None:
        if self._held is not None:
            self._held += batch
        elif batch:
            self._known = gate.submit_batch(batch, self._known)

    def seat(self, name: str) -> int:
        if name not in self._seats:
            person = namesake(self.snapshot.table.party, name)
            if person is None:
                raise KeyError(name)
            self._seats[name] = person.seat
        return self._seats[name]

    def tap(
        self,
        sender: str,
        op: str,
        /,
        *,
        acting_for: str | None = None,
        faces: Sequence[int | None] | None = None,
        tap_id: str = "",
        **args: object,
    ) -> int:
        """Send a command as the person named, and return the table's revision afterwards."""
        table = (self._known if self._held else self.snapshot).table
        message = {
            "id": tap_id or _new_id(),
            "op": op,
            "args": args,
            "seat": self.seat(acting_for) if acting_for else None,
            "faces": faces,
        }
        tap = taps.read(table.id, table.keys.get(self.seat(sender), ""), message)
        self._submit([tap])
        return self._known.revision
