import re
import secrets

from games.table.commit import gate, taps
from games.zero.rules.outline import ADVENTURES
from tests.support.sitting import Sitting, words

NAMES = {"Mara": "Wren", "Tom": "Odo", "Priya": "Vesna"}
SHEET = {"agility": 3, "mind": 2, "might": 2, "first": "Burglar", "second": "Cook"}


class Evening(Sitting):
    def begin(self):
        for player, name in NAMES.items():
            self.tap(player, "zero.create", name=name, **SHEET)
        self.tap("Sam", "zero.new_scene", scene=1)
        return self

    @property
    def adventure_key(self):
        return self.state.storyline.outline_of(self.seat("Sam")).key

    @property
    def adventure(self):
        return ADVENTURES.own(self.snapshot.keepsakes, self.seat("Sam"))[self.adventure_key]

    def start(self, card):
        return self.tap("Sam", "zero.new_scene", scene=self.state.scene + 1, card=card)

    def of_player(self, player):
        return self.state.cast[self.seat(player)]

    def on(self, player, op, by=None, **fields):
        """A move on a player's character, sent by that player or by somebody else."""
        return self.tap(by or player, op, character=self.of_player(player).number, **fields)

    def refused_on(self, player, op, by=None, **fields):
        return self.refused(by or player, op, character=self.of_player(player).number, **fields)

    def plan(self, player, **options):
        return {"after": self.state.after(self.seat(player)), "trait": "agility", **options}

    def roll(self, player, *faces, **options):
        return self.tap(player, "zero.roll", faces=list(faces), **self.plan(player, **options))

    def no_roll(self, player, **options):
        return self.refused(player, "zero.roll", **self.plan(player, **options))

    def write(self, player, text, **fields):
        self.tap(player, "zero.write", exercise=self.state.exercise.number, text=text, **fields)

    def types(self, sender, op, was, untouched=(), **args):
        """Send a form as a browser would. `was` has what each edited box started from."""
        table = self.snapshot.table
        message = {"id": secrets.token_hex(8), "op": op, "args": args}
        message |= {"was": was, "untouched": untouched}
        gate.submit(taps.read(table.id, table.keys[self.seat(sender)], message))

    def stage(self, name, path=""):
        """What the main part of a screen says, without the journal and the panels."""
        return words(re.search(r"<main.*?</main>", self.page(name, path), re.S)[0])

    def step(self, op, by="Sam"):
        return self.tap(by, op, exercise=self.state.exercise.number)

    def finish(self):
        self.tap("Sam", "zero.set_ending", ending=True)
        self.tap("Sam", "zero.end")

    def play_again(self):
        self.tap("Sam", "table.start_game", kind="zero", after=self.snapshot.game.number)
