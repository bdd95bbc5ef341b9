"""One browser's socket."""

from typing import Any

from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from pydantic_core import from_json

from games import limits
from games.engine.commands import Who
from games.engine.refusal import Refusal
from games.table.commit import gate, taps
from games.table.live import admission, heartbeat, threads
from games.table.live.connection import CROWDED, GONE, Connection
from games.table.live.hub import HUB
from games.table.live.live_table import SCREEN_SEAT, LiveTable


class TableConsumer(AsyncWebsocketConsumer):
    live_table: LiveTable | None = None
    connection: Connection

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop gives each socket a channel, and each message a task and a hop to the
        # database thread. The hub listens for them all, so none of that is needed.
        self.scope, self.base_send = scope, send
        try:
            while True:
                message = await receive()
                await getattr(self, message["type"].replace(".", "_"))(message)
        except StopConsumer:
            pass
        finally:
            if self.live_table:
                await HUB.leave(self.live_table, self.connection)

    async def connect(self) -> None:
        heartbeat.start(HUB)
        request = admission.as_request(dict(self.scope))
        if request is None:
            await self.close()
            return
        try:
            found = await threads.read(admission.locate, request)
        except gate.UNAVAILABLE:
            await self.close()
            return
        # Accepting first lets the browser read the close code, and so tell "no" from "offline".
        await self.accept()
        viewer = found[1].viewer(found[0]) if found else None
        if found is None or viewer is None:
            await self.close(GONE)
            return
        snapshot, page_request = found
        live_table = HUB.live_tables.get(snapshot.table.id)
        seat = viewer.reader or SCREEN_SEAT
        if live_table and live_table.seats_anywhere().count(seat) >= limits.SOCKETS_PER_SEAT:
            await self.close(CROWDED)
            return
        self.connection = Connection(self.base_send, page_request, viewer)
        self.live_table = await HUB.enter(snapshot, self.connection)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        live_table, text = self.live_table, text_data or ""
        if live_table is None or self.connection.closed:
            return
        connection, message = self.connection, {}
        try:
            message = _parse(text)
            if "echo" in message:
                connection.echoed(message["echo"])
            elif not live_table.spend_tap(connection.viewer.reader or SCREEN_SEAT):
                raise Refusal("That is too many taps at once. Wait a moment and try again.")
            elif len(text) > limits.TAP_BYTES:
                raise Refusal(
                    f"That is too long to send: the most is {limits.TAP_BYTES:,} letters."
                )
            elif "ping" in message:
                await connection.send({"rev": live_table.snapshot.revision})
            elif "panels" in message:
                await live_table.watch_panels(connection, message["panels"])
            elif connection.viewer.is_screen:
                raise Refusal(Who.ANYONE.value)
            else:
                HUB.submit(
                    connection,
                    taps.read(live_table.snapshot.table.id, connection.page_request.key, message),
                )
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
