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
from games.table.live.connection import CROWDED, GONE, Watcher
from games.table.live.hub import HUB
from games.table.live.live_table import SCREEN_SEAT, Room


class TableConsumer(AsyncWebsocketConsumer):
    room: Room | None = None
    watcher: Watcher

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
            if self.room:
                await HUB.leave(self.room, self.watcher)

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
        snapshot, vantage = found
        room = HUB.rooms.get(snapshot.table.id)
        seat = viewer.reader or SCREEN_SEAT
        if room and room.seats_anywhere().count(seat) >= limits.SOCKETS_PER_SEAT:
            await self.close(CROWDED)
            return
        self.watcher = Watcher(self.base_send, vantage, viewer)
        self.room = await HUB.enter(snapshot, self.watcher)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        room, text = self.room, text_data or ""
        if room is None or self.watcher.closed:
            return
        watcher, message = self.watcher, {}
        try:
            message = _parse(text)
            if "echo" in message:
                watcher.echoed(message["echo"])
            elif not room.spend_tap(watcher.viewer.reader or SCREEN_SEAT):
                raise Refusal("That is too many taps at once. Wait a moment and try again.")
            elif len(text) > limits.TAP_BYTES:
                raise Refusal(
                    f"That is too long to send: the most is {limits.TAP_BYTES:,} letters."
                )
            elif "ping" in message:
                await watcher.send({"rev": room.snapshot.revision})
            elif watcher.viewer.is_screen:
                raise Refusal(Who.ANYONE.value)
            else:
                HUB.submit(watcher, taps.read(room.snapshot.table.id, watcher.vantage.key, message))
        except Refusal as refusal:
            tap_id = message.get("id")
            tap_id = tap_id[:40] if isinstance(tap_id, str) else None
            watcher.answers.append({"id": tap_id, "refused": str(refusal)})
            await watcher.send({})


def _parse(text: str) -> dict[str, Any]:
    try:
        message = from_json(text, allow_inf_nan=False)
    except ValueError:
        raise Refusal(taps.UNREADABLE) from None
    if not isinstance(message, dict):
        raise Refusal(taps.UNREADABLE)
    return message
