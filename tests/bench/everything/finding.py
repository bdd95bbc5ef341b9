"""Find a tap for each command by pressing what the screens offer, depth first.

Every tap is rolled back. One that is the first of its command leads on to whatever new controls it
brings, as starting a clock leads to removing one.
"""

import re
from collections import Counter, defaultdict
from contextlib import contextmanager
from functools import lru_cache
from html import unescape
from random import Random
from typing import NamedTuple
from unittest.mock import patch
from urllib.parse import parse_qsl, urljoin, urlsplit

from django.db import transaction

from games.engine.refusal import NeedsConfirmation, Refusal
from games.engine.regions import Stack
from games.table.commit import applying, gate, taps
from games.table.commit.registry import REGISTRY
from games.table.screens.dialogs import ALL_PANELS
from games.table.screens.page_request import PageRequest, page_named
from games.table.screens.render import html
from games.table.screens.renderer import ScreenRenderer
from tests.support.controls import controls

BASE = "/t/x/"
# Among a situation's commands, this asks for a look at the pages beside the main one too.
EVERY_PAGE = {"*": {}}
# How many ways a form is filled in before it is given up.
ATTEMPTS = 6
# How many addresses are followed that differ only in the words of their queries.
VARIANTS = 8
_LINK = re.compile(r'href="([^"#]+)')


class Screen(NamedTuple):
    """What one seat has open. No seat is the shared screen."""

    seat: int | None
    page: str = ""
    query: tuple = ()
    panels: frozenset = frozenset()

    def draw(self, renderer, snapshot):
        """None once its seat is gone."""
        table = snapshot.table
        key = table.keys.get(self.seat, "") if self.seat else table.screen_key
        page = page_named(self.page)
        asked = PageRequest(key, "http://10.0.0.2", BASE, page, self.query, None, self.panels)
        if viewer := asked.viewer(snapshot):
            online, found = frozenset(table.keys), asked.fetch(snapshot, viewer)
            return renderer.draw(snapshot, asked, viewer, online, found)
        return None

    def following(self, link):
        """None unless the link is to a live page."""
        address = urlsplit(urljoin(f"{BASE}{self.page}/", unescape(link)))
        page, query = address.path.removeprefix(BASE).strip("/"), tuple(parse_qsl(address.query))
        return Screen(self.seat, page, query) if page in REGISTRY.pages else None


class Step(NamedTuple):
    """A tap that works, the screen that it is sent from, and the steps that it makes possible."""

    screen: Screen
    message: dict
    then: list


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def seeded_dice(seed):
    random = Random(seed)
    return patch.object(applying, "chance", lambda sides: random.randint(1, sides))


def send(snapshot, seat, message):
    message = message | {"id": f"at{snapshot.revision}"}
    tap = taps.read(snapshot.table.id, snapshot.table.keys[seat], message)
    (result,) = gate.commit([tap], {tap.table: snapshot})
    assert result.refused != gate.FAULT, message
    return result


def _leaves(region, panel=None):
    """Each with the panel that it is in."""
    if not isinstance(region, Stack):
        yield region, panel
        return
    for child in region.children:
        yield from _leaves(child, region.id if region.tag == "dialog" else panel)


@lru_cache(maxsize=4096)
def _offers(markup):
    return controls(markup) if "data-tap" in markup else [], _LINK.findall(markup)


class Visited:
    """Addresses that differ only in a number are the same page."""

    def __init__(self):
        self._variants = defaultdict(set)

    def is_new(self, page, query):
        """It is not, the next time."""
        known, words = self._place(page, query)
        if words in known or len(known) >= VARIANTS:
            return False
        known.add(words)
        return True

    def forget(self, page, query):
        known, words = self._place(page, query)
        known.remove(words)

    def _place(self, page, query):
        names = [f"{name}={value}" if name == "panel" else name for name, value in query]
        words = tuple(re.sub(r"\d+", "", value) for _, value in query)
        return self._variants[page, *(re.sub(r"\d+", "", each) for each in names)], words


class Finder:
    def __init__(self):
        self.found, self._tries, self.renderer = set(), Counter(), ScreenRenderer()

    def steps(self, snapshot, by_script):
        """From one situation. `by_script` has arguments for commands that no control sends."""
        table, steps, self._seen = snapshot.table, [], set()
        seats = [table.party.chair, *(each.seat for each in table.party.players)]
        for op in sorted(by_script.keys() - EVERY_PAGE.keys()):
            for seat in seats:
                steps += self._attempt(snapshot, Screen(seat), {"op": op, "args": by_script[op]})
        pages = [name for name, page in REGISTRY.pages.items() if page.kind in ("", table.kind)]
        sides = [Screen(seat, page) for seat in seats[:2] for page in pages]
        sides = sides if EVERY_PAGE.keys() <= by_script.keys() else []
        return steps + self._explore(snapshot, [*map(Screen, seats), *sides])

    def _explore(self, snapshot, screens):
        """Only the controls that are new since the screens were last looked at are tried."""
        offered, steps, visited = [], [], Visited()
        for screen in screens:
            drawing = screen._replace(panels=ALL_PANELS).draw(self.renderer, snapshot)
            for leaf, panel in _leaves(drawing) if drawing else ():
                if (screen.seat, leaf) in self._seen:
                    continue
                self._seen.add((screen.seat, leaf))
                found, links = _offers(html(leaf))
                opened = screen._replace(panels=frozenset([panel] if panel else []))
                offered += [(opened, control) for control in found]
                screens += [
                    each
                    for each in map(screen.following, links if screen.page else ())
                    if each and each.query and visited.is_new(each[:2], each.query)
                ]
        for screen, control in offered:
            # Not one stream for all, or a control that only one table has would change the rest.
            random = Random(f"{control.op} {self._tries[control.op]}")
            self._tries[control.op] += 1
            for _ in range(ATTEMPTS if control.fields else 1):
                if control.op not in self.found:
                    steps += self._attempt(snapshot, screen, control.message(random))
        return steps

    def _attempt(self, snapshot, screen, message):
        """Its step, if it is the first tap of its command to do anything."""
        op = message["op"]
        if op in self.found:
            return []
        with rolled_back(), seeded_dice(op):
            try:
                result = send(snapshot, screen.seat, message)
            except Refusal:
                return []
            if result.snapshot.revision > snapshot.revision:
                self.found.add(op)
                party = result.snapshot.table.party
                seats = dict.fromkeys([party.chair, screen.seat, party.players[0].seat])
                screens = [*map(Screen, seats), *([screen] if screen.page else [])]
                return [Step(screen, message, self._explore(result.snapshot, screens))]
        if isinstance(asked := result.refusal, NeedsConfirmation):
            confirmed = message | {"args": message["args"] | asked.arguments}
            return self._attempt(snapshot, screen, confirmed)
        return []
