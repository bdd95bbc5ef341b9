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
from functools import partial
from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.regions import Leaf, Panel, Region, Stack
from guild.fifth_edition.attacks import WAYS
from guild.fifth_edition.combat import options, paying
from guild.fifth_edition.combat.option import Option
from guild.job.screens import ranking, ways
from guild.job.screens.board import Board
from guild.job.screens.ranking import Circumstances, Situation
from guild.job.screens.repertoire import Doer, Repertoire, doer_of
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
    down = key not in foes and board.anyone_down
    bloodied = doer.creature.bloodied if key in foes else board.vitals[int(key)].bloodied
    has_turn = turn is not None and key in turn.keys
    return picker_for(doer, Circumstances(turn is not None, has_turn, down, bloodied), mob)


def picker_for(doer: Doer, around: Circumstances, mob: tuple[Choice, ...] = ()) -> Picker:
    return _picker(doer.creature.key, around.has_turn, doer, around, mob)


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


def _applies(repertoire: Repertoire, option: Option) -> bool:
    """Stand up is no option for somebody who is standing."""
    action = option.action
    idle = option.kind == "basic" and action.aim == "self" and action.cures
    needless = idle and repertoire.creature.conditions.isdisjoint(action.cures)
    return not (needless or options.is_only_offered(option))


class _Hand:
    """A repertoire's options by card, and their scores in each situation that has come up."""

    def __init__(self, repertoire: Repertoire) -> None:
        self.repertoire = repertoire
        self.groups: dict[str, list[Option]] = {}
        for option in repertoire.options.values():
            if _applies(repertoire, option):
                self.groups.setdefault(_group(option), []).append(option)
        self.has_spells = any(every[0].kind == "spell" for every in self.groups.values())
        self._scores: dict[Situation, dict[str, float]] = {}

    def scores(self, now: Situation) -> dict[str, float]:
        """By option, whatever it would cost."""
        if now not in self._scores:
            every = (each for group in self.groups.values() for each in group)
            self._scores[now] = {e.key: ranking.score(self.repertoire, e, now) for e in every}
        return self._scores[now]


@memoised
def _hand(key: str, repertoire: Repertoire) -> _Hand:
    return _Hand(repertoire)


def _ranked(doer: Doer, hand: _Hand, group: str, now: Situation) -> _Ranked:
    scores, scored = hand.scores(now), []
    for option in map(doer.current, hand.groups[group]):
        score = ranking.NOT_NOW if ranking.out_of_time(doer, option, now) else scores[option.key]
        barred = paying.obstacle(doer.creature, option)
        scored.append((2 * ranking.NOT_NOW if barred else score, option))
    scored.sort(key=lambda each: -each[0])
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
    weak = {each.group for each in weapons[1:] if "unarmed" in each.option.words}
    others = (each for each in worthy if each.group not in weak)
    wanted = [*urgent[: most - 1], *free[:1], *weapons[:1], *others]
    kept = [*dict.fromkeys(each.group for each in wanted)][:most]
    return [each for each in worthy if each.group in kept]


def _leaf(prefix: str, at: int, card: Card) -> Leaf:
    return Leaf(f"{prefix}-{at}", "guild/job/picker.html:card", card)


@memoised
def _sections(key: str, doer: Doer, now: Situation, mob: tuple[Choice, ...]) -> tuple[Region, ...]:
    hand = _hand(key, doer.repertoire)
    ranked = [_ranked(doer, hand, group, now) for group in hand.groups]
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
    key: str, has_turn: bool, doer: Doer, around: Circumstances, mob: tuple[Choice, ...]
) -> Picker:
    hand, now = _hand(key, doer.repertoire), ranking.situation(doer, around)
    scores = hand.scores(now)
    # Only these can come first, so the rest are not looked at until their panel is opened.
    hopeful = dict.fromkeys(
        group
        for group, every in hand.groups.items()
        for each in every
        if scores[each.key] > 0 and not ranking.out_of_time(doer, each, now)
    )
    ranked = [_ranked(doer, hand, group, now) for group in hopeful]
    most = _BEST if has_turn else _BEST_WAITING if now.fighting else _BEST_AT_EASE
    best = _best(ranked, _BEST_OF_A_FOE if doer.creature.is_foe else most)
    panel = Panel(f"all-{key}", "All actions", (), deferred=partial(_sections, key, doer, now, mob))
    more = MoreView(panel.id, hand.has_spells)
    cards = (_leaf(f"best-{key}", at, _card(doer, each, mob)) for at, each in enumerate(best))
    opener = Leaf(f"best-{key}-more", "guild/job/picker.html:more", more)
    labelled = (("role", "group"), ("aria-label", f"What {doer.creature.name} can do"))
    front = Stack(f"best-{key}", (*cards, opener), "options", "div", labelled)
    acting = doer.creature.able and now.may_attack
    wanted = any(each.score > ranking.SPARE and each.option.time != "free" for each in best)
    return Picker((front,), (panel,), has_more=acting or wanted)
