"""Ready-made names, traits, twists, fates and prompts."""

from functools import cache
from pathlib import Path
from typing import Literal

from games.engine.content import Content, load
from games.zero.rules.state import Trait

Effect = Literal["health", "perk", "note"]


class Calling(Content):
    """A bonus trait that works as a class."""

    name: str
    trait: Trait
    past: str
    simple_spell: str = ""
    complex_spell: str = ""


class People(Content):
    given_names: tuple[str, ...]
    family_names: tuple[str, ...]
    callings: tuple[Calling, ...]
    knacks: tuple[str, ...]
    manners: tuple[str, ...]
    goals: tuple[str, ...]
    # Goals that name a past character, as {legend}.
    inherited_goals: tuple[str, ...]
    # What finishes the sentence "Their name ...".
    fates: dict[str, str]


class Twists(Content):
    good: dict[Effect, tuple[str, ...]]
    bad: dict[Effect, tuple[str, ...]]


class PromptSet(Content):
    """Prompts say {name} for whoever they are about."""

    fresh: tuple[str, ...]
    # These name a past character as {legend}, or a place in the world as {place}.
    legends: tuple[str, ...]
    places: tuple[str, ...]


class Prompts(Content):
    wheel: PromptSet
    grouping: PromptSet
    shuffle: PromptSet


@cache
def people() -> People:
    return load(Path(__file__).parents[1] / "content" / "people.toml", People)


@cache
def twists() -> Twists:
    return load(Path(__file__).parents[1] / "content" / "twists.toml", Twists)


@cache
def prompts() -> Prompts:
    return load(Path(__file__).parents[1] / "content" / "prompts.toml", Prompts)
