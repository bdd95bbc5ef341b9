"""Actions: the commands that work on the database instead of on a game's state."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic

from typing_extensions import TypeVar

from games.engine.commands import Command, S
from games.engine.context import CommandContext
from games.engine.people import Viewer
from games.engine.ruleset import RuleSet
from games.engine.seating import party_text
from games.engine.working_copy import WorkingCopy
from games.models import Entry, Game, Table
from games.table.commit import keepsake_store
from games.table.commit.snapshot import OpenGame, Part, Snapshot


@dataclass
class ActionContext(CommandContext):
    """What an action can reach. The table is locked, and a `Refusal` rolls everything back."""

    snapshot: Snapshot
    stale: Part
    # The revision that the sender's screen was showing, if it said.
    seen: int | None = None
    edited: tuple[OpenGame, WorkingCopy[Any]] | None = None

    @property
    def table_id(self) -> int:
        return self.snapshot.table.id

    def update_table(self, **fields: object) -> None:
        Table.objects.filter(pk=self.table_id).update(**fields)
        self.stale |= Part.TABLE

    def edit_game(self, game: OpenGame) -> Any:
        """A copy of an open game's state to change in place. The gate stores it."""
        if self.edited is None:
            self.edited = game, game.take_copy()
        return self.edited[1].state

    def replace_state(self, game: OpenGame, state: Any) -> None:
        self.edited = game, game.take_copy()
        self.edited[1].change(game.state, state)

    def close_game(self) -> None:
        self.stale |= Part.GAMES
        self._clear_tools()
        game = self.snapshot.game
        if game is None:
            return
        party = party_text(game.party or self.party)
        Game.objects.filter(pk=game.id).update(closed=self.number, party=party)
        if not game.rules.is_over(game.state):
            salvaged = game.rules.salvage(game.state, self.party)
            keepsake_store.keep(self.table_id, self.number, salvaged, ending=True)
            self.stale |= Part.KEEPSAKES

    def _clear_tools(self) -> None:
        tools = self.snapshot.tools
        state = tools.rules.state.model_validate(tools.document)
        if kept := tools.rules.between_games(state):
            Game.objects.filter(pk=tools.id).update(state=state.model_dump_json())
            keepsake_store.keep(self.table_id, self.number, kept, ending=True)
            ops = tools.rules.sealed_between_games
            sealed = [entry.number for entry in self.snapshot.journal if entry.op in ops]
            Entry.objects.filter(table=self.table_id, number__in=sealed).update(undo="", changes=[])
            self.stale |= Part.KEEPSAKES | Part.JOURNAL

    def begin(self, rules: RuleSet[S], state: S) -> None:
        """Put away the open game, if any, and start another."""
        self.close_game()
        rules.reseat(state, self.party)
        Game.objects.create(
            table_id=self.table_id,
            number=self.number,
            kind=rules.key,
            state=state.model_dump_json(),
        )

    def finish(self) -> None:
        """Store whatever a campaign's context has gathered while the action ran."""

    def unchanged(self) -> Any:
        """What the action has left alone, which the campaign's `load` need not read again."""
        return None


C = TypeVar("C", bound=ActionContext, default=ActionContext)


class Action(Command, Generic[C]):
    # What it writes with the ORM. The context's own methods account for themselves.
    writes: ClassVar[Part] = Part.TABLE

    @classmethod
    def state_error(cls, snapshot: Snapshot, viewer: Viewer) -> str | None:
        """Why the state of the table rules the action out just now, if it does."""
        return None

    @classmethod
    def why_not(cls, snapshot: Snapshot, viewer: Viewer) -> str | None:
        """The one check that both hides a button and refuses its command."""
        return cls.role_error(viewer) or cls.state_error(snapshot, viewer)

    def stored(self, context: C) -> Mapping[str, object]:
        """For an action that edits something: what its fields hold now, as in `Move.stored`."""
        return {}

    def prepare(self, context: C) -> None:
        """Slow work that `apply` will then find cached. It runs before the lock, and only reads."""

    def apply(self, context: C) -> None:
        """Write to the database, or raise `Refusal`, or `AlreadySo`."""
        raise NotImplementedError


class AlreadySo(Exception):
    """The action asks for what is already the case. It is acknowledged and leaves no entry."""
