"""The wheel, the grouping and the shuffle: players write one another's stories."""

import re
from typing import Annotated, Literal

from pydantic import Field

from games.engine.commands import Move
from games.engine.context import MoveContext
from games.engine.people import Viewer
from games.engine.refusal import Refusal
from games.engine.text import OptionalLine, count, listing
from games.zero.rules import ideas, tales, world
from games.zero.rules.moves import InGame
from games.zero.rules.papers import Exercise, Paper, in_order
from games.zero.rules.state import Character, Zero

MOST_TALES = 120
CLOSED = "That round of writing has been closed."

Group = list[Character]


class Start(InGame):
    op = "zero.start_exercise"

    kind: Literal["wheel", "grouping", "shuffle"]
    # Whom each writer or group writes about. With two groups, all three mean the same.
    direction: Literal["left", "right", "others"] = "left"
    groups: Annotated[int, Field(ge=2, le=3)] = 2
    # One prompt for everybody. Without it, each paper draws its own.
    prompt: OptionalLine = ""

    @classmethod
    def state_error(cls, state: Zero, viewer: Viewer) -> str | None:
        if state.exercise:
            return "Close the open story exercise first."
        return super().state_error(state, viewer)

    def apply(self, state: Zero, context: MoveContext) -> None:
        cast = state.present(context.party)
        needed = self.groups if self.kind == "grouping" else 2
        if len(cast) < needed:
            raise Refusal(f"This {self.kind} needs at least {needed} players with characters.")
        if len(state.tales) + len(cast) > MOST_TALES:
            # Make room by dropping the papers that stayed blank.
            amended = in_order(state.tales, state.late)
            state.tales = {key: state.tales[key] for key in amended if not amended[key].blank}
        if len(state.tales) + len(cast) > MOST_TALES:
            raise Refusal(f"A game holds {MOST_TALES} stories. Save the rest for the next one.")
        groups = _split(cast, self.groups if self.kind == "grouping" else len(cast))
        prompts = self._prompts(context, len(groups))
        exercise = state.exercise = Exercise(number=context.number, kind=self.kind, papers={})
        for at, group in enumerate(groups):
            seats, about = [each.seat for each in group], self._subjects(groups, at)
            exercise.papers[seats[0]] = Paper(
                writers=seats,
                scribe=max(seats, key=lambda seat: context.party.seated[seat].has_device),
                about=[each.number for each in about],
                prompt=_filled(prompts[at], context, listing(each.name for each in about)),
            )
        for character in cast:
            context.rely("cast", character.seat, "number")
        if self.kind == "shuffle":
            # Dealt now and kept hidden, so that undoing the pass cannot deal again.
            order = context.dice.shuffled(list(exercise.papers))
            exercise.draws = {seat: order[at - 1] for at, seat in enumerate(order)}
        state.telling = ""
        context.say(self._announcement(), concerns=[each.seat for each in cast])

    def _subjects(self, groups: list[Group], at: int) -> Group:
        if self.kind == "shuffle":
            return groups[at]
        if self.direction == "others":
            if self.kind == "wheel":
                raise Refusal("A wheel turns left or right. Choose one.")
            return [each for group in groups if group is not groups[at] for each in group]
        return groups[(at + (1 if self.direction == "left" else -1)) % len(groups)]

    def _prompts(self, context: MoveContext, papers: int) -> list[str]:
        if self.prompt:
            return [self.prompt] * papers
        stock: ideas.PromptSet = getattr(ideas.prompts(), self.kind)
        inherited = context.dice.shuffled(stock.legends if _legends(context) else ())[
            : (papers + 1) // 2
        ]
        placed = context.dice.shuffled(stock.places if _places(context) else ())[:1]
        drawn = [*inherited, *placed, *context.dice.shuffled(stock.fresh)]
        return context.dice.shuffled([drawn[at % len(drawn)] for at in range(papers)])

    def _announcement(self) -> str:
        if self.kind == "wheel":
            return f"A wheel: everyone writes about the character on their {self.direction}."
        if self.kind == "grouping":
            return f"A grouping: {self.groups} groups write about one another."
        return "A shuffle: everyone writes a slip about their own character."


