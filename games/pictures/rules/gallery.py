"""What a table stores of the pictures that it has been shown."""

from games.engine.commands import StrictModel


class WithGallery(StrictModel):
    """The base of the tools' state."""
