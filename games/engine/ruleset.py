"""What the table asks of a game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic

from pydantic import BaseModel

from games.engine.commands import Move, S
from games.engine.keepsakes import Keepsake
from games.engine.people import Party
from games.engine.recap import RecapSection
from games.engine.regions import Layout
from games.engine.view_context import ViewContext


@dataclass(frozen=True, eq=False)
class RuleSet(Generic[S]):
    """A state model, the moves that change it, and the functions that show it.

    The state is stored as JSON. Undo compares it key by key and treats a list as one value, so
    whatever people change independently belongs in a dict, under a seat or an entry number.
    Each of its fields declares an audience (`games.engine.audience`).
    """

    # Also the name of its manual page.
    key: str
    title: str
    blurb: str
    state: type[S]
    moves: Sequence[type[Move[S]]]
    # A new game's state. `reseat` runs straight after it.
    setup: Callable[[], S]
    view: Callable[[S, ViewContext], Layout]
    # The public account of the game, secrets left out. The table adds the results from the journal.
    recap: Callable[[S, Party], Sequence[RecapSection]]
    # Bring the state into line with the seats, in place, after any change to them or to the
    # chair, and after an undo; never once the game is over. It leaves a state that is already in
    # line as it is. It may return sentences, for the journal, about what it had to call off.
    reseat: Callable[[S, Party], Sequence[str] | None] = lambda state, party: None
    # Its path among the static files.
    stylesheet: str = ""
    # Rules that come before those, and that a player's main page fetches as its first panel opens.
    panel_stylesheet: str = ""
    # Once it is, the table offers the recap and another game.
    is_over: Callable[[S], bool] = lambda state: False
    # What should outlast a game that is put away before it is over.
    salvage: Callable[[S, Party], Sequence[Keepsake]] = lambda state, party: ()
    # For the tools, as a game begins or is put away: empty what belonged to it into keepsakes.
    between_games: Callable[[S], Sequence[Keepsake]] = lambda state: ()
    # The ops of the moves that can then no longer be undone, since the past is fixed.
    sealed_between_games: tuple[str, ...] = ()
    # The model of each kind of keepsake that it keeps.
    keepsakes: Mapping[str, type[BaseModel]] = field(default_factory=dict)
