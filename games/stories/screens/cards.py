"""A scene's card, as its GM sees it."""

from typing import NamedTuple

from msgspec.structs import replace

from games.engine import folds
from games.engine.regions import Leaf, Region, Stack
from games.stories.rules.outline import SceneCard
from games.stories.screens.reading import UNTITLED_SCENE


class NpcView(NamedTuple):
    name: str
    about: str


class CardView(NamedTuple):
    aloud: str
    notes: str
    people: tuple[NpcView, ...]


def title_of(card: SceneCard) -> str:
    return card.title or UNTITLED_SCENE


def card_text(name: str, card: SceneCard, *, aloud: bool) -> Leaf:
    people = tuple(NpcView(npc.name, npc.about) for npc in card.people if npc.name or npc.about)
    view = CardView(card.aloud if aloud else "", card.notes, people)
    return Leaf(name, "games/stories/running.html:card", view)


def cover(name: str, title: str, regions: tuple[Region, ...]) -> Stack:
    """Shut until it is opened, because others can see the laptop. The device remembers which."""
    covered = folds.secret(name, title, regions, "scene-notes")
    return replace(covered, attributes=(("data-remember", name),))
