"""One viewer's part of the journal, as regions. A tap adds one entry, and only that is drawn."""

from functools import cached_property
from typing import Literal, NamedTuple

from games.engine.people import Viewer
from games.engine.regions import Leaf, Region, Stack
from games.table.commit.journal_window import ALERT_REVISIONS, ALERTS, RECENT, TALK
from games.table.commit.snapshot import JournalEntry, Snapshot
from games.table.screens.journal import EntryView, entry_view

_HAND = "pictures.hand"
_LOG = (("role", "log"), ("aria-label", "Journal"), ("tabindex", "0"))
_EARLIER = (("role", "group"), ("aria-label", "Earlier entries"), ("aria-live", "off"))
_EARLIER_HEAD = Leaf("earlier-head", "games/table/journal.html:earlier_head")


# The viewer's own roll, a public entry that concerns them, or one that only some seats can see.
AlertKind = Literal["own", "open", "private"]


class AlertView(NamedTuple):
    entry: EntryView
    kind: AlertKind
    # It leads to a picture on the main page, and not to its line in the journal.
    is_handout: bool = False


class _EntryRegions:
    """The regions that one entry can be shown as, shared by the table's viewers."""

    def __init__(self, entry: JournalEntry, snapshot: Snapshot) -> None:
        self.entry, self.number = entry, entry.number
        self._view = entry_view(entry, snapshot.table.party)
        self.plain = Leaf(f"e{entry.number}", "games/table/journal.html:entry", self._view)
        self.is_play = not entry.op.startswith(TALK)
        game = snapshot.open_game(entry.game)
        self.can_be_undone = bool(game) and not (
            game is snapshot.game and entry.number < _sealed_at(snapshot)
        )
        # A public alert ends with its game. A private one stays until it is read.
        in_play = entry.game is None or bool(game and not game.party)
        self.may_alert = not entry.undone and (in_play or entry.audience is not None)
        self.is_result = bool(entry.verdict and not entry.undone)
        # A game's results leave the stage with it.
        current = entry.number > (snapshot.game_number or 0) and (entry.game is None or bool(game))
        self.result: tuple[Region, ...] = ()
        if self.is_result and current:
            self.result = (Leaf("result", "games/table/journal.html:result", self._view),)

    @cached_property
    def undoable(self) -> Leaf:
        return Leaf(self.plain.id, "games/table/journal.html:undoable", self._view)

    @cached_property
    def earlier(self) -> Leaf:
        return Leaf(f"u{self.number}", "games/table/journal.html:earlier", self._view)

    @cached_property
    def own_alert(self) -> Leaf:
        return Leaf(
            f"a{self.number}", "games/table/alerts.html:entry", AlertView(self._view, "own")
        )

    @cached_property
    def alert(self) -> Leaf:
        kind: AlertKind = "open" if self.entry.audience is None else "private"
        view = AlertView(self._view, kind, self.entry.op == _HAND)
        return Leaf(f"a{self.number}", "games/table/alerts.html:entry", view)


