"""Each viewer's screen, phase by phase."""

from typing import NamedTuple

from games.rules.ez import view_before, view_play
from games.rules.ez.questions import Answer, Question, questions_for
from games.rules.ez.state import GM, SPECIALTY, Ez
from games.rules.people import Person
from games.rules.regions import Layout, Leaf, Panel, Region
from games.rules.sight import Sight


class CastView(NamedTuple):
    person: Person
    online: bool
    name: str
    specialty: str
    # None before they are dealt.
    tokens: int | None
    in_the_spotlight: bool


class AnswersView(NamedTuple):
    name: str
    questions: tuple[Question, ...]


def view(state: Ez, sight: Sight) -> Layout:
    if state.phase == "preparing":
        layout = view_before.preparing(state, sight)
    elif state.phase == "questions":
        layout = view_before.asking(state, sight)
    else:
        layout = view_play.playing(state, sight)
    cast = sight.once("ez.cast", (state, sight.party, sight.online), lambda: _cast(state, sight))
    return layout.beside(Layout(cast=cast, panels=_panels(state, sight)))


def _cast(state: Ez, sight: Sight) -> tuple[Region, ...]:
    spotlight = state.challenge.actor if state.challenge else state.turn
    cards = [
        Leaf(
            f"cast-{person.seat}",
            "ez/cast.html:card",
            CastView(
                person,
                person.seat in sight.online,
                state.character_name(person.seat, sight.party),
                character.answers.get(SPECIALTY, ""),
                state.in_hand(person.seat) if character.dealt else None,
                person.seat == spotlight,
            ),
        )
        for person in sight.party.players
        if (character := state.cast.get(person.seat))
    ]
    if state.phase in ("playing", "ended"):
        cards.append(Leaf("pools", "ez/cast.html:pools", (state.in_hand(GM), state.out_of_play)))
    return tuple(cards) or (Leaf("nobody", "ez/cast.html:nobody"),)


def _panels(state: Ez, sight: Sight) -> tuple[Panel, ...]:
    if state.phase == "preparing" or sight.viewer.is_screen:
        return ()
    answers = sight.once(
        "ez.answers", state, lambda: [(seat, each.answers) for seat, each in state.cast.items()]
    )
    return sight.once(
        ("ez.panels", sight.viewer),
        (answers, state.premise, state.phase, sight.party),
        lambda: _answer_panels(state, sight),
    )


def _answer_panels(state: Ez, sight: Sight) -> tuple[Panel, ...]:
    party, seat = sight.party, sight.viewer.seat
    everyone = tuple(
        Leaf(
            f"answers-{person.seat}",
            "ez/cast.html:answers",
            AnswersView(
                state.character_name(person.seat, party), questions_for(state, party, person.seat)
            ),
        )
        for person in party.players
        if person.seat in state.cast
    )
    panels = [Panel("ez-cast", "Cast", everyone, "drama")]
    if seat is not None and Answer.obstacle(state, sight.viewer) is None:
        mine = Leaf("my-answers", "ez/questions.html:mine", questions_for(state, party, seat))
        panels.insert(0, Panel("ez-me", "Character", (mine,), "user"))
    return tuple(panels)
