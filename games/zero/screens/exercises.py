"""A story exercise that is under way: the viewer's own paper, and everyone's progress."""

from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.people import Party
from games.engine.regions import Leaf, Region
from games.engine.text import listing
from games.engine.view_context import ViewContext
from games.zero.rules.papers import Exercise, may_read
from games.zero.rules.state import Zero
from games.zero.rules.writing import PAPER_LIMIT
from games.zero.screens import stories


class Progress(NamedTuple):
    writers: str
    about: str
    done: bool
    # For the GM: the path to the scribe's screen.
    screen: str


class ExerciseView(NamedTuple):
    number: int
    kind: str
    awaits_deal: bool
    dealt: bool
    papers: tuple[Progress, ...]
    # How many papers have not been handed in.
    waiting: int


class PaperView(NamedTuple):
    exercise: int
    kind: str
    prompt: str
    # The rest of the group, and the scribe if it is one of them.
    partners: str
    scribe: str
    dealt: bool
    # Each is None where this reader may not see it.
    slip: str | None
    text: str | None
    done: bool
    limit: int


def stage(state: Zero, context: ViewContext) -> tuple[Region, ...]:
    """What is being written, and then what is being read out."""
    if not (state.exercise or state.telling):
        return ()
    regions = []
    if exercise := state.exercise:
        if paper := _own_paper(state, context, exercise):
            regions += [Leaf(f"paper-{exercise.number}", "games/zero/exercises.html:paper", paper)]
        progress = _progress(state, context, exercise)
        regions += [Leaf("exercise", "games/zero/exercises.html:progress", progress)]
    if reading := stories.being_read(state, context.party):
        regions += [Leaf("telling", "games/zero/stories.html:telling", reading)]
    return tuple(regions)


def next_step(state: Zero, context: ViewContext) -> tuple[Region, ...]:
    """The GM's buttons, while stories are being written or read out."""
    if reading := stories.being_read(state, context.party):
        return (stories.read_on(reading),)
    if state.exercise is None:
        return ()
    progress = _progress(state, context, state.exercise)
    return (Leaf("collect", "games/zero/exercises.html:close", progress),)


def _progress(state: Zero, context: ViewContext, exercise: Exercise) -> ExerciseView:
    gm_base = context.base if context.viewer.is_gm else None
    return _everyones_progress(state, exercise, context.party, gm_base)


@memoised
def _everyones_progress(
    state: Zero, exercise: Exercise, party: Party, gm_base: str | None
) -> ExerciseView:
    everyone = state.everyone()
    may_act_for = {each.seat for each in party.players} if gm_base else set()
    papers = tuple(
        Progress(
            listing(map(party.name, paper.writers)),
            # In a shuffle it would tell who drew whose slip.
            "" if exercise.kind == "shuffle" else listing(everyone[n].name for n in paper.about),
            paper.done,
            f"{gm_base}as/{paper.scribe}/" if paper.scribe in may_act_for else "",
        )
        for _, paper in sorted(exercise.papers.items())
    )
    waiting, dealt = sum(not each.done for each in papers), bool(exercise.slips)
    return ExerciseView(
        exercise.number, exercise.kind, exercise.awaits_deal, dealt, papers, waiting
    )


def _own_paper(state: Zero, context: ViewContext, exercise: Exercise) -> PaperView | None:
    seat, reader, party = context.viewer.seat, context.viewer.reader, context.party
    paper = exercise.paper_of(seat)
    if paper is None or seat is None:
        return None
    drawn = exercise.drawn_by(seat).amended(state.late) if exercise.slips else None
    return PaperView(
        exercise.number,
        exercise.kind,
        paper.prompt,
        listing(party.name(each) for each in paper.writers if each != seat),
        "" if paper.scribe == seat else party.name(paper.scribe),
        drawn is not None,
        drawn.text if drawn and reader in drawn.readers else None,
        paper.text if may_read(paper, reader) else None,
        paper.done,
        PAPER_LIMIT,
    )
