"""The questions as each character is asked them, with the neighbours' names filled in."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from games.engine.people import Party
from games.ez.rules.premises import Premise
from games.ez.rules.state import NAME, SPECIALTY, Ez


class Neighbours(NamedTuple):
    left: str
    right: str


_NOBODY = Neighbours("your neighbour", "your neighbour")


class Question(NamedTuple):
    key: str
    round: int
    text: str
    answer: str
    is_specialty: bool
    is_name: bool


def written(premise: Premise | None) -> dict[str, str]:
    """A premise's questions by key, as the GM wrote them."""
    if premise is None:
        return {}
    rounds = ((premise.name_question, premise.specialty_question, *premise.alone), premise.together)
    return {
        f"{number}.{index}": text
        for number, texts in enumerate(rounds, 1)
        for index, text in enumerate(texts)
    }


def _round_of(key: str) -> int:
    return int(key.partition(".")[0])


def _names_a_neighbour(text: str) -> bool:
    return "{left}" in text or "{right}" in text


def _filled(text: str, left: str, right: str) -> str:
    # In one pass, because a name may itself say "{right}".
    return left.join(part.replace("{right}", right) for part in text.split("{left}"))


def neighbours_in(names: Sequence[str], at: int) -> Neighbours | None:
    """The names on either side of one in a ring."""
    return Neighbours(names[(at + 1) % len(names)], names[at - 1]) if len(names) > 1 else None


def _neighbours(state: Ez, party: Party, seat: int) -> Neighbours | None:
    """The characters to the left and the right. A seat with no character is passed over."""
    seats = [person.seat for person in state.players(party)]
    if seat not in seats:
        return None
    return neighbours_in([state.character_name(each, party) for each in seats], seats.index(seat))


def questions_for(state: Ez, party: Party, seat: int) -> tuple[Question, ...]:
    character, neighbours = state.cast[seat], _neighbours(state, party, seat)
    return worded(state.premise, character.answers, character.asked, neighbours)


def worded(
    premise: Premise | None,
    answers: Mapping[str, str],
    asked: Mapping[str, str],
    neighbours: Neighbours | None,
) -> tuple[Question, ...]:
    """One character's questions, from both rounds. Someone alone is not asked about neighbours."""
    return tuple(
        Question(
            key,
            _round_of(key),
            asked.get(key) or _filled(text, *(neighbours or _NOBODY)),
            answers.get(key, ""),
            key == SPECIALTY,
            key == NAME,
        )
        for key, text in written(premise).items()
        if neighbours or not _names_a_neighbour(text) or key in answers or key in asked
    )


def store_wording(state: Ez, party: Party, seat: int) -> None:
    """Store the wording of what a player has answered about neighbours, typed or aloud."""
    character, neighbours = state.cast[seat], _neighbours(state, party, seat)
    # A finished game is shown with its own seating, which a move's party may no longer be.
    if neighbours is None or state.phase == "ended":
        return
    for key, text in written(state.premise).items():
        answered = character.answers.get(key) or character.rounds_done >= _round_of(key)
        if answered and _names_a_neighbour(text):
            character.asked.setdefault(key, _filled(text, *neighbours))


def match_answers(state: Ez) -> bool:
    """Keep each answer under its own question when the premise changes, or else set it aside.

    Returns whether any was set aside.
    """
    questions, any_set_aside = written(state.premise), False
    for each in state.cast.values():
        displaced = {key: was for key, was in each.replies_to.items() if questions.get(key) != was}
        for key, was in displaced.items():
            del each.replies_to[key]
            each.asked.pop(key, None)
            if answer := each.answers.pop(key, ""):
                each.set_aside[was] = answer
        for key, text in questions.items():
            if text in each.set_aside and not each.answers.get(key):
                each.answers[key], each.replies_to[key] = each.set_aside.pop(text), text
        any_set_aside |= any(was in each.set_aside for was in displaced.values())
    return any_set_aside
