"""What a GM prepares, and the ready-made ones."""

from functools import cache
from pathlib import Path
from typing import Self

from pydantic import Field

from games.engine.audience import Public
from games.engine.content import Content, load
from games.engine.keepsakes import Keepsake
from games.engine.text import OptionalLine, OptionalName, Story
from games.stories.rules.collection import Collection
from games.stories.rules.outline import MOST_SCENES, Outline, SceneCard

SAVED = "ez.premise"
MOST_QUESTIONS = 8
CONTENT = Path(__file__).parents[1] / "content"
# In the order that they are offered.
_READY_MADE = ("heist", "space", "fantasy", "horror", "mystery", "western", "supers", "animals")


class Premise(Content):
    """The part that everyone hears."""

    title: Public[OptionalName] = Field("", title="Title")
    genre: Public[OptionalName] = Field("", title="Genre")
    setting: Public[Story] = Field(
        "", title="Setting", description="Just enough to signal the genre."
    )
    premise: Public[Story] = Field(
        "", title="Premise", description="Who the characters are, and why they are together."
    )
    name_question: Public[OptionalLine] = Field(
        "What is your name?",
        title="The name question",
        description="Ask for the name alone: the whole answer goes on their card.",
    )
    specialty_question: Public[OptionalLine] = Field(
        "What does the group count on you for?",
        title="The specialty question",
        description="Ask for their job on the team, in the genre’s own terms.",
    )
    alone: Public[tuple[OptionalLine, ...]] = Field(
        ("What do people get wrong about you?",),
        max_length=MOST_QUESTIONS,
        title="More questions for round one",
        description="About each character alone.",
    )
    together: Public[tuple[OptionalLine, ...]] = Field(
        ("Why do you trust {left}?", "What worries you about {right}?"),
        max_length=MOST_QUESTIONS,
        title="Questions for round two",
        description="{left} and {right} become the neighbours’ names.",
    )


class HiddenNotes(Content):
    """The part that only its author sees. The state holds it by seat."""

    problem: Public[Story] = Field(
        "",
        title="Central problem",
        description="One that anyone would grasp at once. Hidden until you reveal it.",
    )
    notes: Public[Story] = Field("", title="Notes")


class Suggestion(Content):
    goal: Public[OptionalLine] = Field("", title="What they might try")
    costs: Public[tuple[OptionalLine, ...]] = Field((), max_length=3, title="What failure costs")
    stalls: Public[bool] = Field(False, title="Failing would stall the story")


class EzCard(SceneCard):
    challenges: Public[tuple[Suggestion, ...]] = Field((), max_length=6, title="Challenges")
    clue: Public[OptionalLine] = Field("", title="The clue to be found here")


class Preparation(Outline):
    told: Public[Premise] = Field(Premise(), title="What everyone hears")
    secret: Public[HiddenNotes] = Field(HiddenNotes(), title="The problem, and your notes")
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


@cache
def ready_made() -> dict[str, Preparation]:
    return {key: load(CONTENT / "premises" / f"{key}.toml", Preparation) for key in _READY_MADE}


ADVENTURES = Collection(SAVED, Preparation, ready_made)


def saved(keepsakes: list[Keepsake]) -> dict[str, Preparation]:
    return {each.key: Preparation.model_validate_json(each.json) for each in keepsakes}


def saved_under(keepsakes: list[Keepsake], key: str | None) -> Preparation | None:
    return saved([each for each in keepsakes if each.key == key]).get(key or "")
