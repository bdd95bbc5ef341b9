"""One viewer's part of the journal, as regions. A tap adds one entry, and only that is drawn."""

from operator import attrgetter
from typing import Literal, NamedTuple

from games.engine.people import Viewer
from games.engine.regions import Leaf, Region, Stack
from games.table.commit.journal_window import ALERT_REVISIONS, ALERTS, RECENT, TALK
from games.table.commit.snapshot import JournalEntry, Snapshot
from games.table.screens import spotlight
from games.table.screens.journal import EntryView, entry_view

_HAND = "pictures.hand"
_LOG = (("role", "log"), ("aria-label", "Journal"), ("tabindex", "0"))
_EARLIER = (("role", "group"), ("aria-label", "Earlier entries"), ("aria-live", "off"))
_EARLIER_HEAD = Leaf("earlier-head", "games/table/journal.html:earlier_head")
_NO_ENTRIES = Stack("journal", (), "journal", "div", _LOG)
_HOLDER = attrgetter("holder")


# The viewer's own roll, a public entry that concerns them, or one that only some seats can see.
AlertKind = Literal["own", "open", "private"]


class AlertView(NamedTuple):
    entry: EntryView
    kind: AlertKind
    # It leads to a picture on the main page, and not to its line in the journal.
    is_handout: bool = False


class _EntryRegions:
    """The regions that one entry can be shown as, shared by the table's viewers."""

    __slots__ = (
        "can_be_undone",
        "entry",
        "holder",
        "is_play",
        "is_result",
        "may_alert",
        "number",
        "plain",
        "result",
        "view",
    )

    def __init__(self, entry: JournalEntry, snapshot: Snapshot, sealed_at: int) -> None:
        self.entry, self.number, party = entry, entry.number, snapshot.table.party
        self.view = entry_view(entry, party)
        self.plain = Leaf(f"e{entry.number}", "games/table/journal.html:entry", self.view)
        self.is_play = not entry.op.startswith(TALK)
        game = snapshot.open_game(entry.game)
        in_game = game is not None and game is snapshot.game
        self.can_be_undone = bool(game) and not (in_game and entry.number < sealed_at)
        # The seat that had the spotlight.
        self.holder = spotlight.holder(entry, party) if in_game else None
        # A public alert ends with its game. A private one stays until it is read.
        in_play = entry.game is None or bool(game and not game.party)
        self.may_alert = not entry.undone and (in_play or entry.audience is not None)
        self.is_result = bool(entry.verdict and not entry.undone)
        # A game's results leave the stage with it.
        current = entry.number > (snapshot.game_number or 0) and (entry.game is None or bool(game))
        self.result: tuple[Region, ...] = ()
        if self.is_result and current:
            self.result = (Leaf("result", "games/table/journal.html:result", self.view),)

    def undoable(self) -> Leaf:
        return Leaf(self.plain.id, "games/table/journal.html:undoable", self.view)

    def earlier(self) -> Leaf:
        return Leaf(f"u{self.number}", "games/table/journal.html:earlier", self.view)

    def alert(self, kind: AlertKind) -> Leaf:
        view = AlertView(self.view, kind, self.entry.op == _HAND)
        return Leaf(f"a{self.number}", "games/table/alerts.html:entry", view)


