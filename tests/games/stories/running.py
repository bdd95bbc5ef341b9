"""Any game in mid-play, whose GM runs an adventure written by the test."""

import secrets

from config import registry
from games.engine.commands import Who
from games.stories.actions.keeping import save
from games.stories.rules.collection import COLLECTIONS
from games.stories.rules.scenes import StartScene
from games.table.commit import gate, taps
from games.table.commit.action import Action

GAMES = ("ez", "zero", "job")


def card(name, **fields):
    words = {"title": f"The {name}", "aloud": f"You reach the {name}.", "notes": f"{name}-note"}
    people = [{"name": f"{name}-keeper", "about": f"{name}-motive"}]
    return {"id": name, **words, "people": people} | fields


CARDS = (card("gate"), card("yard"), card("well"), card("tower", finale=True))


class _Keep(Action):
    op = "test.keep"
    who = Who.GM

    scenes: list[dict]

    def apply(self, context):
        model = COLLECTIONS[context.snapshot.table.kind].model
        save(context, model.model_validate({"scenes": self.scenes}), "mine")


class Running:
    """The GM's moves for scenes, at a `Script` or a `Sitting`."""

    def __init__(self, table):
        self.table = table
        rules = table.snapshot.game.rules
        self.starter = next(move for move in rules.moves if issubclass(move, StartScene))
        self.prefix = self.starter.op.partition(".")[0]
        self.players = [each.name for each in table.snapshot.table.party.players]

    @classmethod
    def demo(cls, game, wrap=lambda script: script):
        """The demo, with nothing left open on its stage."""
        running = cls(wrap(registry.make_demo(game)))
        if game == "ez":
            running.tap("cancel", challenge=running.state.challenge.number)
        if game == "job":
            running.tap("end_fight")
        return running

    @property
    def gm(self):
        party = self.table.snapshot.table.party
        return party.name(party.chair)

    @property
    def state(self):
        return self.table.snapshot.game.state

    @property
    def place(self):
        return self.starter.scenes_so_far(self.state) + 1

    def tap(self, verb, **args):
        return self.table.tap(self.gm, f"{self.prefix}.{verb}", **args)

    def write(self, cards=CARDS):
        info = self.table.snapshot.table
        key, command = info.keys[info.party.chair], _Keep(scenes=list(cards))
        gate.submit(taps.Tap(info.id, key, secrets.token_hex(8), command))

    def prepare(self, cards=CARDS):
        self.write(cards)
        self.tap("choose_adventure", key="mine", own=True)
        return self

    def start(self, card=None, **args):
        """Returns the scene's own entry, which a picture's may follow."""
        self.table.tap(self.gm, self.starter.op, scene=self.place, card=card, **args)
        return self.state.storyline.stage.number
