"""Deal me an adventure, deal a part of it again, and take either back."""

from collections.abc import Container, Iterable
from typing import Annotated

from pydantic import StringConstraints, ValidationError

from games.engine.commands import Move, Who
from games.engine.context import MoveContext
from games.engine.refusal import Refusal
from games.stories.rules.collection import OutlineRef, new_key
from games.zero.rules import world
from games.zero.rules.composing import compose, is_whole
from games.zero.rules.dealing import Dealer
from games.zero.rules.deck import deck
from games.zero.rules.outline import (
    ADVENTURES,
    MOST_REPLACED,
    PART_NAMES,
    Part,
    Replaced,
    ZeroOutline,
)
from games.zero.rules.redealing import redealt, with_hand
from games.zero.rules.state import Zero

Key = Annotated[str, StringConstraints(max_length=200)]
# The parts that are one card each, whose id is the part's name.
CARD_PARTS: tuple[Part, ...] = ("road", "meeting", "threshold", "finale")


def _dealer(context: MoveContext) -> Dealer:
    shelf = ADVENTURES.own(context.keepsakes, context.sender).values()
    latest = next((each.hand for each in shelf if each.hand), None)
    return Dealer(
        context.dice,
        world.legends(context.keepsakes_of(world.LEGEND)),
        world.lore(context.keepsakes_of(world.LORE)),
        [person.name for person in context.party.ring],
        latest.seen if latest else (),
    )


def played_cards(state: Zero, seat: int | None, ref: OutlineRef) -> dict[str, int]:
    progress = state.storyline.progress.get(seat or 0)
    return progress.played if progress and progress.outline == ref else {}


def part_error(outline: ZeroOutline, part: Part, played: Container[str]) -> str | None:
    if outline.hand is None or not is_whole(outline.hand):
        return "This adventure was not dealt here. Edit it, or deal a new one."
    if "finale" in played:
        return "The finale has been played. Deal a new adventure."
    if part in CARD_PARTS and part in played:
        return "That scene has been played, so it stays as it was."
    if part in CARD_PARTS and outline.card(part) is None:
        return "That scene has been removed. Put it back in the editor first."
    return None


class Deal(Move[Zero]):
    op = "zero.deal"
    who = Who.GM

    # Otherwise it only goes on the shelf, unless the GM has no adventure for tonight.
    run: bool = True
    # One of the deck's, in place of a random one.
    goal: Key = ""

    def apply(self, state: Zero, context: MoveContext) -> None:
        if self.goal and self.goal not in deck().goals:
            raise Refusal("There is no such goal. Deal without one.")
        seat = context.sender
        running = state.storyline.outline_of(seat)
        tonight = ADVENTURES.find(running, context.keepsakes, seat)
        outline, key = compose(_dealer(context).deal(self.goal)), ""
        # A deal that is passed over at once would only clutter the shelf.
        if self.run and running and tonight and _is_unused(state, seat, running, tonight):
            outline, key = _replacing(tonight, outline, None, ()), running.key
        ref = ADVENTURES.save(context, outline, key)
        if self.run or tonight is None:
            state.storyline.progress.pop(seat, None)
            state.storyline.follow(seat, ref)
            state.dealt[seat] = ref.key
        shelved = " Your last one is under Adventures." * bool(self.run and tonight and not key)
        context.say(f"You are dealt an adventure.{shelved}", audience=[seat])


def _is_as_dealt(outline: ZeroOutline) -> bool:
    hand = outline.hand
    if hand is None or not is_whole(hand):
        return False
    return outline.model_copy(update={"replaced": ()}) == compose(hand)


def _is_unused(state: Zero, seat: int, ref: OutlineRef, outline: ZeroOutline) -> bool:
    return state.dealt.get(seat) == ref.key and _is_as_dealt(outline)


def _replacing(
    old: ZeroOutline, new: ZeroOutline, part: Part | None, played: Iterable[str]
) -> ZeroOutline:
    """The new adventure, with a way back to the old one's hand."""
    assert old.hand
    hand = old.hand.model_copy(update={"seen": ()})
    latest = Replaced(hand=hand, part=part, played=_played_of(old, played))
    return new.model_copy(update={"replaced": (latest, *old.replaced)[:MOST_REPLACED]})


def _played_of(outline: ZeroOutline, played: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(card for card in played if outline.card(card)))


def last_replaced(outline: ZeroOutline, played: Iterable[str]) -> Replaced | None:
    """What the latest deal replaced, unless a scene has been played from the new hand."""
    if not (outline.hand and outline.replaced):
        return None
    latest = outline.replaced[0]
    if latest.played != _played_of(outline, played):
        return None
    return latest if is_whole(outline.hand) and is_whole(latest.hand) else None


class _Redeal(Move[Zero]):
    who = Who.GM

    # Of one of the GM's own adventures.
    key: Key

    def apply(self, state: Zero, context: MoveContext) -> None:
        ref = OutlineRef(key=self.key, own=True)
        outline = ADVENTURES.find(ref, context.keepsakes, context.sender)
        if outline is None:
            raise Refusal("That adventure is no longer on your shelf. Deal another.")
        try:
            new, told = self.changed(outline, played_cards(state, context.sender, ref), context)
        except ValidationError:
            raise Refusal(
                "There is no room for that beside what you have written. "
                "Shorten your longest text, or remove a scene."
            ) from None
        ADVENTURES.save(context, new, self.key)
        kept = " What you had typed or played is as it was." * (not _is_as_dealt(new))
        context.say(told + kept, audience=[context.sender])

    def changed(
        self, outline: ZeroOutline, played: dict[str, int], context: MoveContext
    ) -> tuple[ZeroOutline, str]:
        """The adventure as it is to be, and a sentence for the GM's journal."""
        raise NotImplementedError


class DealAgain(_Redeal):
    op = "zero.deal_again"

    part: Part

    def changed(
        self, outline: ZeroOutline, played: dict[str, int], context: MoveContext
    ) -> tuple[ZeroOutline, str]:
        if reason := part_error(outline, self.part, played):
            raise Refusal(reason)
        assert outline.hand
        hand = _dealer(context).again(outline.hand, self.part)
        new = redealt(outline, hand, self.part, played, new_key(context.number, hand))
        told = f"You deal {PART_NAMES[self.part]} again."
        if self.part == "opponent" and played:
            told += " The players have heard of the old one, so tell them who is really behind it."
        return _replacing(outline, new, self.part, played), told


class TakeBack(_Redeal):
    """A deal changes a keepsake, which undo cannot reach. So it has a reversal of its own."""

    op = "zero.take_back"

    # The `new_key` of the hand to go back to, so that a second tap takes back nothing more.
    to: Key

    def changed(
        self, outline: ZeroOutline, played: dict[str, int], context: MoveContext
    ) -> tuple[ZeroOutline, str]:
        latest = last_replaced(outline, played)
        if latest is None or new_key(latest.hand) != self.to:
            raise Refusal("That deal can no longer be taken back. Deal again, or edit it.")
        assert outline.hand
        # What was passed over has still been seen, so it is not dealt again at once.
        hand = latest.hand.model_copy(update={"seen": outline.hand.seen})
        new = with_hand(outline, hand, played)
        told = f"You go back to {PART_NAMES[latest.part] if latest.part else 'the adventure'}"
        return new.model_copy(update={"replaced": outline.replaced[1:]}), f"{told} that you had."


MOVES: list[type[Move[Zero]]] = [Deal, DealAgain, TakeBack]
