"""The template environment."""

import json
import re
from functools import cache
from importlib.resources import files
from typing import Any
from zipfile import ZipFile

import jinja2
from django.conf import settings
from django.urls import reverse
from markupsafe import Markup

from games.rules import text

_RTL = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_RTL_RUN = re.compile(f"[{_RTL}](?:[^A-Za-z<>]*[{_RTL}])?")


def _isolate(value: object) -> object:
    """Keep a right-to-left name from reordering the numbers and punctuation beside it."""
    if type(value) is str and not value.isascii():
        return _RTL_RUN.sub("\u2068\\g<0>\u2069", value)
    return value


def tap(op: str, /, *, acting_for: int | None = None, **args: object) -> Markup:
    """The attribute that makes a button or a form send a command."""
    message: dict[str, object] = {"op": op, "args": args}
    if acting_for is not None:
        message["seat"] = acting_for
    encoded = json.dumps(message, separators=(",", ":"))
    for raw, safe in (("&", "\\u0026"), ("'", "\\u0027"), ("<", "\\u003c")):
        encoded = encoded.replace(raw, safe)
    return Markup(f"data-tap='{encoded}'")


@cache
def _icons() -> ZipFile:
    # Lucide's own helpers read the archive's index again for every icon.
    return ZipFile(str(files("lucide") / "lucide.zip"))


@cache
def icon(name: str) -> Markup:
    drawing = _icons().read(f"{name}.svg").decode()
    shapes = re.findall(r"<(?!svg|/|!)[^>]+>", " ".join(drawing.split()))
    return Markup(
        f'<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">{"".join(shapes)}</svg>'
    )


def static(path: str) -> str:
    return f"{settings.STATIC_URL}{path}"


def url(name: str, *args: object) -> str:
    return reverse(name, args=args)


def environment(**options: Any) -> jinja2.Environment:
    options |= {"undefined": jinja2.StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    env = jinja2.Environment(finalize=_isolate, **options)
    env.globals |= {"tap": tap, "icon": icon, "static": static, "url": url}
    env.globals |= {"count": text.count, "NAME_LIMIT": text.NAME_LIMIT}
    env.globals |= {"LINE_LIMIT": text.LINE_LIMIT, "STORY_LIMIT": text.STORY_LIMIT}
    env.filters |= {"listing": text.listing, "signed": text.signed, "initial": text.initial}
    return env
