"""Every route that the server has, and real paths for each."""

import re

from django.urls import get_resolver

from games.models import Game
from games.table.commit.registry import REGISTRY


def routes(resolver=None):
    """As they are written in the URL patterns, less the converters' names."""
    for entry in (resolver or get_resolver()).url_patterns:
        start = re.sub(r"<\w+:", "<", str(entry.pattern))
        ends = routes(entry) if hasattr(entry, "url_patterns") else [""]
        yield from (start + end for end in ends)


def filled(route, roles, role):
    """A route's paths at one table, with the role's own secret wherever one goes."""
    info = roles.info
    parts = {
        "slug": info.slug,
        "code": info.code,
        "key": roles.keys[role],
        "screen_key": roles.keys[role],
        "acting_for": roles.acted_for,
        "number": Game.objects.filter(table=info.id).latest("number").number,
        "shown": roles.table.snapshot.tools.state.showing or 0,
        "name": "hosting",
    }
    pages = [name for name, page in REGISTRY.pages.items() if page.kind in ("", info.kind)]
    template = "/" + route.replace("<", "{").replace(">", "}")
    return sorted({template.format(**parts, page=page) for page in pages})
