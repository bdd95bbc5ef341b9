"""Writing a hand out as an adventure of six scenes."""

from games.stories.rules.outline import Npc
from games.zero.rules.deck import Place, capitalised, deck, filled, is_sombre
from games.zero.rules.outline import Hand, ZeroCard, ZeroOutline

DEADLINE_SEGMENTS = 6
# One is on a card, and the rest are spares. It shares no factor with the lengths of their lists,
# so that each comes first in turn.
COMMON_COMPLICATIONS = 3


def is_whole(hand: Hand) -> bool:
    """Whether the deck has all its parts. One that came in a file may name anything."""
    cards = deck()
    return (
        hand.goal in cards.goals
        and hand.opponent in cards.goals[hand.goal].motives
        and hand.road in cards.roads
        and hand.meeting in cards.meetings | cards.returns
        and hand.threshold in cards.thresholds
        and hand.finale in cards.finales
    )


def compose(hand: Hand) -> ZeroOutline:
    return _Composer(hand).outline()


class _Composer:
    """A field keeps its order of paragraphs in every hand, so that a redeal can swap each one."""

    def __init__(self, hand: Hand) -> None:
        cards = deck()
        self.hand, self.memories = hand, hand.memories
        self.goal, self.foe = cards.goals[hand.goal], cards.opponents[hand.opponent]
        self.motive = self.goal.motives[hand.opponent]
        self.legacy = cards.legacies[hand.legacy % len(cards.legacies)]
        self.words = {
            **self.goal.model_dump(include={"deed", "home", "site", "height", "crowd", "last"}),
            **hand.memories.model_dump(),
            "patron": self.goal.called,
            "foe": self.foe.name,
            "agent": self.foe.agent.name,
            "minions": self.foe.minions,
            "retinue": self.foe.retinue,
            "sign": self.foe.sign,
        }
        self.villain = Npc(name=capitalised(self.foe.name), about=self.foe.about)
        self.patron = Npc(name=capitalised(self.goal.patron.name), about=self.goal.patron.about)

    def text(self, *paragraphs: str) -> str:
        return filled("\n\n".join(filter(None, paragraphs)), self.words)

    def complication(self, choices: tuple[str, ...], each: int = 1, at: int = 0) -> str:
        """Successive deals of the complications take the next `each` of a list."""
        return self.text(choices[(self.hand.complications * each + at) % len(choices)])

    def outline(self) -> ZeroOutline:
        cards, hand, goal, foe = deck(), self.hand, self.goal, self.foe
        sombre = is_sombre(hand.goal, hand.opponent)
        choices = cards.sober_complications if sombre else cards.complications
        common, *spares = (
            self.complication(choices, COMMON_COMPLICATIONS, at)
            for at in range(COMMON_COMPLICATIONS)
        )
        known = hand.meeting in cards.returns and self.memories.about_place
        return ZeroOutline(
            title=goal.title,
            goal=goal.pitch,
            opponent=self.text(
                f"{{Foe}}. {foe.about}",
                f"Why: {self.motive.why}",
                f"Weakness: {foe.weakness}",
                f"A way to make peace: {self.motive.peace}",
            ),
            complications=tuple(spares),
            won=self.text(goal.won, foe.afterwards),
            lost=self.text(goal.lost),
            scenes=(
                self.opening(),
                self.place("road", cards.roads[hand.road], self.complication(foe.complications)),
                self.place(
                    "meeting",
                    (cards.meetings | cards.returns)[hand.meeting],
                    common,
                    f"However it goes, they learn why. {self.motive.why}",
                    "The chronicle says of {place}: {about_place}" if known else "",
                ),
                self.offer(),
                self.place(
                    "threshold",
                    cards.thresholds[hand.threshold],
                    self.complication(goal.complications),
                    f"However it goes, they learn {{foe}}’s weakness. {foe.weakness}",
                ),
                self.finale(),
            ),
            hand=hand,
        )

    def opening(self) -> ZeroCard:
        goal = self.goal
        return ZeroCard(
            id=self.hand.opening_card,
            title=goal.scene,
            aloud=self.text(goal.aloud, self.memories.legend and self.legacy.aloud, self.foe.omen),
            notes=self.text(
                f"Ask each player: “{goal.ask}”",
                goal.task,
                "Nobody here knows why {foe} should care. Move on once they set out for {site}.",
            ),
            people=(self.patron,),
            clock=goal.clock,
            segments=DEADLINE_SEGMENTS,
            clock_lasts=True,
        )

    def place(self, card: str, place: Place, complication: str, *learned: str) -> ZeroCard:
        return ZeroCard(
            id=card,
            title=self.text(place.title),
            aloud=self.text(place.aloud),
            notes=self.text(place.notes, *learned),
            people=(place.person,),
            complication=complication,
            clock=place.clock,
        )

    def offer(self) -> ZeroCard:
        offer = self.foe.offer
        secret = (
            "To sweeten it, {agent} offers the truth about {fact}. "
            "Ask the table what they have always suspected."
        )
        return ZeroCard(
            id=self.hand.offer_card,
            title=offer.title,
            aloud=self.text(offer.aloud),
            notes=self.text(
                offer.notes,
                f"Once won over, {{agent}} hints at a way to make peace. {self.motive.peace}",
                "If they all accept, {foe} wants their help at {site}. Play on as written: nobody "
                "has told {minions}. In the finale they see what it will cost {home}, and choose "
                "again.",
                self.memories.fact and secret,
                self.memories.about_fact and "The chronicle says of {fact}: {about_fact}",
            ),
            people=(self.foe.agent,),
        )

    def finale(self) -> ZeroCard:
        finale, foe = deck().finales[self.hand.finale], self.foe
        return ZeroCard(
            id="finale",
            title=finale.title,
            aloud=self.text(self.goal.arrival, foe.entrance, finale.aloud),
            notes=self.text(
                finale.notes,
                f"{{Foe}} is the boss. {foe.attacks}",
                f"Using the weakness makes a roll ordinary. {foe.weakness}",
                f"If they never learned why, {{foe}} tells them now. {self.motive.why}",
                f"They can also win by making peace. {self.motive.peace}",
                "If they won {agent} over, it shows now, and is worth a hit.",
                self.memories.legend and self.legacy.notes,
            ),
            people=(self.villain, foe.agent),
            finale=True,
            clock=finale.clock,
            boss=self.villain.name,
            hits_each=foe.hits_each,
        )
