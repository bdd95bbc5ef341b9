"""The action picker: choose an action, and then its targets. It serves characters and foes alike.

`picker(board, keys)` is for one creature, or for the foes of a mob, who act together. Put its
`regions` anywhere, and add its `panels` to the layout: they hold all but the best few options.
Out of turn, the best are legendary actions, reactions and opportunity attacks. A page may have
several pickers, for different creatures, and needs `targets.targets(board, viewer.reader)` once,
outside any panel. `offers.offers(board, viewer)` has the reactions and riders, for the dock.

Choosing asks nothing of the server: static/guild/job/picker.js puts the chosen card's template
and the targets' into a dialog, and sends `job.act`.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.regions import Leaf, Panel, Region, Stack
from guild.fifth_edition.attacks import WAYS
from guild.fifth_edition.combat import options, paying
from guild.fifth_edition.combat.option import Option
from guild.job.screens import ranking, ways
from guild.job.screens.board import Board
from guild.job.screens.ranking import Situation
from guild.job.screens.repertoire import Doer, doer_of
from guild.job.screens.ways import Way
from guild.sheet.screens.choices import Choice

# How many cards come first: on a character's turn, out of it, outside a fight, and for a foe.
_BEST, _BEST_WAITING, _BEST_AT_EASE, _BEST_OF_A_FOE = 5, 2, 3, 8
_SECTIONS = {
    "monster": "Actions",
    "weapon": "Weapons",
    "effect": "From effects",
    "feature": "Abilities",
    "spell": "Spells",
    "item": "Things carried",
    "basic": "Anyone can",
}
_ICONS = {"weapon": "sword", "spell": "sparkles", "item": "flask-round", "basic": "footprints"}
_HARM_ICONS = {
    "fire": "flame",
    "cold": "snowflake",
    "lightning": "zap",
    "radiant": "sun",
    "necrotic": "skull",
    "poison": "droplet",
    "acid": "droplet",
    "psychic": "brain",
    "thunder": "audio-lines",
}


class Card(NamedTuple):
    """A weapon, a spell or a feature, with each way to use it, the best first."""

    id: str
    by: tuple[str, ...]
    is_foe: bool
    icon: str
    title: str
    ways: tuple[Way, ...]
    # The turn has no room left for it, which warns and does not forbid.
    late: bool
    # It needs no choice and no explaining, so a tap sends it.
    instant: bool
    # The foes of a mob, any of whom can be left out.
    mob: tuple[Choice, ...]


class MoreView(NamedTuple):
    panel: str
    has_spells: bool


class Picker(NamedTuple):
    regions: tuple[Region, ...]
    panels: tuple[Panel, ...]
    # Whether anything worth doing still fits in the turn.
    has_more: bool


class _Ranked(NamedTuple):
    score: float
    # The best of its ways.
    option: Option
    group: str
    ways: list[Option]


def picker(board: Board, keys: Sequence[str]) -> Picker:
    foes, turn = board.job.foes, board.turn
    keys = [key for key in keys if key not in foes or foes[key].hp] or keys
    # A mob is drawn as the first of it that can act.
    doers = (doer_of(board, key) for key in keys)
    doer = next((each for each in doers if each.creature.able), None) or doer_of(board, keys[0])
    key = doer.creature.key
    mob = tuple(Choice(k, foes[k].name) for k in keys if len(keys) > 1 and _able(board, k))
    down = key not in foes and any(each.in_play and not each.hp for each in board.vitals.values())
    bloodied = doer.creature.bloodied if key in foes else board.vitals[int(key)].bloodied
    now = Situation(turn is not None, turn is not None and key in turn.keys, down, bloodied)
    return _picker(key, now.has_turn, doer, now, mob)


def _able(board: Board, key: str) -> bool:
    foe = board.job.foes[key]
    return not (foe.conditions or foe.lasting) or doer_of(board, key).creature.able


def _group(option: Option) -> str:
    if option.attack:
        return f"weapon:{option.name.removesuffix(WAYS[option.attack.way])}"
    return option.key.partition("/")[0] if option.kind in ways.GROUPED else option.key


def _icon(option: Option) -> str:
    action = option.action
    if action.heal or action.does == "stabilise":
        return "heart-pulse"
    if option.attack or (option.kind == "monster" and action.attack):
        bare = "hand-fist" if "unarmed" in option.words else "sword"
        return "bow-arrow" if action.attack == "ranged" else bare
    harm = next((_HARM_ICONS[kind] for kind in action.damage if kind in _HARM_ICONS), "")
    return harm or ("swords" if action.sequence else _ICONS.get(option.kind, "star"))


def _applies(doer: Doer, option: Option) -> bool:
    """Stand up is no option for somebody who is standing."""
    action = option.action
    idle = option.kind == "basic" and action.aim == "self" and action.cures
    needless = idle and doer.creature.conditions.isdisjoint(action.cures)
    return not (needless or options.is_only_offered(option))


def _score(doer: Doer, option: Option, now: Situation) -> float:
    if paying.obstacle(doer.creature, option):
        return 2 * ranking.NOT_NOW
    late = ranking.out_of_time(doer, option, now)
    return ranking.NOT_NOW if late else ranking.score(doer, option, now)


def _ranked(doer: Doer, group: str, every: list[Option], now: Situation) -> _Ranked:
    scored = sorted(((_score(doer, each, now), each) for each in every), key=lambda each: -each[0])
    return _Ranked(*scored[0], group, [option for _, option in scored])


def _card(doer: Doer, ranked: _Ranked, mob: tuple[Choice, ...]) -> Card:
    """Wording costs more than ranking, so it is done only for the cards that are shown."""
    best, creature = ranked.option, doer.creature
    every = [ways.way(doer, each) for each in ranked.ways]
    # Two daggers are the same way twice.
    distinct = {(way.name, way.variants): way for way in reversed(every)}
    shown = tuple(way for way in every if distinct[way.name, way.variants] is way)
    return Card(
        f"{creature.key} {ranked.group}",
        tuple(each.key for each in mob) or (creature.key,),
        creature.is_foe,
        _icon(best),
        every[0].group if len(shown) > 1 and best.kind in ways.GROUPED else every[0].name,
        shown,
        late=ranked.score == ranking.NOT_NOW,
        instant=best.kind == "basic" and best.time == "free" and not every[0].obstacle,
        mob=mob,
    )


def _best(ranked: list[_Ranked], most: int) -> list[_Ranked]:
    """The best few, among which is always something that costs nothing, and a weapon."""
    worthy = sorted((each for each in ranked if each.score > 0), key=lambda each: -each.score)
    free = [each for each in worthy if ranking.is_free(each.option) and each.score < ranking.FIRST]
    weapons = [each for each in free if each.option.kind == "weapon"]
    urgent = [each for each in worthy if each.score >= ranking.FIRST]
    # Bare hands are for somebody with nothing better.
    weak = [each for each in weapons[1:] if "unarmed" in each.option.words]
    wanted = [*urgent[: most - 1], *free[:1], *weapons[:1], *(e for e in worthy if e not in weak)]
    kept = [*dict.fromkeys(each.group for each in wanted)][:most]
    return [each for each in worthy if each.group in kept]


def _leaf(prefix: str, at: int, card: Card) -> Leaf:
    return Leaf(f"{prefix}-{at}", "guild/job/picker.html:card", card)


def _sections(doer: Doer, ranked: list[_Ranked], mob: tuple[Choice, ...]) -> tuple[Region, ...]:
    key = doer.creature.key
    regions: list[Region] = []
    for kind, title in _SECTIONS.items():
        own = [each for each in ranked if each.option.kind == kind]
        own.sort(key=lambda each: each.option.spell.level if each.option.spell else 0)
        id = f"all-{key}-{kind}"
        cards = tuple(_leaf(id, at, _card(doer, each, mob)) for at, each in enumerate(own))
        heading = Leaf(f"{id}-title", "guild/job/picker.html:heading", title)
        regions += [Stack(id, (heading, *cards), "options")] if own else []
    return tuple(regions)


@memoised
def _picker(
    key: str, has_turn: bool, doer: Doer, now: Situation, mob: tuple[Choice, ...]
) -> Picker:
    groups: dict[str, list[Option]] = {}
    for option in doer.options():
        if _applies(doer, option):
            groups.setdefault(_group(option), []).append(option)
    ranked = [_ranked(doer, group, every, now) for group, every in groups.items()]
    most = _BEST if has_turn else _BEST_WAITING if now.fighting else _BEST_AT_EASE
    best = _best(ranked, _BEST_OF_A_FOE if doer.creature.is_foe else most)
    panel = Panel(
        f"all-{key}", "All actions", (), deferred=cache(lambda: _sections(doer, ranked, mob))
    )
    more = MoreView(panel.id, any(each.option.kind == "spell" for each in ranked))
    cards = (_leaf(f"best-{key}", at, _card(doer, each, mob)) for at, each in enumerate(best))
    opener = Leaf(f"best-{key}-more", "guild/job/picker.html:more", more)
    labelled = (("role", "group"), ("aria-label", f"What {doer.creature.name} can do"))
    front = Stack(f"best-{key}", (*cards, opener), "options", "div", labelled)
    acting = doer.creature.able and paying.attacks_left(doer.creature) > 0
    wanted = any(each.score > ranking.SPARE and each.option.time != "free" for each in best)
    return Picker((front,), (panel,), has_more=acting or wanted)
