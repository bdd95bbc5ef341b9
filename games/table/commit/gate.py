"""The write gate. Taps from sockets and forms all pass through `commit`."""

import logging
import secrets
from collections.abc import Mapping, Sequence
from typing import Any

from asgiref.sync import async_to_sync
from django.db import InterfaceError, OperationalError, transaction

from games.engine.dice import FacesNeeded
from games.engine.refusal import Refusal
from games.table.commit import applying, broadcast, damage, loading
from games.table.commit.action import Action
from games.table.commit.batch import Batch
from games.table.commit.snapshot import Snapshot
from games.table.commit.taps import Tap, TapResult

log = logging.getLogger(__name__)

# The database is down, locked or full. Nothing was stored, and the same tap can be sent again.
UNAVAILABLE = (OperationalError, InterfaceError)
FAULT = "Something went wrong in Tableside, and nothing was changed. The server's log says what."


class _Fault(Exception):
    """A tap failed in a way that no rule foresaw, perhaps half written."""


def commit(taps: Sequence[Tap], known: Mapping[int, Snapshot]) -> list[TapResult]:
    """Apply taps in one transaction, each on its own merits. The caller then tells the tables."""
    try:
        return _in_one_transaction(taps, known)
    except _Fault as fault:
        # The whole batch is rolled back. Bisecting it finds the fault, with no savepoint per tap.
        if len(taps) > 1:
            return commit(taps[: len(taps) // 2], known) + commit(taps[len(taps) // 2 :], known)
        if damage.noticed(fault):
            return [TapResult(None, Refusal(damage.FOR_PLAYERS))]
        log.exception("%s failed", taps[0].command.op)
        return [TapResult(None, Refusal(FAULT))]


def _in_one_transaction(taps: Sequence[Tap], known: Mapping[int, Snapshot]) -> list[TapResult]:
    with transaction.atomic():
        try:
            return _lock_and_apply(taps, known)
        except UNAVAILABLE:
            raise
        except Exception as error:
            raise _Fault from error


def _lock_and_apply(taps: Sequence[Tap], known: Mapping[int, Snapshot]) -> list[TapResult]:
    results, latest, batch = [], dict(known), Batch(taps)
    for tap in taps:
        results.append(result := _attempt(batch, tap, latest.get(tap.table)))
        if result.snapshot:
            latest[tap.table] = result.snapshot
    batch.flush()
    return results


def _attempt(batch: Batch, tap: Tap, known: Snapshot | None) -> TapResult:
    revision = batch.revisions.get(tap.table)
    if revision is None:
        return TapResult(None, Refusal("This table no longer exists."))
    snapshot = None
    try:
        snapshot = loading.at_revision(tap.table, revision, known)
        return applying.apply(batch, snapshot, tap)
    except Refusal as refusal:
        return TapResult(snapshot, refusal)
    except FacesNeeded as need:
        return TapResult(snapshot, need=need)


def submit(tap: Tap, known: Snapshot | None = None) -> Snapshot:
    """Commit one tap from a form or a script, and tell its table. Raises what refuses it."""
    return submit_batch([tap], known)


def submit_batch(taps: Sequence[Tap], known: Snapshot | None) -> Snapshot:
    """As `submit`, for several at one table. The first refusal is raised, and the others stand."""
    table_id = taps[0].table
    results = commit(taps, {table_id: known} if known else {})
    done = [each.snapshot for each in results if each.snapshot and not (each.need or each.refusal)]
    if done:
        revisions = {table_id: done[-1].revision}
        transaction.on_commit(lambda: async_to_sync(broadcast.publish_revisions)(revisions))
    for result in results:
        if error := result.need or result.refusal:
            raise error
    return done[-1]


def system_tap(table_id: int, action: Action[Any], tap_id: str = "") -> Tap:
    """An action on the server's own authority: the view has decided that it is allowed."""
    return Tap(table_id, None, tap_id or secrets.token_hex(8), action)


def submit_as_system(
    table_id: int, action: Action[Any], tap_id: str = "", known: Snapshot | None = None
) -> Snapshot:
    return submit(system_tap(table_id, action, tap_id), known)
