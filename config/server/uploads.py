"""Stream a large request body to Django: Daphne would block the event loop to read it whole."""

import asyncio
from typing import Any

from config.server.proxy import Application

PIECE_BYTES = 64 * 1024


def in_pieces(application: Application) -> Application:
    async def reading(scope: Any, receive: Any, send: Any) -> None:
        if "spooled" not in scope:
            return await application(scope, receive, send)

        async def next_piece() -> Any:
            await asyncio.sleep(0)
            if piece := spooled.read(PIECE_BYTES):
                return {"type": "http.request", "body": piece, "more_body": True}
            return await receive()

        spooled = scope.pop("spooled")
        try:
            return await application(scope, next_piece, send)
        finally:
            # Closing it deletes it, and for hundreds of megabytes that would stall the event loop.
            asyncio.get_running_loop().run_in_executor(None, spooled.close)

    return reading
