"""Refuse an oversized request from its headers.

Twisted spools a whole body to disk before Daphne or Django hears of the request, so this cannot
be a middleware.
"""

from functools import cached_property
from io import BytesIO
from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest
from django.http import HttpRequest
from django.urls import reverse

from config.server.idle_connections import Channel, is_full
from games import limits
from games.table.views import errors, identity, large_bodies

# A browser shows no answer until it has sent everything, so the rest is read and dropped, for
# this long at most.
LINGER_SECONDS = 30


class BoundedRequest(WebRequest):  # type: ignore[misc]
    _received = 0
    _refused = False

    def __init__(self, *arguments: Any, **options: Any) -> None:
        # Django parses forms. Twisted would do it first, in memory and on the event loop.
        super().__init__(*arguments, **options, parsePOSTFormSubmission=False)

    @cached_property
    def _allowance(self) -> tuple[int, str]:
        """The most that can be sent, and the link that would allow more, if there is one.

        From the headers alone. The view checks a seat's cookie, which takes the database.
        """
        path = self.channel._path.decode("latin-1").partition("?")[0]
        asker = HttpRequest()
        key = self.getCookie(identity.HOST_COOKIE.encode()) or b""
        asker.COOKIES[identity.HOST_COOKIE] = key.decode("latin-1")
        if path.startswith(reverse("host")):
            if identity.is_host(asker):
                return limits.UPLOAD_BYTES, ""
            return limits.FORM_BYTES, "the host link that Tableside printed when it started"
        most, slug = large_bodies.limit_at(path)
        if most == limits.FORM_BYTES or self.getCookie((identity.SEAT_COOKIE + slug).encode()):
            return most, ""
        return limits.FORM_BYTES, "your own link to this table"

    def _check(self, size: int) -> None:
        if not self._refused and size > limits.FORM_BYTES and size > self._allowance[0]:
            self._refuse()

    def _refuse(self) -> None:
        self._refused = True
        page = errors.too_large(*self._allowance)
        page["Content-Length"], page["Connection"] = len(page.content), "close"
        self.transport.write(b"HTTP/1.1 413 Content Too Large\r\n" + page.serialize())
        self.channel.callLater(LINGER_SECONDS, self.transport.abortConnection)

    def gotLength(self, length: int | None) -> None:
        self._check(length or 0)
        if self._refused:
            self.content = BytesIO()
        else:
            super().gotLength(length)

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        self._check(self._received)
        if not self._refused:
            super().handleContentChunk(data)

    def hand_over_body(self, scope: dict[str, Any]) -> None:
        """Leave a large body for `uploads.SpooledRequest`, and Daphne with an empty one."""
        if self._received > limits.MESSAGE_BYTES:
            scope["spooled"], self.content = self.content, BytesIO()

    def process(self) -> Any:
        return self.loseConnection() if self._refused else super().process()


class BoundedFactory(HTTPFactory):  # type: ignore[misc]
    protocol = Channel

    def buildProtocol(self, addr: Any) -> Any:
        if is_full():
            return None
        protocol = super().buildProtocol(addr)
        protocol.requestFactory = BoundedRequest
        return protocol
