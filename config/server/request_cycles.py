"""Let reference counting free a finished request, which would wait for a full collection."""

import asyncio
from typing import Any, cast

from django.http import HttpRequest, HttpResponseBase
from django_htmx.middleware import HtmxMiddleware

from config.server.proxy import Application


def without_late_disconnect(application: Application) -> Application:
    """Withhold the disconnect that follows every answer.

    Django raises on it, and the traceback makes a cycle that holds the request and the response.
    """

    async def answering(scope: Any, receive: Any, send: Any) -> None:
        answered = False

        async def sending(message: Any) -> None:
            nonlocal answered
            answered = message["type"] == "http.response.body" and not message.get("more_body")
            await send(message)

        async def receiving() -> Any:
            message = await receive()
            # Django cancels this wait.
            return await asyncio.Future() if answered else message

        await application(scope, receiving, sending)

    return answering


class Htmx(HtmxMiddleware):
    """`request.htmx` refers back to its request, so it is dropped once there is a response."""

    async_capable = False

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        try:
            return cast(HttpResponseBase, super().__call__(request))
        finally:
            delattr(request, "htmx")
