"""What players write in story exercises, as it is stored, and who may know each part of it.

A paper is being written. In a shuffle, a paper that has been dealt to someone else is a slip.
When the exercise closes, each paper and slip becomes a passage of a tale.
"""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from games.engine.audience import Masked, Public, Secret
from games.engine.commands import StrictModel


def paper_key(round: int, writers: list[int]) -> str:
    return f"{round}-{min(writers, default=0)}"


class Late(StrictModel):
    """A paper's whole text, sent after its round was closed."""

    text: Public[str]
    typist: Public[int]


class Passage(StrictModel):
    text: Public[str]
    by: Public[list[int]]
    # Who may read it while its tale is a secret. The others in the list would tell who drew it.
    readers: Annotated[list[int], Masked(lambda passage, seat: [seat])]
    # The number of the round of writing that it came from, if known.
    round: Public[int] = 0

    @property
    def key(self) -> str:
        return paper_key(self.round, self.by)

    def amended(self, late: Mapping[str, Late]) -> "Passage":
        """With any words that arrived after its round was closed."""
        words = late.get(self.key)
        if words is None:
            return self
        readers = sorted({*self.readers, words.typist})
        return self.model_copy(update={"text": words.text, "readers": readers})


def readable_passages(tale: "Tale", reader: int | None) -> list[Passage]:
    written = (each for each in tale.passages if each.text)
    return [each for each in written if not tale.secret or reader in each.readers]


class Tale(StrictModel):
    exercise: Public[int]
    about: Public[list[int]]
    prompt: Public[str]
    passages: Annotated[list[Passage], Masked(readable_passages)]
    secret: Public[bool]

    @property
    def blank(self) -> bool:
        """Whether everyone knows that there is nothing to read."""
        return not self.secret and not any(each.text for each in self.passages)


def in_order(tales: Mapping[str, Tale], late: Mapping[str, Late]) -> dict[str, Tale]:
    """Every tale as it now reads, oldest first.

    A database need not keep the order of a document's keys. What was blank when it was collected
    follows the rest, so that a reading which is under way still comes to it.
    """
    ordered = sorted(
        tales.items(), key=lambda each: (each[1].exercise, each[1].blank, each[1].about)
    )
    if not late:
        return dict(ordered)
    return {
        key: tale.model_copy(update={"passages": [each.amended(late) for each in tale.passages]})
        for key, tale in ordered
    }


def may_read(paper: "Paper", reader: int | None) -> bool:
    """A draft is for its writers, and for a GM who is typing it on their behalf."""
    return reader in paper.writers or paper.typist in (None, reader)


class Paper(StrictModel):
    """One piece of writing in an exercise."""

    writers: Public[list[int]]
    # The writer whose screen has the text box.
    scribe: Public[int]
    # Characters, by number.
    about: Public[list[int]]
    prompt: Public[str]
    text: Annotated[str, Secret(may_read)] = ""
    done: Public[bool] = False
    # Who last typed in it, and who held the chair then.
    typist: Annotated[int | None, Secret(may_read)] = None
    gm: Annotated[int | None, Secret(may_read)] = None

    def passage(self, round: int, drawer: int | None = None) -> Passage:
        """The paper once it is handed in, when the GM and whoever drew it may read it too."""
        readers = sorted(filter(None, {*self.writers, self.typist, self.gm, drawer}))
        return Passage(text=self.text, by=self.writers, readers=readers, round=round)


def _known_draws(exercise: "Exercise", seat: int) -> dict[int, int]:
    """A made-up deal: the seat keeps the slip that it has drawn, and the rest go round in order."""
    known = [exercise.draws[seat], seat] if exercise.slips and seat in exercise.draws else []
    order = known + sorted(set(exercise.draws) - set(known))
    return {each: order[order.index(each) - 1] for each in sorted(order)}


def _known_papers(exercise: "Exercise", seat: int) -> dict[int, Paper]:
    """A paper's subject tells which slip it answers, so it has to follow `_known_draws`."""
    if not exercise.slips:
        return exercise.papers
    draws, papers = _known_draws(exercise, seat), {}
    for drawer, paper in sorted(exercise.papers.items()):
        slip = exercise.slips[draws[drawer]]
        papers[drawer] = paper.model_copy(update={"about": slip.about, "prompt": slip.prompt})
    return papers


def _known_slips(exercise: "Exercise", seat: int) -> dict[int, Paper]:
    """Slips have more readers than drafts do, so `may_read` is satisfied by naming a typist."""
    slips = {}
    for writer, slip in exercise.slips.items():
        drawer = seat if exercise.draws.get(seat) == writer else None
        if seat in slip.passage(exercise.slip_round, drawer).readers:
            slips[writer] = slip.model_copy(update={"typist": seat})
        else:
            slips[writer] = slip.model_copy(update={"text": "", "typist": None, "gm": None})
    return slips


class Exercise(StrictModel):
    number: Public[int]
    kind: Public[Literal["wheel", "grouping", "shuffle"]]
    # By the seat of each one's first writer.
    papers: Annotated[dict[int, Paper], Masked(_known_papers)]
    # In a shuffle: whose slip each seat draws, and the slips once they have been passed.
    draws: Annotated[dict[int, int], Masked(_known_draws)] = Field(default_factory=dict)
    slips: Annotated[dict[int, Paper], Masked(_known_slips)] = Field(default_factory=dict)
    # The number that it had while the slips were being written.
    slip_round: Public[int] = 0

    @property
    def awaits_deal(self) -> bool:
        return self.kind == "shuffle" and not self.slips

    def paper_of(self, seat: int | None) -> Paper | None:
        return next((each for each in self.papers.values() if seat in each.writers), None)

    def drawn_by(self, drawer: int) -> Passage:
        """The slip that a seat drew, as it was dealt."""
        return self.slips[self.draws[drawer]].passage(self.slip_round, drawer)


def with_late_slips(exercise: Exercise | None, late: Mapping[str, Late]) -> Exercise | None:
    """An exercise whose slips have any words that arrived after they were dealt."""
    if exercise is None:
        return None
    slips = dict(exercise.slips)
    for writer, slip in exercise.slips.items():
        if words := late.get(paper_key(exercise.slip_round, slip.writers)):
            slips[writer] = slip.model_copy(update={"text": words.text, "typist": words.typist})
    return exercise.model_copy(update={"slips": slips})
