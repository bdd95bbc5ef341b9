"""Ideas for a GM who is stuck, made from this table's characters, results and cards."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, zip_longest

from games.engine.people import Party
from games.engine.text import count
from games.ez.rules.premises import EzCard, HiddenNotes, Preparation
from games.ez.rules.prompts import in_turn, prompts
from games.ez.rules.scenes import is_unfound, missed_clues
from games.ez.rules.settlement import outcome_of
from games.ez.rules.state import NAME, SPECIALTY, Ez
from games.ez.rules.wording import questions_for


@dataclass(frozen=True)
class Situation:
    state: Ez
    party: Party
    # The players' seats, with those who have waited longest for the spotlight first.
    seats: Sequence[int]
    gm: int
    secret: HiddenNotes | None
    adventure: Preparation | None

    @cached_property
    def names(self) -> list[str]:
        return [self.state.character_name(seat, self.party) for seat in self.seats]

    def idea(self, kind: str, turn: int = 0, **words: str) -> str:
        """About the `turn`th character, unless it is given a name. Each scene rewords it."""
        stage = self.state.storyline.stage
        wording = in_turn(prompts().ideas[kind], turn + (stage.place if stage else 0))
        who = {"name": in_turn(self.names, turn), "friend": in_turn(self.names, turn + 1)}
        return wording.format_map(who | words)


def ideas(now: Situation) -> list[str]:
    """Best first. The sources take turns, so that any three are of different kinds."""
    if not now.seats:
        return []
    sources = (_from_the_story(now), _from_answers(now), _from_results(now), _from_specialties(now))
    mixed = filter(None, chain.from_iterable(zip_longest(*sources)))
    return [*mixed, *_for_anyone(now)]


def _from_the_story(now: Situation) -> Iterator[str]:
    if now.secret and now.secret.problem and not now.state.problem:
        yield now.idea("problem")
    if now.adventure:
        yield from _from_cards(now, now.adventure)
    for goal in now.state.goals.values():
        if goal.done < goal.groundwork:
            yield now.idea("groundwork", goal=goal.text)


def _from_cards(now: Situation, adventure: Preparation) -> Iterator[str]:
    storyline = now.state.storyline
    progress, playing = storyline.progress[now.gm], adventure.card(storyline.playing(now.gm) or "")
    passed = progress.played.keys() | progress.skipped.keys()
    for missed in missed_clues(now.state.storyline, now.state.clues, now.gm, adventure):
        yield now.idea("clue", clue=missed.clue)
    if playing:
        yield from _from_this_scene(now, playing)
    for card in [each for each in progress.remaining(adventure) if each.title][:1]:
        met = {npc.name for each in adventure.scenes if each.id in passed for npc in each.people}
        for npc in [each for each in card.people if each.name and each.name not in met][:1]:
            yield _about(now.idea("coming", scene=card.title, person=npc.name), npc.about)
        if playing:
            yield now.idea("move_on", scene=card.title)


def _from_this_scene(now: Situation, card: EzCard) -> Iterator[str]:
    for turn, npc in enumerate(each for each in card.people if each.name):
        yield _about(now.idea("person", turn, person=npc.name), npc.about)
    if is_unfound(card, now.state.clues):
        yield now.idea("clue", clue=card.clue)
    rolls = filter(None, (now.state.rolled, *now.state.earlier.values()))
    tried = [card.suggestion_for(each.challenge.goal) for each in rolls]
    for turn, suggestion in enumerate(card.challenges):
        if suggestion.goal and suggestion not in tried:
            yield now.idea("challenge", turn, goal=suggestion.goal.rstrip("."))


def _about(idea: str, about: str) -> str:
    return f"{idea} ({about})" if about else idea


def _from_answers(now: Situation) -> Iterator[str]:
    """One from each character in turn. What was typed comes before what was only spoken."""
    asked = [
        sorted(
            (
                q
                for q in questions_for(now.state, now.party, seat)
                if q.key not in (NAME, SPECIALTY)
            ),
            key=lambda question: not question.answer,
        )
        for seat in now.seats
    ]
    for lap, questions in enumerate(zip_longest(*asked)):
        for at, (name, question) in enumerate(zip(now.names, questions, strict=True)):
            if question is None:
                continue
            about_two = any(other in question.text for other in now.names if other != name)
            kind = "spoken" if not question.answer else "bond" if about_two else "answer"
            answer = question.answer.rstrip(".")
            yield now.idea(kind, lap + at, name=name, question=question.text, answer=answer)


def _from_results(now: Situation) -> Iterator[str]:
    state = now.state
    rolls = filter(None, (state.rolled, *state.earlier.values()))
    for rolled in sorted(rolls, key=lambda each: -each.challenge.number):
        actor, goal = rolled.challenge.actor, rolled.challenge.goal
        if actor not in now.seats:
            continue
        name = state.character_name(actor, now.party)
        if rolled.cost:
            yield now.idea("cost", name=name, cost=rolled.cost)
        elif goal:
            worked = rolled.at_a_cost or outcome_of(rolled).success
            yield now.idea("success" if worked else "failure", name=name, goal=goal)
    if state.gm_tokens:
        yield now.idea("tokens", tokens=count(state.gm_tokens, "token"))


def _from_specialties(now: Situation) -> Iterator[str]:
    for turn, seat in enumerate(now.seats):
        if specialty := now.state.cast[seat].answers.get(SPECIALTY):
            yield now.idea("specialty", turn, specialty=specialty)


def _for_anyone(now: Situation) -> Iterator[str]:
    for turn in range(len(prompts().ideas["anyone"])):
        yield now.idea("anyone", turn)
    if len(now.seats) > 1:
        yield now.idea("rivals")
