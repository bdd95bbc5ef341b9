"""A scene's card, as its GM sees it."""

from typing import NamedTuple

from games.engine.regions import Leaf, Region, Stack
from games.stories.rules.outline import SceneCard

UNTITLED = "Untitled scene"


class NpcView(NamedTuple):
    name: str
    about: str


class CardView(NamedTuple):
    aloud: str
    notes: str
    people: tuple[NpcView, ...]


def card_view(card: SceneCard, *, aloud: bool) -> CardView:
    people = tuple(
        NpcView(each.name, each.about) for each in card.people if each.name or each.about
    )
    return CardView(card.aloud if aloud else "", card.notes, people)


def cover(name: str, title: str, regions: tuple[Region, ...]) -> Stack:
    """Shut until it is opened, because others can see the laptop. The device remembers which."""
    summary = Leaf(f"{name}-cover", "games/stories/running.html:cover", title)
    body = Stack(f"{name}-body", regions, "column")
    return Stack(name, (summary, body), "card secret", "details", (("data-remember", name),))
