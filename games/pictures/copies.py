"""What a member's copy has of the pictures that others have shown."""

from collections.abc import Iterator

from games.pictures.rules.gallery import Filed, WithGallery


def shown_to(state: WithGallery | Filed, seat: int) -> Iterator[tuple[tuple[str, ...], bytes]]:
    """Each as a JPEG with its fog burnt in, after the path of its key in the document."""
    yield from ()
