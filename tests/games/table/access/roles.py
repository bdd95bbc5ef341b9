"""A demo table, and everyone who might try to get at it."""

import tomllib
from http.cookies import SimpleCookie
from pathlib import Path

from config import registry
from games.table.actions.script import Script
from games.table.views.identity import HOST_COOKIE, SEAT_COOKIE, host_key
from tests.support import maps
from tests.support.sitting import AllPanelsClient, Sitting

SEATS = {"player", "former GM", "GM"}
EVERYONE = SEATS | {"outsider", "removed seat", "shared screen", "another table's GM", "host"}
# Who may send each command, kept apart from the code's own `who` so that a change shows. There is
# a file for each prefix of an op.
#
#   gm        only whoever holds the chair
#   players   any other seat, or the GM acting for one
#   seated    any seat, or the GM acting for one
#   own       the same, but a player only for their own seat, character, turn or doing.
#             Each needs a scene in scenes.py, which proves it
#   private   any seat for itself; nobody can act for it
LISTING = {
    path.stem: tomllib.loads(path.read_text(encoding="utf-8"))
    for path in sorted(Path(__file__).with_name("who_may").glob("*.toml"))
}


class Roles:
    def __init__(self, game):
        self._client = AllPanelsClient()
        self.table = registry.make_demo(game)
        info = self.table.snapshot.table
        gm, (former, player, *_) = info.party.person(info.party.chair), info.party.players
        removed = self.table.join("Nell")
        removed_key = self.table.snapshot.table.keys[removed]
        self.table.tap(gm.name, "table.remove_seat", seat=removed)
        self.table.tap(gm.name, "table.hand_over", seat=former.seat)
        self.table.tap(former.name, "table.hand_over", seat=gm.seat)
        self.other = Script("ez", "Next Door", "Olu").snapshot.table
        self.info, self.acted_for = self.table.snapshot.table, info.party.players[-1].seat
        # The best secret that each has. They try it wherever a secret is asked for.
        self.keys = {
            "outsider": "0" * 32,
            "removed seat": removed_key,
            "player": info.keys[player.seat],
            "former GM": info.keys[former.seat],
            "GM": info.keys[gm.seat],
            "shared screen": info.screen_key,
            "another table's GM": self.other.keys[self.other.party.chair],
            "host": host_key(),
        }

    def show_a_picture(self):
        gm = self.info.party.name(self.info.party.chair)
        picture = maps.add(Sitting.of(self.table), gm, maps.two_halves(size=(40, 30)))
        self.table.tap(gm, "pictures.show", picture=picture)

    def client(self, role):
        names = [SEAT_COOKIE + self.info.slug, SEAT_COOKIE + self.other.slug, HOST_COOKIE]
        # The screen's key shows the screen's view, under any URL.
        cookies = dict.fromkeys(names, self.keys[role]) if role != "shared screen" else {}
        self._client.cookies = SimpleCookie(cookies)
        return self._client