def _split(cast: Group, groups: int) -> list[Group]:
    """Neighbours go together, so that they can confer. Sizes differ by one at most."""
    cuts = [at * len(cast) // groups for at in range(groups + 1)]
    return [cast[cuts[at] : cuts[at + 1]] for at in range(groups)]


def _legends(context: MoveContext) -> list[str]:
    return [each.name for each in world.legends(context.keepsakes_of(world.LEGEND))]


def _places(context: MoveContext) -> list[str]:
    return [
        each.name for each in world.lore(context.keepsakes_of(world.LORE)) if each.kind == "place"
    ]


def _filled(prompt: str, context: MoveContext, name: str) -> str:
    def word(blank: re.Match[str]) -> str:
        if blank[1] == "name":
            return name
        known = _legends(context) if blank[1] == "legend" else _places(context)
        return context.dice.pick(known or [blank[0]])

    return re.sub(r"\{(name|legend|place)\}", word, prompt)


class OnExercise(InGame):
    # A shuffle's second round has a number of its own, so a late slip cannot land in it.
    exercise: int

    def target(self, state: Zero) -> Exercise:
        if state.exercise is None or state.exercise.number != self.exercise:
            raise Refusal(CLOSED)
        return state.exercise


def _collect_papers(exercise: Exercise, context: MoveContext) -> dict[int, Paper]:
    """Record the GM on each paper, so that late words are readable by them and no successor."""
    for paper in exercise.papers.values():
        paper.gm = paper.gm or context.party.chair
    return exercise.papers


class PassSlips(OnExercise):
    op = "zero.pass_slips"

    def apply(self, state: Zero, context: MoveContext) -> None:
        exercise = self.target(state)
        if not exercise.awaits_deal:
            raise Refusal("There are no slips to pass.")
        exercise.slip_round, exercise.number = exercise.number, context.number
        exercise.slips = _collect_papers(exercise, context)
        exercise.papers = {
            seat: Paper(writers=[seat], scribe=seat, about=slip.about, prompt=slip.prompt)
            for seat, drawn in exercise.draws.items()
            for slip in [exercise.slips[drawn]]
        }
        text = "The slips are dealt. Add a twist or a secret to the one you drew."
        context.say(text, reveals=True, concerns=exercise.draws)


class Close(OnExercise):
    op = "zero.close_exercise"

    def apply(self, state: Zero, context: MoveContext) -> None:
        exercise = self.target(state)
        if exercise.awaits_deal:
            raise Refusal("Deal the slips first, or call the shuffle off.")
        _collect_papers(exercise, context)
        tales.collect(state, exercise, context.number)
        if exercise.kind == "shuffle":
            context.say("The shuffle is over. Its secrets keep until the GM reveals them.")
            return
        written = tales.reading(state, context.number)
        state.telling = written[0] if written else ""
        stories = count(len(written), "story", "stories")
        context.say(f"The {exercise.kind} is over, with {stories} to read.", reveals=True)


class Abandon(OnExercise):
    op = "zero.abandon_exercise"

    def apply(self, state: Zero, context: MoveContext) -> None:
        context.say(f"The {self.target(state).kind} is called off.")
        state.exercise = None


class Tell(InGame):
    """Put a story on every screen, which for a secret is its reveal."""

    op = "zero.tell"

    tale: Annotated[str, Field(max_length=400)]

    def apply(self, state: Zero, context: MoveContext) -> None:
        tale = state.tales.get(self.tale)
        if tale is None:
            raise Refusal("That story is not in this game.")
        if state.telling == self.tale and not tale.secret:
            return
        state.telling = self.tale
        if tale.secret:
            tale.secret, cast = False, state.everyone()
            names = listing(cast[number].name for number in tale.about)
            seats = [cast[number].seat for number in tale.about]
            context.say(f"A secret about {names} comes out.", reveals=True, concerns=seats)


class PutAway(InGame):
    op = "zero.put_away"

    def apply(self, state: Zero, context: MoveContext) -> None:
        state.telling = ""


MOVES: list[type[Move[Zero]]] = [Start, PassSlips, Close, Abandon, Tell, PutAway]
