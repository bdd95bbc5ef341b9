"""Give Django a large request body as the file that it arrived in.

Daphne would block the event loop to read it whole. And the system writes out each copy in a burst,
behind which every tap's commit waits.
"""

import asyncio
import os
from typing import IO, Any

from django.core.files.uploadhandler import TemporaryFileUploadHandler
from django.core.handlers.asgi import ASGIRequest

from config.server.proxy import Application

FLUSH_BYTES = 4 * 1024 * 1024


class SpooledRequest(ASGIRequest):
    def __init__(self, scope: Any, body_file: IO[bytes]) -> None:
        super().__init__(scope, scope.get("spooled", body_file))


class PacedUpload(TemporaryFileUploadHandler):
    """Flushes a form's file a little at a time, and then drops the body that it came from."""

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        super().receive_data_chunk(raw_data, start)
        if start % FLUSH_BYTES + len(raw_data) >= FLUSH_BYTES:
            os.fsync(self.file)

    def upload_complete(self) -> None:
        if spooled := getattr(self.request, "scope", {}).get("spooled"):
            spooled.close()


def closing_spooled(application: Application) -> Application:
    async def closing(scope: Any, receive: Any, send: Any) -> None:
        try:
            await application(scope, receive, send)
        finally:
            # Closing it deletes it, and for hundreds of megabytes that would stall the event loop.
            if spooled := scope.pop("spooled", None):
                asyncio.get_running_loop().run_in_executor(None, spooled.close)

    return closing
