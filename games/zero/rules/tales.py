"""The stories that exercises leave behind, as one reader may see them."""

from collections.abc import Iterator

from games.engine.people import Party
from games.engine.text import listing
from games.zero.rules.state import Exercise, Paper, Passage, Tale, Zero
from games.zero.rules.world import Told


def may_read(paper: Paper, reader: int | None) -> bool:
    """A draft is for its writers, and for a GM who is typing it on their behalf."""
    return reader in paper.writers or paper.typist in (None, reader)


def passage(paper: Paper, round: int, *readers: int | None) -> Passage:
    entitled = {*paper.writers, paper.typist, paper.gm, *readers}
    return Passage(
        text=paper.text, by=paper.writers, readers=sorted(filter(None, entitled)), round=round
    )


def slip(exercise: Exercise, drawer: int) -> Passage:
    """The slip that a seat drew, as it was dealt."""
    return passage(exercise.slips[exercise.draws[drawer]], exercise.slip_round, drawer)


def collect(state: Zero, exercise: Exercise, number: int) -> None:
    """Turn every paper into a tale.

    Blank ones too: words may be on their way, and leaving out a secret would say that it is blank.
    """
    for seat, paper in exercise.papers.items():
        drawn = [slip(exercise, seat)] if exercise.slips else []
        # Not keyed by its writer, which would say who drew whose slip.
        state.tales[f"{number}-{'-'.join(map(str, paper.about))}"] = Tale(
            exercise=number,
            about=paper.about,
            prompt=paper.prompt,
            passages=[*drawn, passage(paper, exercise.number)],
            secret=exercise.kind == "shuffle",
        )
    state.exercise = None


def amended(state: Zero, written: Passage) -> Passage:
    """A passage with any words that arrived after its round was closed."""
    late = state.late.get(written.key)
    if late is None:
        return written
    readers = sorted({*written.readers, late.typist})
    return written.model_copy(update={"text": late.text, "readers": readers})


def in_order(state: Zero) -> dict[str, Tale]:
    """Every tale as it now reads, oldest first.

    A database need not keep the order of a document's keys. What was blank when it was collected
    follows the rest, so that a reading which is under way still comes to it.
    """
    ordered = sorted(
        state.tales.items(), key=lambda each: (each[1].exercise, each[1].blank, each[1].about)
    )
    if not state.late:
        return dict(ordered)
    return {
        key: tale.model_copy(update={"passages": [amended(state, p) for p in tale.passages]})
        for key, tale in ordered
    }


def closed(state: Zero) -> Iterator[tuple[Passage, Tale | None]]:
    """Every passage whose round is over, as it now reads. A dealt slip has no tale yet."""
    if (exercise := state.exercise) and exercise.slips:
        for drawer in exercise.draws:
            yield amended(state, slip(exercise, drawer)), None
    for tale in in_order(state).values():
        for each in tale.passages:
            yield each, tale


def reading(state: Zero, exercise: int) -> list[str]:
    """The tales of one exercise that can be read out, in turn."""
    tales = in_order(state).items()
    return [k for k, tale in tales if tale.exercise == exercise and not (tale.secret or tale.blank)]


def more_to_read(state: Zero) -> bool:
    """Whether a story is being read out, and others are still to come."""
    tale = state.tales.get(state.telling)
    return tale is not None and state.telling in reading(state, tale.exercise)[:-1]


def told(tale: Tale, party: Party, reader: int | None) -> Told:
    passages = tuple(
        (each.text, listing(map(party.name, each.by)))
        for each in tale.passages
        if each.text and (not tale.secret or reader in each.readers)
    )
    return Told(prompt=tale.prompt, passages=passages)


def public_stories(state: Zero, party: Party, character: int) -> tuple[Told, ...]:
    about = [tale for tale in in_order(state).values() if character in tale.about]
    return tuple(story for tale in about if (story := told(tale, party, None)).passages)
