"""Offers the drawn maps as pictures."""

from typing import TYPE_CHECKING

from games.pictures import store
from guild.noticeboard.rules import plans

if TYPE_CHECKING:
    from PIL import Image


def _draw(name: str) -> "Image.Image":
    # A lazy import, to keep the drawing off the path of start-up.
    from guild.noticeboard.drawing import maps

    return maps.draw(name)


def register() -> None:
    store.add_drawn(plans.SOURCE, plans.info, _draw)
