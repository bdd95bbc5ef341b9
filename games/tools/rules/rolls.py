"""The dice roller, and each seat's saved rolls."""

from typing import Annotated, Literal

from pydantic import Field

from games.engine.bidi import isolated
from games.engine.commands import Move, Who
from games.engine.context import MoveContext
from games.engine.refusal import NeedsConfirmation, Refusal
from games.engine.text import OptionalLine
from games.tools.rules import notation
from games.tools.rules.state import HiddenRoll, Tools

MOST_SAVED = 24
# How many of one person's rolls for one audience can still be revealed.
MOST_HIDDEN = 10

SeenBy = Literal["everyone", "me and the GM", "the GM"]


def audience_for(seen_by: SeenBy, context: MoveContext) -> set[int] | None:
    if seen_by == "everyone":
        return None
    return {context.party.chair} if seen_by == "the GM" else {context.party.chair, context.seat}


def roll(state: Tools, context: MoveContext, text: str, audience: set[int] | None) -> None:
    formula = notation.read(text)
    total = f"{notation.total(formula, context.dice):,}".replace("-", "−")
    purpose = f" for {isolated(formula.label)}" if formula.label else ""
    account = f"{isolated(context.name)} rolled {formula}{purpose}"
    if audience is None:
        context.say(account, verdict=total, notes=formula.explained())
        return
    # No verdict: that would put it in large type on a laptop that others can see.
    context.say(f"{account}: {total}", notes=formula.explained(), audience=audience)
    seats = sorted(audience)
    alike = [
        n for n, r in state.hidden.items() if (r.sender, r.audience) == (context.sender, seats)
    ]
    for number in sorted(alike, reverse=True)[MOST_HIDDEN - 1 :]:
        del state.hidden[number]
    state.hidden[context.number] = HiddenRoll(
        sender=context.sender, audience=seats, account=account, total=total
    )


class _RollerForm(Move[Tools]):
    who = Who.ANYONE

    text: Annotated[OptionalLine, Field(title="The roll")]
    seen_by: SeenBy = "everyone"


class Roll(_RollerForm):
    op = "tools.roll"

    def apply(self, state: Tools, context: MoveContext) -> None:
        roll(state, context, self.text, audience_for(self.seen_by, context))


class SaveRoll(_RollerForm):
    """Who sees a saved roll is chosen each time that it is rolled."""

    op = "tools.save_roll"
    personal = True

    replace: bool = False

    def apply(self, state: Tools, context: MoveContext) -> None:
        name = notation.read(self.text).label or self.text
        saved = state.saved.setdefault(context.seat, {})
        if saved.get(name, self.text) != self.text and not self.replace:
            question = f"“{isolated(name)}” is saved as {isolated(saved[name])}. Replace it?"
            raise NeedsConfirmation(question, "Replace", replace=True)
        saved[name] = self.text
        if len(saved) > MOST_SAVED:
            raise Refusal(f"You have {MOST_SAVED} saved rolls already. Forget one first.")


class ForgetRoll(Move[Tools]):
    op = "tools.forget_roll"
    who = Who.ANYONE
    personal = True

    name: OptionalLine

    def apply(self, state: Tools, context: MoveContext) -> None:
        state.saved.get(context.seat, {}).pop(self.name, None)


class DismissReceipt(Move[Tools]):
    """Put away the note that tells a seat of its blind rolls, up to and including this one."""

    op = "tools.dismiss_receipt"
    who = Who.ANYONE
    personal = True

    entry: int

    def apply(self, state: Tools, context: MoveContext) -> None:
        if self.entry in state.receipts(context.seat):
            state.dismissed[context.seat] = self.entry


MOVES: list[type[Move[Tools]]] = [Roll, SaveRoll, ForgetRoll, DismissReceipt]
