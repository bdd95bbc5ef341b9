"""Serves the collected files. Their URLs change with their contents, so browsers keep them."""

from typing import Any

from django.conf import settings
from servestatic import ServeStaticASGI

# Nothing that is kept for good is ever revalidated, and these come to 1 KB of a first load.
_VALIDATORS = (b"etag", b"last-modified")


def with_static_files(application: Any) -> Any:
    files = ServeStaticASGI(
        application,
        root=settings.STATIC_ROOT,
        prefix=settings.STATIC_URL,
        immutable_file_test=".*",
        allow_all_origins=False,
        mimetypes={".webmanifest": "application/manifest+json"},
    )

    async def serve(scope: Any, receive: Any, send: Any) -> None:
        async def send_less(event: dict[str, Any]) -> None:
            if headers := event.get("headers"):
                event["headers"] = [each for each in headers if each[0].lower() not in _VALIDATORS]
            await send(event)

        is_static = scope["path"].startswith(settings.STATIC_URL)
        await files(scope, receive, send_less if is_static else send)

    return serve
