"""Draw an imported table before it is kept.

Validation cannot catch everything: a state may name a seat or a character that does not exist.
Whatever would break a screen breaks it here instead, while the import can still be refused.
"""

import logging
from collections.abc import Iterator, Mapping

from games.engine.audience import known_to
from games.models import Game, Table
from games.table.archive.export_spec import Unsound, specs_for
from games.table.commit import damage, gate, loading
from games.table.commit.registry import REGISTRY
from games.table.commit.snapshot import Snapshot
from games.table.screens.dialogs import ALL_PANELS
from games.table.screens.page_request import PageRequest
from games.table.screens.render import html
from games.table.screens.renderer import ScreenRenderer

log = logging.getLogger(__name__)


def draw_every_page(table_id: int) -> None:
    try:
        snapshot = loading.current(table_id)
        # It stays closed to everyone until this is over.
        snapshot = snapshot._replace(table=snapshot.table._replace(status=Table.Status.OPEN))
        _draw_every_screen(snapshot)
        _use_every_game(snapshot)
    except gate.UNAVAILABLE:
        raise
    except Exception as error:
        if damage.noticed(error):
            raise
        log.warning("An imported table could not be drawn: %r", error)
        raise Unsound("its parts do not fit together, so it cannot be shown") from error


def _places(snapshot: Snapshot) -> Iterator[tuple[str, str, Mapping[str, str]]]:
    """Each key, page and query to look from."""
    table = snapshot.table
    for key in (*table.keys.values(), table.screen_key):
        yield from ((key, page, {}) for page in ("", *REGISTRY.pages))
    for spec in specs_for(snapshot):
        yield from ((table.keys[table.party.chair], *each) for each in spec.back_pages(snapshot))


def _draw_every_screen(snapshot: Snapshot) -> None:
    renderer = ScreenRenderer()
    for key, page, query in _places(snapshot):
        page_request = PageRequest(
            key,
            "https://example.org",
            "/",
            REGISTRY.pages.get(page),
            (*query.items(),),
            None,
            ALL_PANELS,
        )
        if viewer := page_request.viewer(snapshot):
            found = page_request.fetch(snapshot, viewer)
            html(renderer.draw(snapshot, page_request, viewer, frozenset(), found))


def _use_every_game(snapshot: Snapshot) -> None:
    party = snapshot.table.party
    for row in Game.objects.filter(table=snapshot.table.id).iterator():
        game = loading.open_game(row)
        game.rules.recap(game.state, party)
        if row.closed is None:
            game.rules.reseat(game.state, party)
        for seat in party.seated:
            known_to(seat, game.state)
