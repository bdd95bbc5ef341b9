"""What a GM prepares, and the ready-made ones."""

from functools import cache
from pathlib import Path
from typing import Self

from pydantic import Field

from games.engine.audience import Public
from games.engine.content import Content, load
from games.engine.keepsakes import Keepsake
from games.engine.text import OptionalLine
from games.stories.rules.collection import Collection
from games.stories.rules.outline import MOST_SCENES, Outline, SceneCard

SAVED = "ez.premise"


class Premise(Content):
    """The part that everyone hears."""

    title: Public[str]
    genre: Public[str] = ""
    setting: Public[str] = ""
    premise: Public[str] = ""
    name_question: Public[str] = "What is your name?"
    specialty_question: Public[str] = "What does the group count on you for?"
    # The rest of round one, and then round two, which may say {left} and {right}.
    alone: Public[tuple[str, ...]] = ("What do people get wrong about you?",)
    together: Public[tuple[str, ...]] = (
        "Why do you trust {left}?",
        "What worries you about {right}?",
    )


class HiddenNotes(Content):
    """The part that only its author sees. The state holds it by seat."""

    problem: Public[str] = ""
    notes: Public[str] = ""


class Suggestion(Content):
    goal: Public[OptionalLine] = Field("", title="What they might try")
    costs: Public[tuple[OptionalLine, ...]] = Field((), max_length=3, title="What failure costs")
    stalls: Public[bool] = Field(False, title="Failing would stall the story")


class EzCard(SceneCard):
    challenges: Public[tuple[Suggestion, ...]] = Field((), max_length=6, title="Challenges")
    clue: Public[OptionalLine] = Field("", title="The clue to be found here")


class Preparation(Outline):
    told: Public[Premise]
    secret: Public[HiddenNotes]
    scenes: Public[tuple[EzCard, ...]] = Field((), max_length=MOST_SCENES)

    @property
    def name(self) -> str:
        return self.told.title

    @property
    def pitch(self) -> str:
        return self.told.premise


class Draft(Content):
    """A premise as its form holds it, with one question on each line."""

    title: Public[str]
    genre: Public[str]
    setting: Public[str]
    premise: Public[str]
    problem: Public[str]
    notes: Public[str]
    name_question: Public[str]
    specialty_question: Public[str]
    alone: Public[str]
    together: Public[str]
    save: Public[bool] = False

    @classmethod
    def of(cls, told: Premise, secret: HiddenNotes) -> Self:
        rounds = {"alone": "\n".join(told.alone), "together": "\n".join(told.together)}
        return cls(**vars(told) | vars(secret) | rounds)


def blank() -> Draft:
    return Draft.of(Premise(title=""), HiddenNotes()).model_copy(update={"save": True})


class _Library(Content):
    premises: dict[str, Preparation]


@cache
def ready_made() -> dict[str, Preparation]:
    return load(Path(__file__).parents[1] / "content" / "premises.toml", _Library).premises


ADVENTURES = Collection(SAVED, Preparation, ready_made)


def saved(keepsakes: list[Keepsake]) -> dict[str, Preparation]:
    return {each.key: Preparation.model_validate_json(each.json) for each in keepsakes}


def saved_under(keepsakes: list[Keepsake], key: str | None) -> Preparation | None:
    return saved([each for each in keepsakes if each.key == key]).get(key or "")
