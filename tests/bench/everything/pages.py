"""Find an address for each route, live page and panel, and time it.

The routes and the live pages come from their registries. Queries, keys and panels come from
following what the pages link to.
"""

import re
from html import unescape
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

from django.urls import Resolver404, resolve

from games.models import Game
from games.table.actions import demos
from games.table.commit.registry import REGISTRY
from games.table.views.identity import HOST_COOKIE, SEAT_COOKIE, host_key
from tests.bench.everything.finding import Visited
from tests.games.table.access.routes import routes

_BASE = re.compile(r"^(t/<slug>/(as/<acting_for>/)?|screen/<screen_key>/)")
_ADDRESS = re.compile(r'(?:href|src|hx-get)="([^"#]+)|url\("?([^")]+)')
_PANEL = re.compile(r'<dialog id="([^"]+)" class="modal"')
_TOKEN = "t" * 32
# What is posted to the routes that take nothing but a form.
FORMS = {
    "new/": {"kind": "guild"},
    "demo/": {"demo": "ez"},
    "host/<slug>/chair/": {"back": ""},
}
# What needs a file or cannot be repeated, and the part that times it, if one does.
ELSEWHERE = {
    "…/album/add/": "photo",
    "…/portraits/<name>/": "photo, as an upload",
    "…/adventures/open/": None,
    "host/backup/": "neighbours",
    "host/import/": "neighbours",
    "host/guild/copy/": "neighbours, as an import",
    "host/<slug>/keep/": "neighbours",
    "host/<slug>/claim/": None,
}


class Answer(NamedTuple):
    status: int
    headers: dict
    content: bytes
    ms: float


def _short(route):
    """A route is the same under each of a table's three bases."""
    return _BASE.sub("…/", re.sub(r"<\w+:", "<", route))


def every_page():
    return {*map(_short, routes()), *(f"…/{name}/" for name in REGISTRY.pages)} - {"…/<page>/"}


class Crawl:
    """`ask(method, path, headers, body)` gives an `Answer`. Each page is timed where first met."""

    def __init__(self, ask, leaving_out=()):
        self.ask, self._leaving_out, self.visited = ask, leaving_out, Visited()
        # The requests that have been found and not yet timed, by name.
        self.waiting = {}
        # Each run's milliseconds. A download has a whole history in it, so it has only one.
        self.times, self.downloads, self.reached = {}, {}, set()

    def table(self, snapshot, label, also):
        """The main page and its panels are found for each viewer, in each state of a table.

        `also` has addresses that no page links to.
        """
        table = snapshot.table
        party, base = table.party, f"/t/{table.slug}/"
        player = party.players[0].seat
        parts = {
            "slug": table.slug,
            "code": table.code,
            "screen_key": table.screen_key,
            "acting_for": player,
            "number": Game.objects.filter(table=table.id).latest("number").number,
            "name": "hosting",
        }
        for viewer, seat in (("GM", party.chair), ("player", player), ("shared screen", None)):
            key = table.keys.get(seat, "")
            cookies = {SEAT_COOKIE + table.slug: key, "tableside-csrf": _TOKEN}
            cookies |= {HOST_COOKIE: host_key()} if viewer == "GM" else {}
            self._headers = {"Cookie": "; ".join(map("=".join, cookies.items()))}
            self._main = f"{label}, {viewer}"
            own = base if seat else f"/screen/{table.screen_key}/"
            queue = [own, *(own + name + "/" for name in REGISTRY.pages if seat)]
            if viewer == "GM":
                queue += [*self._filled(parts | {"key": key}), f"/host/{host_key()}"]
                queue.append(f"/j/?code={table.code}")
                queue += [urljoin(base, each) for each in also]
            for address in queue:
                queue += self._visit(address, own)

    @staticmethod
    def _filled(parts):
        for route in routes():
            template = "/" + route.replace("<", "{").replace(">", "}")
            if set(re.findall(r"<(\w+)>", route)) <= parts.keys() - {"acting_for", "screen_key"}:
                yield template.format(**parts)

    def _visit(self, address, base):
        """Returns what it links to."""
        path, query = urlsplit(address)[2:4]
        try:
            match, query = resolve(path), parse_qsl(query)
        except Resolver404:
            return []
        page = _short(match.route).replace("<page>", match.kwargs.get("page", ""))
        name = f"{page} ({self._main})" if page == "…/" else page
        if page in (*ELSEWHERE, *self._leaving_out) or not self.visited.is_new(name, query):
            return []
        headers, form = dict(self._headers), FORMS.get(page)
        if "panel" in dict(query):
            headers["HX-Request"] = "true"
        if form:
            headers |= {"X-CSRFToken": _TOKEN, "Content-Type": "application/x-www-form-urlencoded"}
        request = ("POST" if form else "GET", address, headers, form and urlencode(form))
        first = self.ask(*request)
        assert first.status < 500, address
        if first.status >= 400:
            self.visited.forget(name, query)
            return []
        self.reached.add(page)
        name += "?" * bool(query) + re.sub(r"[0-9a-f]{8,}|\d+", "n", urlencode(query, safe=":"))
        if "Content-Disposition" in first.headers or page == "…/chronicle/whole/":
            self.downloads[name] = first.ms
            return []
        if page == "demo/":
            for each in demos.MAKERS:
                self.waiting[f"{name} ({each})"] = (*request[:-1], urlencode({"demo": each}))
            return []
        self.waiting[name] = request
        if not first.headers.get("Content-Type", "").startswith("text/"):
            return []
        text = first.content.decode()
        links = [urljoin(address, unescape("".join(each))) for each in _ADDRESS.findall(text)]
        links += [f"{path}?panel={each}" for each in _PANEL.findall(text) if page == "…/"]
        return [each for each in links if each.startswith(base) and "/as/" not in each]


def time_in_turns(crawls, repeats):
    """A page of one table and then the same of the next, so that all meet the same machine."""
    for name in dict.fromkeys(name for crawl in crawls for name in crawl.waiting):
        asking = [(each, each.waiting.pop(name)) for each in crawls if name in each.waiting]
        runs = [[each.ask(*request).ms for each, request in asking] for _ in range(repeats)]
        for (each, _), times in zip(asking, zip(*runs, strict=True), strict=True):
            each.times[name] = times
