"""What a GM prepares, and the ready-made ones."""

import re
from functools import cache
from pathlib import Path

from pydantic import ConfigDict, Field

from games.engine.audience import Public
from games.engine.content import Content, load
from games.engine.text import LINE_LIMIT, STORY_LIMIT, OptionalLine, OptionalName, Story
from games.stories.rules.collection import Collection
from games.stories.rules.outline import MOST_SCENES, Outline, Row, SceneCard

SAVED = "ez.premise"
MOST_QUESTIONS = 8
COSTS = 3
CONTENT = Path(__file__).parents[1] / "content"
# In the order that they are offered.
_READY_MADE = ("heist", "space", "fantasy", "horror", "mystery", "western", "supers", "animals")
_NEIGHBOUR = re.compile(r"\{\s*(left|right)\s*\}", re.IGNORECASE)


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

    def for_play(self) -> "Premise":
        """The editor stores whatever is typed, so what play needs may be blank or misspelt."""
        usual = Premise()
        return self.model_copy(
            update={
                "title": self.title or "An untitled story",
                "name_question": self.name_question or usual.name_question,
                "specialty_question": self.specialty_question or usual.specialty_question,
                "alone": _tidied(self.alone),
                "together": _tidied(self.together),
            }
        )


def _tidied(questions: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(_NEIGHBOUR.sub(lambda it: f"{{{it[1].lower()}}}", q) for q in questions if q)


class HiddenNotes(Content):
    """The part that only its author sees. The state holds it by seat."""

    problem: Public[Story] = Field(
        "",
        title="Central problem",
        description="One that anyone would grasp at once. Hidden until you reveal it.",
    )
    notes: Public[Story] = Field("", title="Notes")


class Suggestion(Row):
    model_config = ConfigDict(title="a challenge")

    goal: Public[OptionalLine] = Field(
        "", title="What they might try", description="Everyone sees this once you open it."
    )
    costs: Public[tuple[OptionalLine, ...]] = Field(
        (),
        max_length=COSTS,
        title="What failure costs",
        description="Up to three, worded to be read to the player.",
    )
    stalls: Public[bool] = Field(
        False, title="Failing would stall the story, so it succeeds at a cost"
    )


class EzCard(SceneCard):
    challenges: Public[tuple[Suggestion, ...]] = Field((), max_length=6, title="Challenges")
    clue: Public[OptionalLine] = Field(
        "",
        title="The clue to be found here",
        description="Once revealed, it stays on every screen.",
    )

    def suggestion_for(self, goal: str) -> Suggestion | None:
        """The one that a challenge was opened from, even if the GM has added to its words."""
        within = [each for each in self.challenges if each.goal and each.goal in goal]
        return max(within, key=lambda each: len(each.goal), default=None)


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

    def card(self, card_id: str) -> EzCard | None:
        return next((card for card in self.scenes if card.id == card_id), None)


class Draft(Content):
    """A premise left half-written in version 0.2, whose form had one question on each line."""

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

    def as_adventure(self) -> Preparation:
        """Questions that are too many or too long for their round are kept in the notes."""
        told = self.model_dump(include=set(Premise.model_fields))
        spare = []
        for name in ("alone", "together"):
            lines, told[name] = filter(None, map(str.strip, told[name].splitlines())), []
            for line in lines:
                if len(line) <= LINE_LIMIT and len(told[name]) < MOST_QUESTIONS:
                    told[name].append(line)
                else:
                    spare.append(line)
        notes = "\n".join([self.notes, *spare]).strip()[:STORY_LIMIT]
        secret = HiddenNotes(problem=self.problem, notes=notes)
        return Preparation(told=Premise(**told), secret=secret)


@cache
def ready_made() -> dict[str, Preparation]:
    return {key: load(CONTENT / "premises" / f"{key}.toml", Preparation) for key in _READY_MADE}


ADVENTURES = Collection(SAVED, Preparation, ready_made)
