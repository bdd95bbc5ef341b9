"""The GM's pad: damage, healing and stress by hand, for whatever the app does not work out."""

import json
from typing import NamedTuple, get_args

from games.engine.regions import Leaf, Panel, Stack
from guild.fifth_edition.vocabulary.words import DamageType
from guild.job.rules.moves.harm import Damage
from guild.job.rules.state import Job, knows_foe
from guild.job.screens.board import Board, CardView
from guild.job.screens.health import STRESS_TIERS, TierRow
from guild.sheet.screens.choices import Choice

_PARTY_FORM = (
    ("data-tap", json.dumps({"op": Damage.op, "args": {}})),
    ("aria-label", "The party"),
)
_TYPES = (("", "No type"), *((kind, kind.capitalize()) for kind in get_args(DamageType)))


class PadView(NamedTuple):
    # The damage of an attack that has just been made with no target, or 0.
    last_dealt: int
    # Empty where it is for a foe, since foes have no stress.
    tiers: tuple[TierRow, ...] = STRESS_TIERS
    types: tuple[tuple[str, str], ...] = _TYPES


class PickView(NamedTuple):
    card: CardView
    base: str


class ChoosingView(NamedTuple):
    form: str
    party: tuple[Choice, ...]
    foes: tuple[Choice, ...]
    pad: PadView


class AimedView(NamedTuple):
    key: str
    is_foe: bool
    pad: PadView


def _pad(job: Job) -> PadView:
    _, dealt = max((m.dealt for m in job.members.values() if m.dealt), default=(0, 0))
    return PadView(dealt)


def under_the_party(board: Board, base: str) -> Stack:
    """Outside a fight, each character's card is a tick box."""
    cards = tuple(
        Leaf(f"pick-{card.character}", "guild/job/party.html:pick", PickView(card, base))
        for card in board.cards
    )
    keys = Leaf("job-pad", "guild/job/pad.html:under_the_party", _pad(board.job))
    form = (Stack("job-party", cards, "party"), keys)
    return Stack("job-form", form, "war-table", "form", _PARTY_FORM)


def _party(job: Job) -> tuple[Choice, ...]:
    return tuple(Choice(str(number), member.sheet.name) for number, member in job.active.items())


def for_the_party(job: Job) -> Leaf:
    """On the turn of a foe whose attacks the app cannot make."""
    view = ChoosingView("on-its-turn", _party(job), (), PadView(0))
    return Leaf("job-turn-pad", "guild/job/pad.html:choosing", view)


def panel(job: Job, reader: int | None) -> Panel:
    def regions() -> tuple[Leaf, ...]:
        known = ((key, foe) for key, foe in sorted(job.foes.items()) if knows_foe(foe, reader))
        foes = tuple(Choice(key, foe.name) for key, foe in known if foe.hp)
        view = ChoosingView("by-hand", _party(job), foes, _pad(job))
        return (Leaf("job-by-hand-form", "guild/job/pad.html:choosing", view),)

    return Panel("job-by-hand", "Damage, healing and stress", (), deferred=regions)


def aimed_at(job: Job, key: str) -> Leaf:
    pad = _pad(job)._replace(tiers=()) if key in job.foes else _pad(job)
    return Leaf(f"pad-for-{key}", "guild/job/pad.html:aimed", AimedView(key, key in job.foes, pad))
