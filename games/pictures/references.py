"""Which stored pictures are named: in an album, as a portrait, or by what a table was shown."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from django.db.models import QuerySet
from pydantic_core import from_json, to_json

from games.models import Game, OwnedKeepsake, TableKeepsake
from games.pictures.rules.gallery import FILED, WithGallery
from games.pictures.rules.keys import OWNED
from games.pictures.rules.portraits import PORTRAIT
from games.table.commit.snapshot import TOOLS

_QUOTED_DIGEST = re.compile('"([0-9a-f]{32})"')


def in_json(documents: Iterable[str]) -> set[str]:
    """A conservative scan, so that no new field can be overlooked and lose its picture."""
    return {key for each in documents for key in _QUOTED_DIGEST.findall(each)}


def in_keepsakes(rows: QuerySet[TableKeepsake]) -> set[str]:
    owned = rows.filter(kind=OWNED).values_list("key", flat=True)
    others = rows.filter(kind__in=(PORTRAIT, FILED)).values_list("json", flat=True)
    return {*owned.iterator(), *in_json(others.iterator(20))}


def in_gallery(tools: Mapping[str, Any]) -> set[str]:
    """The rest of the tools' state is not searched: anybody could type a key into their notes."""
    return in_json(to_json(tools.get(name)).decode() for name in WithGallery.model_fields)


def _shown(games: QuerySet[Game]) -> set[str]:
    states = games.filter(kind=TOOLS).values_list("state", flat=True).iterator(20)
    return {key for each in states if in_json([each]) for key in in_gallery(from_json(each))}


def at_table(table_id: int) -> set[str]:
    kept = in_keepsakes(TableKeepsake.objects.filter(table=table_id))
    return kept | _shown(Game.objects.filter(table=table_id))


def anywhere() -> set[str]:
    following = OwnedKeepsake.objects.filter(kind=OWNED).exclude(json="")
    return (
        in_keepsakes(TableKeepsake.objects.all())
        | _shown(Game.objects.all())
        | {*following.values_list("key", flat=True).iterator()}
    )
