"""The dice roller, and each seat's saved rolls."""

from typing import Annotated, Literal

from pydantic import Field

from games.rules import notation
from games.rules.commands import Move, Who
from games.rules.play import Play
from games.rules.refusal import Refusal
from games.rules.text import OptionalLine
from games.rules.tools.state import HiddenRoll, Tools

MOST_SAVED = 24
# How many of one person's rolls for one audience can still be revealed.
MOST_HIDDEN = 10

SeenBy = Literal["everyone", "me and the GM", "the GM"]


def audience_for(seen_by: SeenBy, play: Play) -> set[int] | None:
    if seen_by == "everyone":
        return None
    return {play.party.chair} if seen_by == "the GM" else {play.party.chair, play.seat}


def roll(state: Tools, play: Play, text: str, audience: set[int] | None) -> None:
    formula = notation.read(text)
    total = f"{notation.total(formula, play.dice):,}".replace("-", "−")
    account = f"{play.name} rolled {formula}" + (f" for {formula.label}" if formula.label else "")
    if audience is None:
        play.say(account, verdict=total, notes=formula.explained())
        return
    # No verdict: that would put it in large type on a laptop that others can see.
    play.say(f"{account}: {total}", notes=formula.explained(), audience=audience)
    seats = sorted(audience)
    alike = [n for n, r in state.hidden.items() if (r.sender, r.audience) == (play.sender, seats)]
    for number in sorted(alike, reverse=True)[MOST_HIDDEN - 1 :]:
        del state.hidden[number]
    state.hidden[play.number] = HiddenRoll(
        sender=play.sender, audience=seats, account=account, total=total
    )


class _RollerForm(Move[Tools]):
    who = Who.ANYONE

    text: Annotated[OptionalLine, Field(title="The roll")]
    seen_by: SeenBy = "everyone"


class Roll(_RollerForm):
    op = "tools.roll"

    def apply(self, state: Tools, play: Play) -> None:
        roll(state, play, self.text, audience_for(self.seen_by, play))


class SaveRoll(_RollerForm):
    """Who sees a saved roll is chosen each time that it is rolled."""

    op = "tools.save_roll"
    personal = True

    def apply(self, state: Tools, play: Play) -> None:
        formula = notation.read(self.text)
        saved = state.saved.setdefault(play.seat, {})
        saved[formula.label or self.text] = self.text
        if len(saved) > MOST_SAVED:
            raise Refusal(f"You have {MOST_SAVED} saved rolls already. Forget one first.")


class ForgetRoll(Move[Tools]):
    op = "tools.forget_roll"
    who = Who.ANYONE
    personal = True

    name: OptionalLine

    def apply(self, state: Tools, play: Play) -> None:
        state.saved.get(play.seat, {}).pop(self.name, None)


MOVES: list[type[Move[Tools]]] = [Roll, SaveRoll, ForgetRoll]
