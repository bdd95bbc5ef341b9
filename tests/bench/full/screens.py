"""The screens that are open at a full table, and their frames as worked out without a server."""

from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from pydantic_core import to_json

from games.table.screens.links import screen_path
from games.table.screens.page_request import PageRequest, page_named
from games.table.screens.patcher import INFLATES, Patcher
from games.table.screens.renderer import ScreenRenderer

# The GM has the Scenes panel open, with a card unfolded.
SCENES_OPEN = "?panel=scenes&panel=scenes_2_fold"


class Screen(NamedTuple):
    key: str
    base: str
    page: str = ""
    query: str = ""

    def request(self):
        query = parse_qsl(self.query)
        panels = frozenset(value for name, value in query if name == "panel")
        page = page_named(self.page.strip("/"))
        rest = tuple(pair for pair in query if pair[0] != "panel")
        return PageRequest(self.key, "http://127.0.0.1", self.base, page, rest, None, panels)


def open_at(info, elsewhere):
    """One for each seat in the order of the ring, and then the shared screen."""
    ring = info.party.ring
    places = map(urlsplit, [SCENES_OPEN, *elsewhere] + [""] * (len(ring) - len(elsewhere) - 1))
    return [
        *(
            Screen(info.keys[person.seat], f"/t/{info.slug}/", place.path, place.query)
            for person, place in zip(ring, places, strict=True)
        ),
        Screen(info.screen_key, screen_path(info)),
    ]


class Frames:
    def __init__(self, snapshot, screens):
        self._renderer = ScreenRenderer()
        self._screens = [(each.request(), Patcher({INFLATES: ""})) for each in screens]
        self.after(snapshot)

    def after(self, snapshot):
        """The patch that each screen is sent, as JSON."""
        online, sent = frozenset(snapshot.table.keys), []
        for request, patcher in self._screens:
            viewer = request.viewer(snapshot)
            found = request.fetch(snapshot, viewer)
            drawing = self._renderer.draw(snapshot, request, viewer, online, found)
            sent.append(to_json(patcher.patch(drawing)))
        return sent
