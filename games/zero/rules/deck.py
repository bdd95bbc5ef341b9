"""The parts that an adventure is dealt from. Their blanks, such as {foe}, tie them together."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pydantic import ConfigDict

from games.engine.content import C, Content, load
from games.stories.rules.outline import Npc

_FOLDER = Path(__file__).parents[1] / "content" / "adventures"


class Motive(Content):
    """Why one opponent stands in the way of one goal, and what would make them stand aside."""

    why: str
    peace: str


class Goal(Content):
    title: str
    pitch: str
    # Words in a chronicle that make it likelier to be dealt.
    suits: tuple[str, ...]
    # It is dealt no farcical places or complications.
    sombre: bool = False
    # These six fill the other parts' blanks. `deed` and `last` follow "to", and `crowd` is plural.
    deed: str
    home: str
    site: str
    height: str
    crowd: str
    last: str
    clock: str
    patron: Npc
    # The patron, once they have been introduced.
    called: str
    # The opening scene.
    scene: str
    aloud: str
    ask: str
    task: str
    # The finale.
    arrival: str
    won: str
    lost: str
    complications: tuple[str, ...]
    # By opponent. No other is dealt with this goal.
    motives: dict[str, Motive]


class Offer(Content):
    """The scene in which an opponent's agent tries to buy the party off."""

    title: str
    aloud: str
    notes: str


class Opponent(Content):
    name: str
    # As for a goal.
    sombre: bool = False
    about: str
    agent: Npc
    # A plural, with its article.
    minions: str
    # The same, for their first appearance, saying whose they are.
    retinue: str
    # One thing that they leave behind.
    sign: str
    # It ends the opening scene.
    omen: str
    weakness: str
    entrance: str
    attacks: str
    # What becomes of them if the party wins, whether by force or by making peace.
    afterwards: str
    hits_each: int
    complications: tuple[str, ...]
    offer: Offer


class Finale(Content):
    title: str
    aloud: str
    notes: str
    clock: str = ""


class Place(Finale):
    suits: tuple[str, ...] = ()
    farce: bool = False
    person: Npc


class Legacy(Content):
    """What a legend left behind: it is handed over in the opening, and used in the finale."""

    aloud: str
    notes: str


class _Common(Content):
    complications: tuple[str, ...]
    farces: tuple[str, ...]
    legacies: tuple[Legacy, ...]


class _Tables(Content):
    model_config = ConfigDict(extra="allow")


class Deck(NamedTuple):
    goals: dict[str, Goal]
    opponents: dict[str, Opponent]
    roads: dict[str, Place]
    meetings: dict[str, Place]
    # Meetings that are set in a place from the chronicle.
    returns: dict[str, Place]
    thresholds: dict[str, Place]
    finales: dict[str, Finale]
    complications: tuple[str, ...]
    # Those of them that suit a sombre story.
    sober_complications: tuple[str, ...]
    legacies: tuple[Legacy, ...]


def _files(folder: str, model: type[C]) -> dict[str, C]:
    return {path.stem: load(path, model) for path in sorted((_FOLDER / folder).glob("*.toml"))}


def _tables(name: str, model: type[C]) -> dict[str, C]:
    tables = load(_FOLDER / f"{name}.toml", _Tables)
    return {key: model.model_validate(table) for key, table in tables}


@cache
def deck() -> Deck:
    common = load(_FOLDER / "common.toml", _Common)
    return Deck(
        goals=_files("goals", Goal),
        opponents=_files("opponents", Opponent),
        roads=_tables("roads", Place),
        meetings=_tables("meetings", Place),
        returns=_tables("returns", Place),
        thresholds=_tables("thresholds", Place),
        finales=_tables("finales", Finale),
        complications=common.complications + common.farces,
        sober_complications=common.complications,
        legacies=common.legacies,
    )


def is_sombre(goal: str, opponent: str) -> bool:
    return deck().goals[goal].sombre or deck().opponents[opponent].sombre


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def filled(text: str, words: Mapping[str, str]) -> str:
    """Fill {foe} or {Foe}. It takes one pass, so braces in people's own words stay as they are."""

    def word(blank: re.Match[str]) -> str:
        found = words[blank[1].lower()]
        return found if blank[1].islower() else capitalised(found)

    return re.sub(r"\{(\w+)\}", word, text)
