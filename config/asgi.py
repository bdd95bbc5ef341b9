"""Pages, static files and sockets as one ASGI application."""

from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.core.asgi import get_asgi_application
from servestatic import ServeStaticASGI

from config.bodies import in_pieces
from config.proxy import behind_proxies
from games.live.consumer import TableConsumer

pages = ServeStaticASGI(
    get_asgi_application(),
    root=settings.STATIC_ROOT,
    prefix=settings.STATIC_URL,
    immutable_file_test=".*",
)
application = ProtocolTypeRouter(
    {"http": in_pieces(behind_proxies(pages)), "websocket": TableConsumer.as_asgi()}
)
