"""What the reference adds to the server."""

from jinja2.filters import FILTERS

from guild.reference.screens.ruled import ruled


def register() -> None:
    # Jinja's defaults, so that the filter is there whenever an environment comes to be made.
    FILTERS["ruled"] = ruled
