"""What templates can call."""

import re
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import jinja2
from django.conf import settings
from django.urls import reverse
from markupsafe import Markup
from msgspec.json import Encoder
from pydantic_core import to_jsonable_python

from games import limits
from games.engine import text
from games.table.commit.registry import REGISTRY
from games.table.commit.taps import edits
from games.table.screens.compiled_templates import CompiledTemplates
from games.table.screens.jinja_environment import Environment

_ICONS = Path(str(files("lucide") / "lucide.zip"))

_encode = Encoder(enc_hook=to_jsonable_python).encode


def tap(op: str, /, *, acting_for: int | None = None, **args: object) -> Markup:
    """The attribute that makes a button or a form send a command."""
    message: dict[str, object] = {"op": op, "args": args}
    if acting_for is not None:
        message["seat"] = acting_for
    encoded = _encode(message).decode()
    safe = encoded.replace("&", "\\u0026").replace("'", "\\u0027").replace("<", "\\u003c")
    edit = " data-edit" if op in REGISTRY.commands and edits(REGISTRY.commands[op]) else ""
    return Markup(f"data-tap='{safe}'{edit}")


@cache
def _icons() -> ZipFile:
    # Lucide's own helpers read the archive's index again for every icon.
    return ZipFile(_ICONS)


@cache
def icon(name: str) -> Markup:
    drawing = _icons().read(f"{name}.svg").decode()
    shapes = re.findall(r"<(?!svg|/|!)[^>]+>", " ".join(drawing.split()))
    return Markup(
        f'<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">{"".join(shapes)}</svg>'
    )


def static(path: str) -> str:
    return f"{settings.STATIC_URL}{path}"


def variant(stylesheet: str, audience: str) -> str:
    """The path of its bundle for a "seat" or a "player". See `games.bundling.styles.Sheet`."""
    return f"{stylesheet.removesuffix('.css')}.{audience}.css"


def url(name: str, *args: object) -> str:
    return reverse(name, args=args)


def _compiled() -> CompiledTemplates:
    """Filters run on constants as a template is compiled, so they and the icons count too."""
    folders = (Path(module).parent for module in (__file__, text.__file__, jinja2.__file__))
    compiler = [path for folder in folders for path in folder.glob("*.py")]
    return CompiledTemplates(Path(settings.DATA_DIR) / "compiled", [*compiler, _ICONS])


def environment(**options: Any) -> jinja2.Environment:
    options |= {"undefined": jinja2.StrictUndefined, "trim_blocks": True}
    env = Environment(**options, bytecode_cache=_compiled())
    # For small macros that are drawn over and over with the same few arguments.
    env.globals["remembered"] = lru_cache(maxsize=256, typed=True)
    env.globals |= {"tap": tap, "icon": icon, "static": static, "url": url}
    env.globals["variant"] = variant
    env.globals |= {"count": text.count, "NAME_LIMIT": text.NAME_LIMIT}
    env.globals |= {"LINE_LIMIT": text.LINE_LIMIT, "STORY_LIMIT": text.STORY_LIMIT}
    env.globals["LIST_LIMIT"] = text.LIST_LIMIT
    env.globals["PICTURE_FILE_BYTES"] = limits.PICTURE_FILE_BYTES
    env.filters |= {"listing": text.listing, "signed": text.signed, "initial": text.initial}
    env.filters |= {"icon": icon, "json": lambda value: _encode(value).decode()}
    return env