class Feed(NamedTuple):
    """What one viewer has of the journal, newest first. It is built an entry at a time."""

    viewer: Viewer
    recent: tuple[_EntryRegions, ...] = ()
    leaves: tuple[Leaf, ...] = ()
    plays: tuple[_EntryRegions, ...] = ()
    result: _EntryRegions | None = None
    # The entries that concern the reader, and their own latest roll or result.
    concerning: tuple[_EntryRegions, ...] = ()
    own: _EntryRegions | None = None

    def plus(self, new: _EntryRegions) -> "Feed":
        viewer, recent, leaves, plays, result, concerning, own = self
        entry, reader = new.entry, viewer.reader
        if not entry.seen_by(reader):
            return self
        leaf = new.undoable if new.can_be_undone and entry.undoable_by(viewer) else new.plain
        recent, leaves = (new, *recent[: RECENT - 1]), (leaf, *leaves[: RECENT - 1])
        if new.is_play:
            plays = (new, *plays[: RECENT - 1])
        reach = plays[-1].number if len(plays) == RECENT else 0
        if new.is_result:
            result = new
        elif result and result.number < reach:
            result = None
        if entry.concerns and reader in entry.concerns:
            concerning = (new, *concerning[: ALERTS - 1])
        elif reader and entry.seat == reader and (entry.verdict or entry.faces):
            own = new
        if own and own.number < recent[-1].number:
            own = None
        return Feed(viewer, recent, leaves, plays, result, concerning, own)

    def log(self) -> Stack:
        """The recent entries, and then older moves that this viewer could still undo."""
        earlier: list[Leaf] = []
        for each in reversed(self.plays):
            if each.number >= self.recent[-1].number:
                break
            if each.can_be_undone and each.entry.undoable_by(self.viewer):
                earlier.append(each.earlier)
        children: tuple[Region, ...] = self.leaves
        if earlier:
            listed = Stack("earlier-list", tuple(reversed(earlier)))
            children += (Stack("earlier", (_EARLIER_HEAD, listed), "earlier", "div", _EARLIER),)
        return Stack("journal", children, "journal", "div", _LOG)

    def alerts(self, horizon: int) -> tuple[Leaf, ...]:
        """What the reader's device shows on any page, until it has been seen."""
        found = [self.own.own_alert] if self.own and self.own.may_alert else []
        reach = self.plays[-1].number if len(self.plays) == RECENT else 0
        for each in self.concerning:
            if each.may_alert and (each.number >= reach or each.number > horizon):
                found.append(each.alert)
        return tuple(found)


class Parts(NamedTuple):
    feed: Feed
    log: Stack
    result: tuple[Region, ...]
    alerts: tuple[Leaf, ...]


class Journal:
    """Each viewer's feed, carried from one snapshot to the next."""

    def __init__(self) -> None:
        self._snapshot: Snapshot | None = None
        # Oldest first: every entry, once a viewer has needed them all; and those just added.
        self._whole: list[_EntryRegions] | None = None
        self._added: list[_EntryRegions] = []
        self._horizon = 0
        self._parts: dict[Viewer, Parts] = {}
        self._before: dict[Viewer, Parts] = {}

    def follow(self, snapshot: Snapshot) -> None:
        was, self._snapshot, entries = self._snapshot, snapshot, snapshot.journal
        added = None
        if (
            was
            and was.table.party is snapshot.table.party
            and _game_status(was) == _game_status(snapshot)
        ):
            if entries is was.journal:
                return
            # An undo or a reveal reloads the journal, and then no entry is the same object.
            newest = was.journal[0] if was.journal else None
            added = next((at for at, entry in enumerate(entries[:RECENT]) if entry is newest), None)
        self._before = {} if added is None else self._parts
        self._added = [_EntryRegions(entry, snapshot) for entry in reversed(entries[: added or 0])]
        self._whole, self._parts = None, {}
        latest = next((entry.number for entry in entries if entry.audience is None), 0)
        self._horizon = latest - ALERT_REVISIONS

    def parts(self, viewer: Viewer) -> Parts:
        if known := self._parts.get(viewer):
            return known
        before = self._before.get(viewer)
        feed = before.feed if before else Feed(viewer)
        for each in self._added if before else self._all():
            feed = feed.plus(each)
        if not before or feed is not before.feed:
            result = feed.result.result if feed.result else ()
            before = Parts(feed, feed.log(), result, feed.alerts(self._horizon))
        self._parts[viewer] = before
        return before

    def _all(self) -> list[_EntryRegions]:
        assert self._snapshot
        if self._whole is None:
            self._whole = [
                _EntryRegions(entry, self._snapshot) for entry in self._snapshot.journal[::-1]
            ]
        return self._whole


def _sealed_at(snapshot: Snapshot) -> int:
    """In a finished game, its latest entry that cannot be undone. All before it has to stand."""
    game = snapshot.game
    if not (game and game.party):
        return 0
    own = (each for each in snapshot.journal if each.game == game.number and not each.audience)
    return next((each.number for each in own if not (each.undo or each.op.startswith(TALK))), 0)


def _game_status(snapshot: Snapshot) -> tuple[int, bool, int]:
    """Which game is open, whether it is over, and how far back undo can then reach."""
    is_over = bool(snapshot.game and snapshot.game.party)
    return snapshot.game_number or 0, is_over, _sealed_at(snapshot)
