"""A game as one seat may know it: without others' drafts, secrets, or who drew whose slip."""

from games.zero.rules.state import Exercise, Paper, Passage, Zero
from games.zero.rules.tales import amended, in_order, may_read, passage


def redact(state: Zero, reader: int) -> None:
    # They were stored in the order of those who drew them.
    state.tales = in_order(state)
    for tale in state.tales.values():
        tale.passages = [
            Passage(text=each.text, by=each.by, readers=[reader], round=each.round)
            for each in tale.passages
            if each.text and (not tale.secret or reader in each.readers)
        ]
    if exercise := state.exercise:
        for paper in exercise.papers.values():
            if not may_read(paper, reader):
                _blank(paper)
        for seat, slip in exercise.slips.items():
            written = amended(state, passage(slip, exercise.slip_round))
            slip.text = written.text
            if seat != exercise.draws.get(reader) and reader not in written.readers:
                _blank(slip)
            elif slip.text and slip.typist is None:
                slip.typist = seat
        if exercise.draws:
            _deal_again(exercise, reader)
    state.late = {}


def _blank(paper: Paper) -> None:
    paper.text, paper.typist, paper.gm = "", None, None


def _deal_again(exercise: Exercise, reader: int) -> None:
    """Keep the slip that the reader has drawn, and pass the rest round in the order of seats."""
    dealt = exercise.slips and reader in exercise.draws
    known = [exercise.draws[reader], reader] if dealt else []
    order = known + sorted(set(exercise.draws) - set(known))
    exercise.draws = {seat: order[order.index(seat) - 1] for seat in sorted(order)}
    if exercise.slips:
        exercise.papers = dict(sorted(exercise.papers.items()))
        for seat, paper in exercise.papers.items():
            slip = exercise.slips[exercise.draws[seat]]
            paper.about, paper.prompt = slip.about, slip.prompt
