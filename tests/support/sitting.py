"""A table played in this process, which checks after every tap that pushed equals fetched."""

import re
from contextlib import suppress
from html import unescape

import pytest
from django.test import Client
from django.urls import Resolver404, resolve
from pydantic_core import to_json

from games.engine.refusal import Refusal
from games.table.actions.script import Script
from games.table.commit import loading
from games.table.screens.dialogs import ALL_PANELS, EVERY_PANEL
from games.table.screens.links import screen_path
from games.table.screens.page_request import PageRequest
from games.table.screens.render import html
from games.table.screens.renderer import ScreenRenderer
from games.table.views.identity import LIVE, SEAT_COOKIE

SCREEN = "the shared screen"


def words(markup):
    """The text of some HTML, as a person would read it."""
    text = unescape(re.sub(r"<[^>]+>", " ", markup))
    return " ".join(re.sub("[\u2066-\u2069]", "", text).split())


class AllPanelsClient(Client):
    """Asks for each live page with all its panels, so that "is not shown" covers them too."""

    def request(self, **request):
        with suppress(Resolver404):
            if resolve(request["PATH_INFO"]).url_name in LIVE:
                query = [request.get("QUERY_STRING"), f"panel={EVERY_PANEL}"]
                request["QUERY_STRING"] = "&".join(filter(None, query))
        return super().request(**request)


def _check_states(snapshot):
    """No move has written to a snapshot, or to its working copy without that being noticed."""
    for game in filter(None, (snapshot.tools, snapshot.game)):
        for state in (game.state, *(copy.state for copy in game.spare)):
            assert state.model_dump_json().encode() == to_json(game.document)


class Sitting(Script):
    """`Sitting("ez", "Name", "Sam", "Mara", "Tom")`: the first person is the GM."""

    def __init__(self, *arguments):
        self._renderer = ScreenRenderer()
        super().__init__(*arguments)

    @classmethod
    def of(cls, script):
        """Carry on from a demo."""
        sitting = cls.__new__(cls)
        vars(sitting).update(vars(script), _renderer=ScreenRenderer())
        return sitting

    @property
    def state(self):
        return self.snapshot.game.state

    @property
    def last(self):
        """The newest entry that anyone is shown."""
        return self.snapshot.journal[0]

    def tap(self, *arguments, **fields):
        before = self.snapshot
        revision = super().tap(*arguments, **fields)
        _check_states(before)
        _check_states(self._known)
        carried, stored = self._known, loading.current(self._known.table.id)
        assert carried == stored, "the snapshot in memory is not what was stored"
        assert loading.current(stored.table.id, before) == stored, "another process would differ"
        for key in (*carried.table.keys.values(), carried.table.screen_key):
            page_request = PageRequest(key, "http://testserver", "/t/x/", panels=ALL_PANELS)
            if viewer := page_request.viewer(stored):
                pushed = self._renderer.draw(carried, page_request, viewer, frozenset(), {})
                assert pushed == ScreenRenderer().draw(
                    stored, page_request, viewer, frozenset(), {}
                )
                html(pushed)
        return revision

    def refused(self, *arguments, **fields):
        """Send a command that must be refused and change nothing. Returns the sentence."""
        before = self.snapshot
        with pytest.raises(Refusal) as caught:
            Script.tap(self, *arguments, **fields)
        assert loading.current(before.table.id) == before
        _check_states(before)
        assert "Something went wrong" not in str(caught.value)
        return str(caught.value)

    def client(self, name):
        client, table = AllPanelsClient(), self.snapshot.table
        if name != SCREEN:
            client.cookies[SEAT_COOKIE + table.slug] = table.keys[self.seat(name)]
        return client

    def base(self, name):
        table = self.snapshot.table
        return screen_path(table) if name == SCREEN else f"/t/{table.slug}/"

    def get(self, name, path=""):
        return self.client(name).get(self.base(name) + path)

    def page(self, name, path=""):
        response = self.get(name, path)
        assert response.status_code == 200
        return response.text

    def reads(self, name, path=""):
        return words(self.page(name, path))
