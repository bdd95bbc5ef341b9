"""The stories that exercises leave behind, as one reader may see them."""

from games.rules.people import Party
from games.rules.text import listing
from games.rules.zero.state import Tale, Zero
from games.rules.zero.world import Told


def told(tale: Tale, party: Party, reader: int | None) -> Told:
    passages = tuple(
        (each.text, listing(map(party.name, each.by)))
        for each in tale.passages
        if each.text and (not tale.secret or reader in each.readers)
    )
    return Told(prompt=tale.prompt, passages=passages)


def public_stories(state: Zero, party: Party, character: int) -> tuple[Told, ...]:
    about = [tale for tale in in_order(state).values() if character in tale.about]
    return tuple(story for tale in about if (story := told(tale, party, None)).passages)


def in_order(state: Zero) -> dict[str, Tale]:
    """Oldest first. A database need not keep the order of a document's keys."""
    return dict(sorted(state.tales.items(), key=lambda each: (each[1].exercise, each[1].about)))
