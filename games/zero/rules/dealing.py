"""Drawing an adventure's parts, so that they fit one another and the table's world."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from textwrap import shorten

from games.engine.dice import Dice
from games.engine.text import LINE_LIMIT, NAME_LIMIT
from games.zero.rules.deck import Goal, Place, deck, is_sombre
from games.zero.rules.outline import MOST_SEEN, Hand, Memories, Part
from games.zero.rules.world import Legend, Lore

# How many more chances a part gets for each of its words that the chronicle uses.
AFFINITY = 4


def brief(text: str, most: int = LINE_LIMIT) -> str:
    return shorten(text, most, placeholder="…")


@dataclass
class Dealer:
    dice: Dice
    legends: Sequence[Legend] = ()
    lore: Sequence[Lore] = ()
    # Who is at the table tonight.
    players: Sequence[str] = ()
    # The keys that this GM has been dealt, oldest first.
    seen: tuple[str, ...] = ()

    def deal(self, goal: str = "") -> Hand:
        cards, memories = deck(), self._memories()
        goal = self._draw([goal] if goal else cards.goals, cards.goals)
        opponent = self._draw(cards.goals[goal].motives)
        sombre = is_sombre(goal, opponent)
        # Every other deal returns to a known place, so that a young world does not wear thin.
        met = [key for key in self.seen if key in cards.meetings or key in cards.returns]
        returning = memories.place and not (met and met[-1] in cards.returns)
        return Hand(
            goal=goal,
            opponent=opponent,
            road=self._place(cards.roads, sombre),
            meeting=self._place(cards.returns if returning else cards.meetings, sombre),
            threshold=self._place(cards.thresholds, sombre),
            finale=self._draw(cards.finales),
            complications=self._number("complications", len(cards.complications)),
            legacy=self._number("legacy", len(cards.legacies)),
            memories=memories,
            seen=self.seen,
        )

    def again(self, hand: Hand, part: Part) -> Hand:
        """The same hand, with another of one part."""
        if part == "complications":
            return hand.model_copy(update={part: hand.complications + 1})
        cards, old = deck(), getattr(hand, part)
        aim, memories = cards.goals[hand.goal], hand.memories
        if part == "goal":
            fitting = [key for key, each in cards.goals.items() if hand.opponent in each.motives]
            key = self._draw(_others(fitting, old), cards.goals)
        elif part == "opponent":
            key = self._draw(_others(aim.motives, old))
        elif part == "finale":
            key = self._draw(_others(cards.finales, old))
        else:
            places = {"road": cards.roads, "meeting": cards.meetings}.get(part, cards.thresholds)
            if part == "meeting" and (known := self._known("place")):
                places = places | cards.returns
                update = {"place": known.name, "about_place": brief(known.text)}
                memories = memories.model_copy(update=update)
            others = {key: places[key] for key in _others(places, old)}
            key = self._place(others, is_sombre(hand.goal, hand.opponent))
        return hand.model_copy(update={part: key, "memories": memories, "seen": self.seen})

    def _place(self, places: Mapping[str, Place], sombre: bool) -> str:
        return self._draw([k for k, v in places.items() if not (sombre and v.farce)], places)

    def _number(self, name: str, choices: int) -> int:
        keys = [f"{name}-{number}" for number in range(choices)]
        return keys.index(self._draw(keys))

    def _draw(self, keys: Iterable[str], parts: Mapping[str, Goal | Place] | None = None) -> str:
        """One that has not been seen, or else one of the two that were seen longest ago."""
        ages = {key: at for at, key in enumerate(self.seen)}
        options = list(keys)
        fresh = [key for key in options if key not in ages]
        fresh = fresh or sorted(options, key=ages.__getitem__)[:2]
        words = self._words()
        weighted = [
            key
            for key in fresh
            for _ in range(
                1 + AFFINITY * len(words.intersection(parts[key].suits if parts else ()))
            )
        ]
        drawn = self.dice.pick(weighted)
        self.seen = (*_others(self.seen, drawn), drawn)[-MOST_SEEN:]
        return drawn

    def _words(self) -> set[str]:
        texts = [f"{each.name} {each.text}" for each in self.lore]
        texts += [f"{' '.join(each.bonus)} {each.epilogue}" for each in self.legends]
        words = set(re.findall(r"[a-z]+", " ".join(texts).lower()))
        return words | {word.removesuffix("s") for word in words}

    def _known(self, kind: str) -> Lore | None:
        entries = [each for each in self.lore if each.kind == kind]
        if not entries:
            return None
        entry = self.dice.pick(entries)
        return entry.model_copy(update={"name": entry.name[:NAME_LIMIT]})

    def _memories(self) -> Memories:
        found = {}
        if self.legends:
            legend = self.dice.pick(self.legends)
            player = legend.player if legend.player in self.players else "whoever remembers best"
            names = {"legend": legend.name, "trait": legend.bonus[0], "player": player}
            # An imported chronicle is not held to the limits of the forms.
            found = {blank: name[:NAME_LIMIT] for blank, name in names.items()}
            found["fate"] = brief(legend.fate)
        for blank, kind in (("place", "place"), ("fact", "lore")):
            if entry := self._known(kind):
                found |= {blank: entry.name, f"about_{blank}": brief(entry.text)}
        return Memories(**found)


def _others(keys: Iterable[str], key: str) -> list[str]:
    return [each for each in keys if each != key]