class Feed:
    """What one viewer has of the journal, newest first. It is kept up an entry at a time."""

    __slots__ = (
        "_concerning",
        "_leaves",
        "_own",
        "_plays",
        "_recent",
        "_result",
        "_viewer",
        "alerts",
        "log",
        "result",
    )

    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self._recent: list[int] = []
        self._leaves: list[Region] = []
        self._plays: list[_EntryRegions] = []
        self._result: _EntryRegions | None = None
        # With their alerts: the entries that concern the reader, and their own latest roll.
        self._concerning: tuple[tuple[_EntryRegions, Leaf], ...] = ()
        self._own: tuple[_EntryRegions, Leaf] | None = None
        self.log = _NO_ENTRIES
        self.result: tuple[Region, ...] = ()
        # What the reader's device shows on any page, until it has been seen.
        self.alerts: tuple[Leaf, ...] = ()

    def extend(self, entries: list[_EntryRegions], horizon: int) -> None:
        """Add entries, oldest first. Alerts from before `horizon` lapse once out of reach."""
        for each in entries:
            if each.entry.seen_by(self._viewer.reader):
                self._add(each)
        recent, plays = self._recent, self._plays
        reach = plays[-1].number if len(plays) == RECENT else 0
        if self._result and self._result.number < reach:
            self._result = None
        if self._own and self._own[0].number < recent[-1]:
            self._own = None
        children = tuple(self._leaves)
        if plays and plays[-1].number < recent[-1]:
            children += self._earlier()
        self.log = Stack("journal", children, "journal", "div", _LOG)
        self.result = self._result.result if self._result else ()
        self.alerts = (self._own[1],) if self._own and self._own[0].may_alert else ()
        for each, alert in self._concerning:
            if each.may_alert and (each.number >= reach or each.number > horizon):
                self.alerts += (alert,)

    def _add(self, new: _EntryRegions) -> None:
        entry, viewer = new.entry, self._viewer
        leaf = new.undoable() if new.can_be_undone and entry.undoable_by(viewer) else new.plain
        self._recent.insert(0, new.number)
        self._leaves.insert(0, leaf)
        if new.is_play:
            self._plays.insert(0, new)
        del self._recent[RECENT:], self._leaves[RECENT:], self._plays[RECENT:]
        if new.is_result:
            self._result = new
        if entry.concerns and viewer.reader in entry.concerns:
            alert = new.alert("open" if entry.audience is None else "private")
            self._concerning = ((new, alert), *self._concerning[: ALERTS - 1])
        elif viewer.reader and entry.seat == viewer.reader and (entry.verdict or entry.faces):
            self._own = (new, new.alert("own"))

    def _earlier(self) -> tuple[Region, ...]:
        """Moves from before the recent entries, which this viewer could still undo."""
        listed = tuple(
            each.earlier()
            for each in self._plays
            if each.number < self._recent[-1]
            and each.can_be_undone
            and each.entry.undoable_by(self._viewer)
        )
        children = (_EARLIER_HEAD, Stack("earlier-list", listed))
        return (Stack("earlier", children, "earlier", "div", _EARLIER),) if listed else ()

    def turns(self) -> tuple[int, ...]:
        """Who has had the spotlight in this game, latest first."""
        return tuple(filter(None, map(_HOLDER, self._plays)))

    def last_move(self, game: int | None) -> int:
        """The number of the viewer's latest entry in this game, or 0."""
        for each in self._plays if game else ():
            if each.entry.seat == self._viewer.seat and each.entry.game == game:
                return each.number
        return 0


class Journal:
    """Each viewer's feed, carried from one snapshot to the next."""

    def __init__(self) -> None:
        self._snapshot: Snapshot | None = None
        self._status = (0, False, 0)
        # Every entry, oldest first, once a new viewer has needed them all.
        self._whole: list[_EntryRegions] | None = None
        self._horizon = 0
        self._feeds: dict[Viewer, Feed] = {}

    def follow(self, snapshot: Snapshot) -> None:
        was, self._snapshot, entries = self._snapshot, snapshot, snapshot.journal
        status, self._status = self._status, _game_status(snapshot)
        added = None
        if was and was.table.party == snapshot.table.party and status == self._status:
            if entries is was.journal:
                return
            added = _added(was.journal, entries)
        self._whole = None
        self._horizon = -ALERT_REVISIONS
        for entry in entries:
            if entry.audience is None:
                self._horizon += entry.number
                break
        if added is None:
            self._feeds = {}
            return
        regions = self._regions(added)
        for feed in self._feeds.values():
            feed.extend(regions, self._horizon)

    def feed(self, viewer: Viewer) -> Feed:
        feed = self._feeds.get(viewer)
        if feed is None:
            assert self._snapshot
            if self._whole is None:
                self._whole = self._regions(self._snapshot.journal)
            feed = self._feeds[viewer] = Feed(viewer)
            feed.extend(self._whole, self._horizon)
        return feed

    def _regions(self, entries: tuple[JournalEntry, ...]) -> list[_EntryRegions]:
        assert self._snapshot
        return [_EntryRegions(entry, self._snapshot, self._status[2]) for entry in entries[::-1]]


def _added(
    old: tuple[JournalEntry, ...], new: tuple[JournalEntry, ...]
) -> tuple[JournalEntry, ...] | None:
    """None after an undo or a reveal: they copy or reload every entry, so none is the same."""
    for at, entry in enumerate(new[:RECENT] if old else ()):
        if entry is old[0]:
            return new[:at]
    return None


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
