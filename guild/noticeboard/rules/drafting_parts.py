"""What a drafted job is made from. The text has slots, such as {leader}, that a draft fills."""

import tomllib
from functools import cache
from pathlib import Path

from games.engine.content import Content
from games.stories.rules.outline import Npc
from guild.noticeboard.rules.outline import Temptation, Trap

CONTENT = Path(__file__).parents[1] / "content" / "drafting"


class Room(Content):
    title: str
    aloud: str


class Site(Content):
    names: tuple[str, ...]
    way_in: str
    # What can be used in a fight here.
    ground: str
    # What lies in the lair, and what lies past the trap.
    treasure: str
    bait: str
    # What is for sale at the way in, to tempt the Treasurer and the Morale Officer.
    short_cut: str
    treat: str
    trap: Trap
    rooms: tuple[Room, ...]


class Gang(Content):
    name: str
    sites: tuple[str, ...]
    # Monsters, weakest first.
    leaders: tuple[str, ...]
    followers: tuple[str, ...]
    leader: Npc
    # To read aloud at the way in, at the first fight, and at the last.
    sign: str
    guards: str
    lair: str
    tactics: str
    # How to get past the guards, and the leader, without a fight.
    bypass: str
    terms: str


class Errand(Content):
    title: str
    client: str
    summary: str
    deadline: str
    prize: str
    truth: str
    witness: Npc
    meeting: str
    knows: str
    finale: str
    choice: str


class Prototype(Content):
    name: str
    does: str


class PlacedTemptation(Temptation):
    scene: int


class Parts(Content):
    # By the plan that maps each.
    sites: dict[str, Site]
    gangs: tuple[Gang, ...]
    errands: tuple[Errand, ...]
    prototypes: tuple[Prototype, ...]
    temptations: tuple[PlacedTemptation, ...]


@cache
def parts() -> Parts:
    files = (tomllib.loads(path.read_text(encoding="utf-8")) for path in CONTENT.glob("*.toml"))
    return Parts.model_validate({key: value for file in files for key, value in file.items()})
