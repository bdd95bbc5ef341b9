"""Deal me an adventure, and deal a part of it again."""

from collections.abc import Container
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
from games.zero.rules.outline import ADVENTURES, Part, ZeroOutline
from games.zero.rules.redealing import redealt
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
        # A deal that is passed over at once would only clutter the shelf.
        passed_over = (
            running.key
            if self.run and running and tonight and _is_unused(state, seat, running, tonight)
            else ""
        )
        ref = ADVENTURES.save(context, compose(_dealer(context).deal(self.goal)), passed_over)
        if self.run or tonight is None:
            state.storyline.progress.pop(seat, None)
            state.storyline.follow(seat, ref)
            state.dealt[seat] = ref.key
        context.say("You are dealt an adventure.", audience=[seat])


def _is_unused(state: Zero, seat: int, ref: OutlineRef, outline: ZeroOutline) -> bool:
    return (
        state.dealt.get(seat) == ref.key
        and outline.hand is not None
        and is_whole(outline.hand)
        and outline == compose(outline.hand)
    )


class DealAgain(Move[Zero]):
    op = "zero.deal_again"
    who = Who.GM

    # Of one of the GM's own adventures.
    key: Key
    part: Part

    def apply(self, state: Zero, context: MoveContext) -> None:
        ref = OutlineRef(key=self.key, own=True)
        outline = ADVENTURES.find(ref, context.keepsakes, context.sender)
        if outline is None:
            raise Refusal("That adventure is no longer on your shelf. Deal another.")
        played = played_cards(state, context.sender, ref)
        if reason := part_error(outline, self.part, played):
            raise Refusal(reason)
        assert outline.hand
        hand = _dealer(context).again(outline.hand, self.part)
        try:
            new = redealt(outline, hand, self.part, played, new_key(context.number, hand))
        except ValidationError:
            raise Refusal(
                "There is no room for that beside what you have written. "
                "Shorten your longest text, or remove a scene."
            ) from None
        ADVENTURES.save(context, new, self.key)
        kept = " What you had typed or played is as it was." * (new != compose(hand))
        context.say(f"You deal part of your adventure again.{kept}", audience=[context.sender])


MOVES: list[type[Move[Zero]]] = [Deal, DealAgain]
