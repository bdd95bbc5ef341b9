"""Who could tell two evenings apart, by anything that they were sent or could fetch."""

from django.db import transaction

from games.table.commit import loading
from games.table.screens import diff
from games.table.screens.dialogs import ALL_PANELS
from games.table.screens.page_request import PageRequest, page_named
from games.table.screens.renderer import ScreenRenderer
from games.tools.screens.tally import _count_for
from tests.support.sitting import SCREEN


def who_can_tell(table, one, other, page):
    """Each evening is an iterator that taps as it goes. `page` is watched beside the main one."""
    first, second = _witness(table, one, page), _witness(table, other, page)
    return {name for name in first if first[name] != second[name]}


def _witness(table, evening, page):
    info, renderer, drawn = table.snapshot.table, ScreenRenderer(), {}
    keys = {each.name: info.keys[each.seat] for each in info.party.ring}
    keys[SCREEN] = info.screen_key
    places = [("", None), (page, None), *(("", each.seat) for each in info.party.players)]
    seen = {name: [] for name in keys}
    plain_pages = ("", "journal/", f"recap/{table.snapshot.game.number}.md")

    def look():
        snapshot = table.snapshot
        for name, key in keys.items():
            for path, acting_for in places:
                page_request = PageRequest(
                    key, "http://testserver", "/", page_named(path), (), acting_for, ALL_PANELS
                )
                if viewer := page_request.viewer(snapshot):
                    found = page_request.fetch(snapshot, viewer)
                    drawing = renderer.draw(snapshot, page_request, viewer, frozenset(), found)
                    patch = diff.patches(drawn.get(page_request), drawing)
                    seen[name].append((snapshot.revision, patch))
                    drawn[page_request] = drawing

    with transaction.atomic():
        look()
        for _ in evening:
            look()
        for name in keys:
            seen[name] += [table.page(name, path) for path in (*plain_pages, f"{page}/")]
        transaction.set_rollback(True)
    _count_for.cache_clear()
    table._known = loading.current(info.id)
    return seen
