"""What a member's copy has of the pictures that others have shown."""

from collections.abc import Iterator
from contextlib import suppress

from games.pictures.rules.gallery import Exposure, Filed, WithGallery
from games.pictures.screens import burning


def shown_to(state: WithGallery | Filed, seat: int) -> Iterator[tuple[tuple[str, ...], bytes]]:
    """Each as a JPEG with its fog burnt in, after the path of its key in the document."""
    seen: list[tuple[str, int, Exposure]] = [("shown", *each) for each in state.shown.items()]
    if isinstance(state, WithGallery):
        seen += [("handouts", *each) for each in state.handouts.items() if each[1].holder == seat]
    for field, number, each in seen:
        if each.owner != seat and each.fog != "":
            with suppress(burning.Missing):
                yield (field, str(number), "picture"), burning.encoded(burning.plate_of(each))
