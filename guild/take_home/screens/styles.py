"""The app's own stylesheets as one text, with their imports, typeface and pictures inside."""

from base64 import b64encode
from functools import cache
from pathlib import PurePath

from django.conf import settings

_SHEETS = (
    *(f"games/table/css/{name}.css" for name in ("base", "controls", "pieces", "results", "pages")),
    "games/pictures/stills.css",
    "guild/guild.css",
    "guild/take_home/take_home.css",
)
_TYPES = {".woff2": "font/woff2", ".svg": "image/svg+xml"}


def _read(path: str) -> bytes:
    return (settings.BASE_DIR / "static" / path).read_bytes()


def _embedded(path: str) -> str:
    return f"data:{_TYPES[PurePath(path).suffix]};base64,{b64encode(_read(path)).decode()}"


@cache
def stylesheet() -> str:
    # An ordinary start has no use for the parsers.
    from games.bundling.styles import Styles

    styles = Styles(_read, _embedded)
    return "".join(styles.sheet(each).seat for each in _SHEETS)
