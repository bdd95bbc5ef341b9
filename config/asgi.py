"""Pages, static files, sockets and polls as one ASGI application."""

import os
from typing import Any

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

from config.data import data_folder

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
data_folder.create()
django_application = get_asgi_application()

# These import models, so Django has to be set up first.
from config.data import startup  # noqa: E402
from config.server.proxy import behind_proxies  # noqa: E402
from config.server.request_cycles import without_late_disconnect  # noqa: E402
from config.server.static_files import with_static_files  # noqa: E402
from config.server.uploads import SpooledRequest, closing_spooled  # noqa: E402
from games.table.live.consumer import table_socket  # noqa: E402
from games.table.live.polling import table_poll  # noqa: E402
from games.table.views.large_bodies import POLL_PREFIX  # noqa: E402

django_application.request_class = SpooledRequest
_django = without_late_disconnect(django_application)


async def _dynamic(scope: Any, receive: Any, send: Any) -> None:
    # Polls go round Django, which would give each one that is held a thread.
    polls = scope["path"].startswith(f"{POLL_PREFIX}/")
    await (table_poll if polls else _django)(scope, receive, send)


startup.collect_static_files()
# Static files are for anybody, even through a proxy that is refused: its page needs them.
pages = with_static_files(behind_proxies(_dynamic))
application = ProtocolTypeRouter(
    {"http": closing_spooled(pages), "websocket": behind_proxies(table_socket)}
)
