"""How a picture is named, and who may use it."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Annotated

from pydantic import Field, StringConstraints

from games.engine.audience import Public
from games.engine.content import Content
from games.engine.keepsakes import Keepsake

# The kind of private keepsake that says that a seat has a picture. Its key is the picture's.
OWNED = "picture"

# The digest of an uploaded picture's stored bytes, or "source:name" for one that is drawn. It is
# a secret of whoever has the picture: no other browser is ever sent it.
PictureKey = Annotated[str, StringConstraints(pattern=r"^([0-9a-f]{32}|[a-z]+:[a-z0-9-]{1,60})?$")]
DIGEST = re.compile("[0-9a-f]{32}")
Fraction = Annotated[float, Field(ge=0, le=1)]
# Left, top, right and bottom, as fractions of the picture.
Area = tuple[Fraction, Fraction, Fraction, Fraction]


class PictureInfo(Content):
    # For its owner alone.
    name: Public[str]
    width: Public[int]
    height: Public[int]
    # In bytes, if it is stored. It also tells apart two photos that a phone gave one name.
    size: Public[int] = 0


# By source: what is known of a drawn picture without drawing it, given its name.
DRAWN: dict[str, Callable[[str], PictureInfo | None]] = {}


def album_of(keepsakes: Iterable[Keepsake], seat: int | None) -> dict[str, PictureInfo]:
    """A seat's own pictures, newest first."""
    own = (each for each in keepsakes if (each.kind, each.owner) == (OWNED, seat))
    # When two albums are merged, a second name for one picture is kept under another key.
    return {each.key: _info(each.json) for each in own if DIGEST.fullmatch(each.key)}


@lru_cache(maxsize=1024)
def _info(json: str) -> PictureInfo:
    return PictureInfo.model_validate_json(json)


def usable(key: str, keepsakes: Iterable[Keepsake], seat: int | None) -> PictureInfo | None:
    """A picture that this seat may show: its own, or a drawn one."""
    source, colon, name = key.partition(":")
    if colon:
        return DRAWN[source](name) if source in DRAWN else None
    own = (each for each in keepsakes if (each.kind, each.key, each.owner) == (OWNED, key, seat))
    return next((_info(each.json) for each in own), None)
