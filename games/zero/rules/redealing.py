"""Putting a new part into a dealt adventure: a three-way merge in which the GM's words win."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

from games.zero.rules.composing import compose
from games.zero.rules.outline import Hand, Part, ZeroOutline

# The field of a hand that names the card which brings a part in.
_INTRODUCED_BY = {"goal": "opening_card", "opponent": "offer_card"}
_NOT_MERGED = {"scenes", "hand", "replaced", "removed"}


def redealt(
    outline: ZeroOutline, hand: Hand, part: Part, played: Mapping[str, int], spare_id: str
) -> ZeroOutline:
    """The adventure with this hand in place of its own. `played` has each card's latest entry."""
    field = _INTRODUCED_BY.get(part)
    if field and getattr(hand, field) in played:
        hand = hand.model_copy(update={field: spare_id})
    return with_hand(outline, hand, played, spare_id)


def with_hand(
    outline: ZeroOutline, hand: Hand, played: Mapping[str, int], spare_id: str = ""
) -> ZeroOutline:
    """If the hand has a card with the spare id, that is added to be played next."""
    assert outline.hand
    current, was, now = (
        each.model_dump() for each in (outline, compose(outline.hand), compose(hand))
    )
    dealt, fresh = ({card["id"]: card for card in each["scenes"]} for each in (was, now))
    cards = [
        _merged(card, dealt[card["id"]], fresh[card["id"]])
        if card["id"] in dealt.keys() & fresh.keys() - played.keys()
        else card
        for card in current["scenes"]
        # A card that was added for the other hand goes with it, unless the GM has written on it.
        if card["id"] in fresh.keys() | played.keys() or card != dealt.get(card["id"])
    ]
    if spare_id in fresh:
        starts = [played.get(card["id"], 0) for card in cards]
        cards.insert(starts.index(max(starts)) + 1 if cards else 0, fresh[spare_id])
    own = {name: current[name] for name in current.keys() - _NOT_MERGED}
    merged = current | _merged(own, was, now) | {"scenes": cards, "hand": hand}
    return ZeroOutline.model_validate(merged)


def _merged(current: dict[str, Any], was: dict[str, Any], now: dict[str, Any]) -> dict[str, Any]:
    return {name: _field(name, value, was[name], now[name]) for name, value in current.items()}


def _field(name: str, current: Any, was: Any, now: Any) -> Any:
    if current == was:
        return now
    if name == "people":
        # The editor gives each an id, which is no sign of a change.
        swaps = {(old["name"], old["about"]): new for old, new in zip(was, now, strict=True)}
        return [
            swaps.get((each["name"], each["about"]), each) | {"id": each["id"]} for each in current
        ]
    if name == "complications":
        return _swapped(current, was, now)
    if isinstance(current, str) and current:
        return "\n".join(_swapped(*(text.split("\n") for text in (current, was, now))))
    return current


def _swapped(current: Sequence[str], was: Sequence[str], now: Sequence[str]) -> list[str]:
    """Replace each line that still reads as it was dealt, and keep every other."""
    swaps = {old: new for old, new in zip_longest(was, now, fillvalue="") if old}
    return [swaps.get(line, line) for line in current]
