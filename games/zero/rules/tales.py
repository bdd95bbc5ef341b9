"""The stories that exercises leave behind, as one reader may see them."""

from collections.abc import Iterator

from games.engine.people import Party
from games.engine.text import listing
from games.zero.rules.papers import Exercise, Passage, Tale, in_order, readable_passages
from games.zero.rules.state import Zero
from games.zero.rules.world import Excerpt, Told


def collect(state: Zero, exercise: Exercise, number: int) -> None:
    """Turn every paper into a tale.

    Blank ones too: late words may still arrive, and a missing secret would be known to be blank.
    """
    for seat, paper in exercise.papers.items():
        drawn = [exercise.drawn_by(seat)] if exercise.slips else []
        # Not keyed by its writer, which would say who drew whose slip.
        state.tales[f"{number}-{'-'.join(map(str, paper.about))}"] = Tale(
            exercise=number,
            about=paper.about,
            prompt=paper.prompt,
            passages=[*drawn, paper.passage(exercise.number)],
            secret=exercise.kind == "shuffle",
        )
    state.exercise = None


def closed(state: Zero) -> Iterator[tuple[Passage, Tale | None]]:
    """Every passage whose round is over, as it now reads. A dealt slip has no tale yet."""
    if (exercise := state.exercise) and exercise.slips:
        for drawer in exercise.draws:
            yield exercise.drawn_by(drawer).amended(state.late), None
    for tale in in_order(state.tales, state.late).values():
        for each in tale.passages:
            yield each, tale


def reading(state: Zero, exercise: int) -> list[str]:
    """The tales of one exercise that can be read out, in turn."""
    tales = in_order(state.tales, state.late).items()
    return [k for k, tale in tales if tale.exercise == exercise and not (tale.secret or tale.blank)]


def more_to_read(state: Zero) -> bool:
    """Whether a story is being read out, and others are still to come."""
    tale = state.tales.get(state.telling)
    return tale is not None and state.telling in reading(state, tale.exercise)[:-1]


def told(tale: Tale, party: Party, reader: int | None) -> Told:
    passages = tuple(
        Excerpt(each.text, listing(map(party.name, each.by)))
        for each in readable_passages(tale, reader)
    )
    return Told(prompt=tale.prompt, passages=passages)


def public_stories(state: Zero, party: Party, character: int) -> tuple[Told, ...]:
    about = {key: tale for key, tale in state.tales.items() if character in tale.about}
    stories = (told(tale, party, None) for tale in in_order(about, state.late).values())
    return tuple(story for story in stories if story.passages)
