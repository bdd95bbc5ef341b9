"""One browser's session, as a plain ASGI application, on a WebSocket or a `PolledSocket`.

A Channels consumer would give each socket a channel, and each message a hop to the database
thread. The hub listens to the channel layer for all of them, so neither is needed.
"""

from typing import Any

from pydantic_core import from_json

from games import limits
from games.engine.commands import Who
from games.engine.refusal import Refusal
from games.table.commit import applying, gate, taps
from games.table.commit.snapshot import Snapshot
from games.table.live import admission, heartbeat, threads
from games.table.live.connection import CROWDED, GONE, Connection, Receive, Send
from games.table.live.hub import HUB
from games.table.live.live_table import SCREEN_SEAT, LiveTable
from games.table.screens.patcher import Patcher


async def table_socket(scope: Any, receive: Receive, send: Send) -> None:
    heartbeat.start(HUB)
    if (await receive())["type"] != "websocket.connect":
        return
    admitted = await _admit(scope, send)
    if admitted is None:
        return
    connection = admitted[1]
    live_table = await HUB.enter(*admitted)
    # Or its first snapshot would stay in memory for as long as the socket is open.
    del admitted
    try:
        while (event := await receive())["type"] == "websocket.receive":
            if not connection.closed:
                await _handle(live_table, connection, event.get("text") or "")
    finally:
        await HUB.leave(live_table, connection)


async def _admit(scope: Any, send: Send) -> tuple[Snapshot, Connection] | None:
    """Accept the socket, or close it and return None."""
    request = admission.as_request(dict(scope))
    try:
        found = await threads.read(admission.locate, request) if request else None
    except gate.UNAVAILABLE:
        request = None
    if request is None:
        await send({"type": "websocket.close"})
        return None
    # Accepting first lets the browser read the close code, and so tell "no" from "offline".
    await send({"type": "websocket.accept"})
    viewer = found[1].viewer(found[0]) if found else None
    if found is None or viewer is None:
        await send({"type": "websocket.close", "code": GONE})
        return None
    snapshot, page_request = found
    live_table = HUB.live_tables.get(snapshot.table.id)
    seat = viewer.reader or SCREEN_SEAT
    if live_table and live_table.seats_anywhere().count(seat) >= limits.SOCKETS_PER_SEAT:
        await send({"type": "websocket.close", "code": CROWDED})
        return None
    return snapshot, Connection(send, page_request, viewer, Patcher(request.GET.dict()))


async def _handle(live_table: LiveTable, connection: Connection, text: str) -> None:
    message = {}
    try:
        message = _parse(text)
        if "echo" in message:
            connection.echoed(message["echo"])
        elif not live_table.spend_tap(connection.viewer.reader or SCREEN_SEAT):
            raise Refusal("That is too many taps at once. Wait a moment and try again.")
        elif len(text) > limits.TAP_BYTES:
            raise Refusal(f"That is too long to send: the most is {limits.TAP_BYTES:,} letters.")
        elif "ping" in message:
            await connection.send({"rev": live_table.snapshot.revision})
        elif "panels" in message:
            await live_table.watch_panels(connection, message["panels"])
        elif connection.viewer.is_screen:
            raise Refusal(Who.ANYONE.value)
        else:
            tap = taps.read(live_table.snapshot.table.id, connection.page_request.key, message)
            if applying.needs_preparing(tap):
                await live_table.prepare(tap)
            HUB.submit(connection, tap)
    except Refusal as refusal:
        tap_id = message.get("id")
        tap_id = tap_id[:40] if isinstance(tap_id, str) else None
        connection.answers.append({"id": tap_id, "refused": str(refusal)})
        await connection.send({})


def _parse(text: str) -> dict[str, Any]:
    try:
        message = from_json(text, allow_inf_nan=False)
    except ValueError:
        raise Refusal(taps.UNREADABLE) from None
    if not isinstance(message, dict):
        raise Refusal(taps.UNREADABLE)
    return message
