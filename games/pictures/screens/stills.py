"""What was shown, as far as it was uncovered, for a recap or a chronicle."""

from base64 import b64encode
from collections.abc import Mapping
from contextlib import suppress
from io import BytesIO
from typing import NamedTuple

from games.pictures import encoding
from games.pictures.rules.gallery import Exposure, Shown
from games.pictures.screens import burning
from games.pictures.selectors.shown import exposure_for, shown_between
from games.table.commit.snapshot import Snapshot


class Still(NamedTuple):
    # The entry that showed it.
    number: int
    label: str
    small: str
    # Empty in a file that stands alone.
    large: str
    width: int
    height: int


def address(base: str, number: int, plate: burning.Plate) -> str:
    return f"{base}shown/{number}.jpg?v={burning.version(plate)}"


def _label(exposure: Exposure) -> str:
    return "A picture that was shown" if exposure.fog is None else "A map, as far as it was seen"


def _seen(shown: Mapping[int, Shown]) -> dict[int, Shown]:
    return {number: each for number, each in shown.items() if each.picture and each.fog != ""}


def stills_of(shown: Mapping[int, Shown], base: str) -> tuple[Still, ...]:
    found = []
    for number, each in _seen(shown).items():
        # With no version, because a page that is not live may be older than the fog.
        large, plate = f"{base}shown/{number}.jpg", burning.plate_of(each, burning.SMALL)
        found.append(
            Still(number, _label(each), f"{large}?small", large, plate.width, plate.height)
        )
    return tuple(found)


def stills(snapshot: Snapshot, base: str, after: int, through: int | None) -> tuple[Still, ...]:
    """Those first shown between two entries. It queries the database."""
    return stills_of(shown_between(snapshot, after, through), base)


def data_uri(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"


def embedded(still: Still, snapshot: Snapshot, longest: int) -> Still | None:
    """With its bytes inside. It is scaled down after the fog is painted, so nothing smears out."""
    from PIL import Image

    exposure = exposure_for(snapshot, still.number, None)
    try:
        seen = burning.encoded(burning.plate_of(exposure, burning.SMALL)) if exposure else None
    except burning.Missing:
        return None
    if seen is None:
        return None
    small = encoding.scaled(Image.open(BytesIO(seen)), longest)
    return Still(still.number, still.label, data_uri(encoding.jpeg(small)), "", *small.size)


def as_markdown(snapshot: Snapshot, after: int, through: int | None) -> list[str]:
    """A block for each, with its bytes inside, so that the file needs no server."""
    blocks = []
    for each in _seen(shown_between(snapshot, after, through)).values():
        with suppress(burning.Missing):
            jpeg = burning.encoded(burning.plate_of(each, burning.SMALL))
            blocks.append(f"![{_label(each)}]({data_uri(jpeg)})")
    return blocks
