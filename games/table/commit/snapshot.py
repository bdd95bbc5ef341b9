"""A table at one revision, in memory. Commands start from it and screens are drawn from it."""

from dataclasses import dataclass, field
from enum import Flag, auto
from typing import Any, NamedTuple, final

from games.engine.diffs import Document, grafted
from games.engine.keepsakes import Keepsake
from games.engine.people import Party, Viewer
from games.engine.reports import Flow
from games.engine.ruleset import RuleSet
from games.engine.working_copy import WorkingCopy
from games.table.commit.journal_window import TALK, window
from games.table.commit.state_text import SPLIT_BYTES, Encoded, encoded
from games.table.commit.table_info import TableInfo

TOOLS = "tools"


class Part(Flag):
    """What a command may have changed in the database, and so has to be read again."""

    NOTHING = 0
    TABLE = auto()
    GAMES = auto()
    JOURNAL = auto()
    KEEPSAKES = auto()
    CAMPAIGN = auto()
    EVERYTHING = TABLE | GAMES | JOURNAL | KEEPSAKES | CAMPAIGN


@final
@dataclass(slots=True)
class OpenGame:
    """An open game, which never changes. `state` is for reading: a command works on a copy."""

    id: int
    number: int
    rules: RuleSet[Any]
    document: Document
    state: Any
    # Once the game is over: the names and seating that it finished with.
    party: Party | None
    # The text of a large state as this process last stored it, perhaps some revisions ago.
    last_stored: Encoded | None = field(default=None, compare=False, repr=False)
    # At most one working copy that equals `state`. A list, so that only one thread can take it.
    spare: list[WorkingCopy[Any]] = field(default_factory=list, compare=False, repr=False)

    def take_copy(self) -> WorkingCopy[Any]:
        try:
            return self.spare.pop()
        except IndexError:
            return WorkingCopy(self.state)

    def keep_copy(self, copy: WorkingCopy[Any]) -> None:
        """For the next move. It was taken from this game, or from the one that this follows."""
        copy.follow(self.state)
        self.spare[:] = [copy]

    def validated(self, document: Document) -> tuple[Document, Any]:
        """Another document and its state, both sharing with this game's whatever is the same."""
        document, given = grafted(self.state, self.document, document)
        return document, self.rules.state.model_validate(given)

    def holding(self, document: Document, party: Party) -> "OpenGame":
        """The game with a new state. Validating it proves that it can be loaded again."""
        document, state = self.validated(document)
        finished_with = (self.party or party) if self.rules.is_over(state) else None
        return OpenGame(
            self.id, self.number, self.rules, document, state, finished_with, self.last_stored
        )

    def to_store(self) -> bytes:
        whole = encoded(self.document, self.last_stored)
        self.last_stored = whole if whole.size > SPLIT_BYTES else None
        return whole.text


class EntryDie(NamedTuple):
    """One die of an entry."""

    sides: int
    value: int
    mark: str
    fresh: bool


class JournalEntry(NamedTuple):
    """An entry, less what only undo needs."""

    number: int
    op: str
    game: int | None
    seat: int | None
    audience: frozenset[int] | None
    concerns: frozenset[int] | None
    text: str
    verdict: str
    tone: str
    byline: str
    notes: tuple[str, ...]
    flows: tuple[Flow, ...]
    faces: tuple[EntryDie, ...]
    by_hand: bool
    undo: str
    undone: bool

    def seen_by(self, reader: int | None) -> bool:
        return self.audience is None or reader in self.audience

    def undoable_by(self, viewer: Viewer) -> bool:
        if self.undone or not self.undo:
            return False
        return viewer.is_gm or (self.undo == "seat" and viewer.seat == self.seat)


class Snapshot(NamedTuple):
    revision: int
    table: TableInfo
    tools: OpenGame
    # A campaign has none between jobs.
    game: OpenGame | None
    # The entries that some screen still needs, newest first: see `window`.
    journal: tuple[JournalEntry, ...]
    keepsakes: tuple[Keepsake, ...]
    # Whatever the table's campaign loads for itself.
    campaign: Any

    def open_game(self, number: int | None) -> OpenGame | None:
        """The open game with this number."""
        if number == self.tools.number:
            return self.tools
        return self.game if self.game and self.game.number == number else None

    @property
    def game_number(self) -> int | None:
        return self.game.number if self.game else None

    @property
    def latest_play(self) -> JournalEntry | None:
        """The newest open entry that is not talk."""
        plays = (entry for entry in self.journal if not entry.op.startswith(TALK))
        return next((entry for entry in plays if entry.audience is None), None)

    def after(
        self, revision: int, changed: OpenGame | None, entries: tuple[JournalEntry, ...]
    ) -> "Snapshot":
        """The table at a later revision, with a game changed and entries added, newest first."""
        _, table, tools, game, journal, keepsakes, campaign = self
        if changed:
            tools, game = (changed, game) if changed.id == tools.id else (tools, changed)
        if entries:
            journal = window(entries + journal)
        return Snapshot(revision, table, tools, game, journal, keepsakes, campaign)
