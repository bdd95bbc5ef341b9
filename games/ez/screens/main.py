"""Each viewer's screen, phase by phase."""

from typing import NamedTuple

from games.engine.people import Party, Person
from games.engine.regions import Layout, Leaf, Panel, Region
from games.engine.view_context import ViewContext
from games.ez.rules.state import GM, SPECIALTY, Ez
from games.ez.rules.wording import questions_for
from games.ez.screens import before, story


class CastView(NamedTuple):
    person: Person
    online: bool
    name: str
    specialty: str
    # None before they are dealt.
    tokens: int | None
    in_the_spotlight: bool


def view(state: Ez, context: ViewContext) -> Layout:
    if state.phase == "preparing":
        layout = before.preparing(state, context)
    elif state.phase == "questions":
        layout = before.asking(state, context)
    else:
        layout = story.playing(state, context)
    cast, panels = context.once(
        "ez.cast",
        (state, context.party, context.online),
        lambda: (_cast(state, context), _panels(state, context)),
    )
    own = panels.get(context.viewer.seat) or panels.get(None, ())
    if context.viewer.is_gm and state.phase == "playing":
        layout = layout.beside(_specialties(state, context.party))
    return layout.beside(Layout(cast=cast, panels=own))


def _specialties(state: Ez, party: Party) -> Layout:
    """Every ruling needs them, so the GM can type those that were only spoken."""
    rows = tuple(
        (
            seat,
            state.character_name(seat, party),
            state.cast[seat].answers.get(SPECIALTY, ""),
            SPECIALTY,
        )
        for seat, *_ in state.players(party)
    )
    names = tuple(name for _, name, specialty, _ in rows if not specialty)
    form = Leaf("specialties", "games/ez/cast.html:specialties", rows)
    return Layout(
        cast=(Leaf("lacking", "games/ez/cast.html:lacking", names),) if names else (),
        panels=(Panel("ez-specialties", "Specialties", (form,)),),
    )


def _cast(state: Ez, context: ViewContext) -> tuple[Region, ...]:
    spotlight = state.challenge.actor if state.challenge else state.turn
    cards = [
        Leaf(
            f"cast-{person.seat}",
            "games/ez/cast.html:card",
            CastView(
                person,
                person.seat in context.online,
                state.character_name(person.seat, context.party),
                character.answers.get(SPECIALTY, ""),
                state.in_hand(person.seat) if character.dealt else None,
                person.seat == spotlight,
            ),
        )
        for person in context.party.players
        if (character := state.cast.get(person.seat))
    ]
    if state.phase in ("playing", "ended"):
        cards.append(
            Leaf("pools", "games/ez/cast.html:pools", (state.in_hand(GM), state.out_of_play))
        )
    return tuple(cards) or (Leaf("nobody", "games/ez/cast.html:nobody"),)


def _panels(state: Ez, context: ViewContext) -> dict[int | None, tuple[Panel, ...]]:
    """The sheets of answers for each player, and under None those for anyone else."""
    if state.phase == "preparing":
        return {}
    answers = [(seat, character.answers) for seat, character in state.cast.items()]
    inputs = (answers, state.premise, context.party)
    return context.once("ez.panels", inputs, lambda: _answer_panels(state, context.party))


def _answer_panels(state: Ez, party: Party) -> dict[int | None, tuple[Panel, ...]]:
    asked = {each.seat: questions_for(state, party, each.seat) for each in state.players(party)}
    cards = tuple(
        Leaf(
            f"answers-{seat}",
            "games/ez/cast.html:answers",
            (state.character_name(seat, party), questions),
        )
        for seat, questions in asked.items()
    )
    everyone = Panel("ez-cast", "Cast", cards, "drama")
    panels: dict[int | None, tuple[Panel, ...]] = {None: (everyone,)}
    for seat, questions in asked.items():
        mine = Leaf("my-answers", "games/ez/questions.html:mine", questions)
        panels[seat] = (Panel("ez-me", "Character", (mine,), "user"), everyone)
    return panels
