"""Registers a seat's own pictures, portraits, and their place in an export."""

from games.pictures import packing
from games.pictures.actions import album, portraits
from games.pictures.rules.keys import OWNED, PictureInfo
from games.pictures.rules.portraits import PORTRAIT, Portrait
from games.pictures.screens.album import view
from games.table.archive.export_spec import KEEPSAKE_MODELS, PICTURE_ARCHIVES
from games.table.commit.registry import REGISTRY


def register() -> None:
    REGISTRY.add_commands([*album.ACTIONS, *portraits.ACTIONS])
    REGISTRY.extras.append(view)
    KEEPSAKE_MODELS.update({OWNED: PictureInfo, PORTRAIT: Portrait})
    PICTURE_ARCHIVES.append(packing.ARCHIVE)
