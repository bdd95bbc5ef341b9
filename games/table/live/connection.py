"""One connected screen: what it was last sent, and whether it is keeping up."""

import secrets
import time
from collections.abc import Awaitable, Callable
from typing import Any

from autobahn.exception import Disconnected
from pydantic_core import to_json

from games import limits
from games.engine.people import Viewer
from games.table.commit.table_info import TableInfo
from games.table.screens.page_request import PageRequest
from games.table.screens.patcher import Patcher

Receive = Callable[[], Awaitable[Any]]
Send = Callable[[Any], Awaitable[None]]

# Close codes. After GONE the browser loads the page again, which explains.
GONE = 4403
CROWDED = 4429
NOT_READING = 4408


class Connection:
    """Adds the back-pressure that Daphne lacks, which would buffer without limit.

    Now and then a frame carries a random token. A browser that does not echo it is not reading,
    and is disconnected before its backlog grows large.
    """

    __slots__ = (
        "_echo_token",
        "_outbox",
        "_patches",
        "_send",
        "_unread",
        "answers",
        "authorised_by",
        "closed",
        "fetching",
        "last_sent",
        "page_request",
        "patcher",
        "viewer",
    )

    def __init__(
        self, send: Send, page_request: PageRequest, viewer: Viewer, patcher: Patcher
    ) -> None:
        self._send = send
        self.page_request = page_request
        self.viewer = viewer
        # The seats, keys and chair from which `viewer` was worked out.
        self.authorised_by: TableInfo | None = None
        self.patcher = patcher
        # Replies to its taps, which travel with the next frame.
        self.answers: list[dict[str, Any]] = []
        self.fetching = False
        self.closed = False
        self.last_sent = time.monotonic()
        self._outbox: list[dict[str, Any]] = []
        self._patches = 0
        self._unread = 0
        self._echo_token = ""

    def queue(self, frame: dict[str, Any]) -> None:
        """Number and encode a frame. `flush` sends it."""
        if self.closed:
            return
        if self._echo_token and self._unread > limits.UNREAD_BYTES // 2:
            self.queue_close(NOT_READING)
            return
        # The browser counts patches too, and reconnects to be redrawn if the two disagree.
        self._patches += bool(frame.get("patch"))
        frame["patches"] = self._patches
        if self.answers:
            frame["answers"], self.answers = self.answers, []
        if self._unread > limits.UNREAD_BYTES // 4 and not self._echo_token:
            # The echo will prove that all before it was read, so the count starts again.
            frame["echo"] = self._echo_token = secrets.token_hex(4)
            self._unread = 0
        text = to_json(frame).decode()
        self._unread += 0 if "echo" in frame else len(text)
        self.last_sent = time.monotonic()
        self._outbox.append({"type": "websocket.send", "text": text})

    def queue_close(self, code: int) -> None:
        if not self.closed:
            self.closed = True
            self._outbox.append({"type": "websocket.close", "code": code})

    async def flush(self) -> None:
        while self._outbox:
            try:
                await self._send(self._outbox.pop(0))
            except Disconnected:
                # The browser has begun to close, and Daphne has yet to say so.
                self.closed = True
                self._outbox.clear()

    async def send(self, frame: dict[str, Any]) -> None:
        self.queue(frame)
        await self.flush()

    async def close(self, code: int) -> None:
        self.queue_close(code)
        await self.flush()

    def echoed(self, token: object) -> None:
        if self._echo_token and token == self._echo_token:
            self._echo_token = ""
