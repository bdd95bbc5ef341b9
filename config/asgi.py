"""Pages, static files and sockets as one ASGI application."""

from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.core.asgi import get_asgi_application
from servestatic import ServeStaticASGI

from config.proxy import behind_proxies
from games.live.consumer import TableConsumer

pages = ServeStaticASGI(
    get_asgi_application(),
    root=settings.STATIC_ROOT,
    prefix=settings.STATIC_URL,
    immutable_file_test=".*",
)
application = ProtocolTypeRouter(
    {"http": behind_proxies(pages), "websocket": TableConsumer.as_asgi()}
)
