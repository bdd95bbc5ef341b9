"""Pages, static files and sockets as one ASGI application."""

from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.core.asgi import get_asgi_application
from servestatic import ServeStaticASGI

from config.server.proxy import behind_proxies
from config.server.request_limits import in_pieces
from games.table.live.consumer import TableConsumer

pages = ServeStaticASGI(
    get_asgi_application(),
    root=settings.STATIC_ROOT,
    prefix=settings.STATIC_URL,
    immutable_file_test=".*",
)
application = ProtocolTypeRouter(
    {"http": in_pieces(behind_proxies(pages)), "websocket": TableConsumer.as_asgi()}
)
