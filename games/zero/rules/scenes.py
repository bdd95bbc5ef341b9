"""What a new scene does in Zero Commitment, and the complications that stir one up."""

import re
from typing import Annotated

from pydantic import Field

from games.engine.commands import Move
from games.engine.context import MoveContext
from games.engine.people import Party, Viewer
from games.engine.refusal import Refusal
from games.engine.text import Line
from games.stories.rules.collection import new_key
from games.stories.rules.moves import story_moves
from games.stories.rules.scenes import StartScene
from games.zero.rules import fights, vitals
from games.zero.rules.dealing import brief
from games.zero.rules.moves import InGame
from games.zero.rules.outline import ADVENTURES, ZeroCard, ZeroOutline
from games.zero.rules.state import Played, Zero

# Of the scenes that the chronicle lists. The recap has them all, from the journal.
MOST_PLAYED = 40
GIST_LIMIT = 160


def boss_hits(state: Zero, party: Party, card: ZeroCard) -> int:
    fighters = sum(each.in_play and each.role != "enemy" for each in state.present(party))
    return min(fights.MOST_HITS, card.hits_each * max(1, fighters or len(party.players)))


def end_clocks(state: Zero, context: MoveContext, *, lasting: bool) -> None:
    """Put away the clocks that cards started for one scene, and perhaps the `lasting` ones."""
    for name, lasts in list(state.clocks.items()):
        if lasting or not lasts:
            del state.clocks[name]
            context.then("tools.remove_clock", name=name)


def gist(aloud: str) -> str:
    """As many of the first sentences as fit."""
    text = " ".join(aloud.split())
    whole = re.match(rf".{{1,{GIST_LIMIT}}}(?:[.!?]”?(?= )|$)", text)
    start = whole[0] if whole else brief(text, GIST_LIMIT)
    return start + "”" * (start.count("“") > start.count("”"))


class NewScene(StartScene[Zero]):
    op = "zero.new_scene"
    turning_point = "a new scene"
    collection = ADVENTURES

    @classmethod
    def state_error(cls, state: Zero, viewer: Viewer) -> str | None:
        return InGame.state_error(state, viewer)

    @classmethod
    def scenes_so_far(cls, state: Zero) -> int:
        return state.scene

    def set_up(self, state: Zero, card: ZeroCard | None, context: MoveContext) -> list[str]:
        title, aloud = (card.title, card.aloud) if card else (self.title, self.aloud)
        state.scene = self.scene
        if (title or aloud) and len(state.played) < MOST_PLAYED:
            state.played[self.scene] = Played(title=title, gist=gist(aloud))
        state.twists, state.contest, state.telling = {}, None, ""
        state.spotlight = None
        vitals.refill(state)
        for character in state.cast.values():
            character.perks = {}
        if state.boss and state.boss.from_card:
            state.boss, state.plans = None, {}
        end_clocks(state, context, lasting=False)
        if self.scene > 1:
            notes = ["Health and Power Points are full, and perks have ended."]
        else:
            notes = [] if aloud else ["The story begins."]
        return notes + (self._bring_on(state, card, context) if card else [])

    def _bring_on(self, state: Zero, card: ZeroCard, context: MoveContext) -> list[str]:
        # It has been played from, so the next deal must not take its place on the shelf.
        state.dealt.pop(context.sender, None)
        if card.clock and card.clock not in state.clocks:
            state.clocks[card.clock] = card.clock_lasts
            context.then("tools.start_clock", name=card.clock, segments=card.segments)
        if card.finale:
            state.clocks = dict.fromkeys(state.clocks, False)
        if not card.boss:
            return []
        hits = boss_hits(state, context.party, card)
        terms = fights.summon(state, context, card.boss, hits, hard=True, from_card=True)
        return [f"{card.boss} appears. {terms}"]


def at_hand(state: Zero, outline: ZeroOutline, card: ZeroCard | None) -> list[str]:
    """The complications that have not been used: this card's, and then the spares."""
    texts = (card.complication if card else "", *outline.complications)
    return [text for text in texts if text and new_key(text) not in state.complications]


class Complicate(InGame):
    op = "zero.complicate"

    text: Annotated[Line, Field(title="The complication")]

    def apply(self, state: Zero, context: MoveContext) -> None:
        if not state.scene:
            raise Refusal("Start the first scene before you complicate it.")
        if new_key(self.text) not in state.complications:
            state.complications[new_key(self.text)] = True
            context.say(self.text, verdict="A complication.", tone="mixed", reveals=True)


MOVES: list[type[Move[Zero]]] = [*story_moves(NewScene), Complicate]
