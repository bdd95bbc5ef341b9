"""Story exercises and what they leave behind."""

from typing import NamedTuple

from games.engine.people import Party
from games.engine.regions import Leaf, Panel, Region
from games.engine.text import listing
from games.engine.view_context import ViewContext
from games.zero.rules.state import Character, Tale, Zero
from games.zero.rules.tales import amended, in_order, may_read, reading, slip, told
from games.zero.rules.world import Told
from games.zero.rules.writing import PAPER_LIMIT
from games.zero.screens import cast_views


class Progress(NamedTuple):
    writers: str
    about: str
    done: bool
    # For the GM: the path to the scribe's screen.
    screen: str


class ExerciseView(NamedTuple):
    number: int
    kind: str
    dealt: bool
    papers: tuple[Progress, ...]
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


class TaleView(NamedTuple):
    key: str
    about: str
    story: Told
    secret: bool
    controls: bool


class ReadingView(NamedTuple):
    tale: TaleView
    # Its place among the stories of its exercise, counting from 1; or 0 if it is blank.
    place: int
    stories: int
    # The key of the next one, and whom that is about.
    next: tuple[str, str] | None


def _names(state: Zero, numbers: list[int]) -> str:
    everyone = state.everyone()
    return listing(everyone[number].name for number in numbers)


def progress(state: Zero, context: ViewContext) -> ExerciseView | None:
    if (exercise := state.exercise) is None:
        return None
    party = context.party
    papers = tuple(
        Progress(
            listing(map(party.name, paper.writers)),
            "" if exercise.kind == "shuffle" else _names(state, paper.about),
            paper.done,
            f"{context.base}as/{paper.scribe}/"
            if context.viewer.is_gm and paper.scribe in party.seated and paper.scribe != party.chair
            else "",
        )
        for _, paper in sorted(exercise.papers.items())
    )
    waiting = sum(not each.done for each in papers)
    return ExerciseView(exercise.number, exercise.kind, bool(exercise.slips), papers, waiting)


def own_paper(state: Zero, context: ViewContext) -> PaperView | None:
    exercise, (seat, _, reader), party = state.exercise, context.viewer, context.party
    papers = exercise.papers.values() if exercise else ()
    paper = next((each for each in papers if seat in each.writers), None)
    if exercise is None or paper is None or seat is None:
        return None
    drawn = amended(state, slip(exercise, seat)) if exercise.slips else None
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


def _tale(state: Zero, context: ViewContext, key: str, tale: Tale) -> TaleView:
    story = told(tale, context.party, context.viewer.reader)
    controls = context.viewer.is_gm and state.phase != "ended"
    return TaleView(key, _names(state, tale.about), story, tale.secret, controls)


def being_read(state: Zero, context: ViewContext) -> ReadingView | None:
    if state.telling not in state.tales:
        return None
    tales = in_order(state)
    if (tale := tales[state.telling]).secret:
        return None
    keys = reading(state, tale.exercise)
    place = keys.index(state.telling) + 1 if state.telling in keys else 0
    after = next(((key, _names(state, tales[key].about)) for key in keys[place:]), None)
    return ReadingView(_tale(state, context, state.telling, tale), place, len(keys), after)


def stories_panel(state: Zero, context: ViewContext) -> Panel:
    """For the GM: start an exercise, and read out what has been written, newest first."""
    start = () if state.exercise else (Leaf("exercises", "games/zero/exercises.html:start"),)
    tales = tuple(
        Leaf(f"tale-{key}", "games/zero/stories.html:tale", _tale(state, context, key, tale))
        for key, tale in reversed(in_order(state).items())
        if not tale.blank
    )
    regions = (*start, *tales) or (Leaf("writing", "games/zero/exercises.html:under_way"),)
    return Panel("zero-stories", "Stories", regions, "feather")


def cast_panel(state: Zero, context: ViewContext) -> Panel:
    # With no secret to keep, one panel serves everybody.
    reader = context.viewer.reader if any(tale.secret for tale in state.tales.values()) else None

    def life(character: Character) -> Region:
        inputs = (character, state.tales, state.late, context.party)
        key = ("zero.life", character.number, reader)
        return context.once(key, inputs, lambda: _life(state, context.party, character, reader))

    def panel() -> Panel:
        lives = tuple(map(life, state.everyone().values()))
        nobody = (Leaf("no-cast", "games/zero/cast.html:nobody"),)
        return Panel("zero-cast", "Cast", lives or nobody, "drama")

    inputs = (state.cast, state.past, state.tales, state.late, context.party)
    return context.once(("zero.lives", reader), inputs, panel)


def _life(state: Zero, party: Party, character: Character, reader: int | None) -> Leaf:
    tales = [tale for tale in in_order(state).values() if character.number in tale.about]
    view = (
        cast_views.profile(character),
        party.name(character.seat),
        cast_views.fate(character),
        tuple((told(tale, party, reader), tale.secret) for tale in tales if not tale.blank),
    )
    return Leaf(f"life-{character.number}", "games/zero/stories.html:life", view)
