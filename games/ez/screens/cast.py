"""The characters: their cards, and the panels of their answers."""

from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.people import Party, Person, Viewer
from games.engine.regions import Leaf, Panel, Region
from games.ez.rules.premises import Premise
from games.ez.rules.state import GM, SPECIALTY, Character, Ez, anchor
from games.ez.rules.wording import Question, neighbours_in, worded
from games.pictures.rules.markers import Piece
from games.pictures.rules.portraits import Sitter

_NOBODY = Leaf("nobody", "games/ez/cast.html:nobody")


class CharacterRow(NamedTuple):
    """A player's character."""

    seat: int
    name: str
    specialty: str


class _Answers(NamedTuple):
    name: str
    answers: dict[str, str]
    asked: dict[str, str]


class _Roster(NamedTuple):
    """The characters at the table, clockwise, without their tokens."""

    actors: tuple[CharacterRow, ...]
    answers: dict[int, _Answers]


class CastRegions(NamedTuple):
    actors: tuple[CharacterRow, ...]
    cards: tuple[Region, ...]
    # By seat, and under None for anyone with no character.
    panels_by_seat: dict[int | None, tuple[Panel, ...]]

    def panels(self, viewer: Viewer) -> tuple[Panel, ...]:
        return self.panels_by_seat.get(viewer.seat) or self.panels_by_seat[None]


class CardView(NamedTuple):
    person: Person
    online: bool
    name: str
    specialty: str
    # None before they are dealt.
    tokens: int | None
    in_the_spotlight: bool


class PoolsView(NamedTuple):
    gm: int
    out_of_play: int


class AnswersView(NamedTuple):
    name: str
    typed: tuple[Question, ...]


class SpecialtiesView(NamedTuple):
    actors: tuple[CharacterRow, ...]
    question: str


@memoised
def regions(state: Ez, party: Party, online: frozenset[int]) -> CastRegions:
    roster = _roster(state.cast, party)
    spotlight = state.challenge.actor if state.challenge else state.turn
    cards = []
    for seat, name, specialty in roster.actors:
        tokens = state.in_hand(seat) if state.cast[seat].dealt else None
        view = CardView(
            party.seated[seat], seat in online, name, specialty, tokens, seat == spotlight
        )
        cards.append(Leaf(f"cast-{seat}", "games/ez/cast.html:card", view))
    if state.phase in ("playing", "ended"):
        pools = PoolsView(state.in_hand(GM), state.out_of_play)
        cards.append(Leaf("pools", "games/ez/cast.html:pools", pools))
    panels = _panels(roster, None if state.phase == "preparing" else state.premise)
    return CastRegions(roster.actors, tuple(cards or [_NOBODY]), panels)


def pieces(state: Ez, party: Party) -> list[Piece]:
    """The characters, as markers on a map."""
    return [Piece(anchor(seat), name, seat=seat) for seat, name, _ in actors(state, party)]


def actors(state: Ez, party: Party) -> tuple[CharacterRow, ...]:
    return _roster(state.cast, party).actors


@memoised
def _roster(cast: dict[int, Character], party: Party) -> _Roster:
    actors, answers = [], {}
    for person in party.players:
        if character := cast.get(person.seat):
            name = character.name_or(person.name)
            actors.append(CharacterRow(person.seat, name, character.answers.get(SPECIALTY, "")))
            answers[person.seat] = _Answers(name, character.answers, character.asked)
    return _Roster(tuple(actors), answers)


@memoised
def _panels(roster: _Roster, premise: Premise | None) -> dict[int | None, tuple[Panel, ...]]:
    if premise is None:
        return {None: ()}
    names = [actor.name for actor in roster.actors]
    cards = []
    own: dict[int | None, Panel] = {}
    for at, (seat, each) in enumerate(roster.answers.items()):
        questions = worded(premise, each.answers, each.asked, neighbours_in(names, at))
        view = AnswersView(each.name, tuple(q for q in questions if q.answer and not q.is_name))
        cards.append(Leaf(f"answers-{seat}", "games/ez/cast.html:answers", view))
        form = Leaf("my-answers", "games/ez/questions.html:mine", questions)
        sitter = Sitter(f"seat-{seat}", seat, each.name)
        portrait = Leaf("my-portrait", "games/pictures/portrait.html:own", sitter)
        own[seat] = Panel("ez-me", "Character", (portrait, form), "user")
    everyone = Panel("ez-cast", "Cast", tuple(cards), "drama")
    return {seat: (panel, everyone) for seat, panel in own.items()} | {None: (everyone,)}


def specialties_panel(actors: tuple[CharacterRow, ...]) -> Panel:
    """Every ruling needs them, so the GM can type those that were only spoken."""
    form = Leaf("specialties", "games/ez/cast.html:specialties", SpecialtiesView(actors, SPECIALTY))
    return Panel("ez-specialties", "Specialties", (form,))


def specialties_reminder(actors: tuple[CharacterRow, ...]) -> tuple[Region, ...]:
    names = tuple(each.name for each in actors if not each.specialty)
    return (Leaf("lacking", "games/ez/cast.html:lacking", names),) if names else ()
