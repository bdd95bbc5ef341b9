"""The parts that adventures are dealt from, and the seams between them."""

import random
import re
from itertools import cycle

import pytest

from games.engine.dice import Dice
from games.zero.rules.composing import compose
from games.zero.rules.dealing import Dealer
from games.zero.rules.deck import deck
from games.zero.rules.outline import Hand, Memories
from games.zero.rules.world import Legend, Lore

MEMORIES = Memories(
    legend="Wren",
    fate="sailed away for good",
    trait="Burglar",
    player="whoever remembers best",
    place="Low Minster",
    about_place="Dry twice a day.",
    fact="Salt",
    about_fact="It is taxed.",
)
SEAMS = {
    "an unfilled blank": r"[{}]",
    "a straight quote": r"['\"]",
    "a doubled word": r"(?i)\b(\w+) \1\b",
    "two articles": r"(?i)\b(the|a|an) (the|a|an)\b",
    "an article after a possessive": r"(?<!That)(?<!Here)(?<![Tt]here)(?<![Ii]t)(?<!’s )’s the\b",
    "a sentence in lower case": r"(?m)(^“?|\. “?|[!?] )[a-z]",
    "a capital article in mid-sentence": r"[a-z,] The\b",
    "stray space or stops": r"  | [,.]|\.\.|,,",
}
GOAL_BLANKS = r"(?i)\{(deed|home|site|patron|height|crowd|last)\}"
FOE_BLANKS = r"(?i)\{(foe|agent|minions|retinue|sign)\}"


def dealer(seed, **world):
    rng = random.Random(seed)
    return Dealer(Dice(lambda sides: rng.randint(1, sides)), **world)


def every_hand():
    """Each goal and opponent that go together, with every other part at least once."""
    cards = deck()
    for goal, aim in cards.goals.items():
        for opponent in aim.motives:
            places = (cards.roads, cards.meetings | cards.returns, cards.thresholds, cards.finales)
            rounds = zip(range(len(cards.complications)), *map(cycle, places), strict=False)
            for at, road, meeting, threshold, finale in rounds:
                yield Hand(
                    goal=goal,
                    opponent=opponent,
                    road=road,
                    meeting=meeting,
                    threshold=threshold,
                    finale=finale,
                    complications=at,
                    legacy=at,
                    memories=MEMORIES,
                )


def prose(outline):
    yield from (outline.goal, outline.opponent, outline.won, outline.lost, *outline.complications)
    for card in outline.scenes:
        yield from (card.title, card.aloud, card.notes, card.complication)
        yield from (text for npc in card.people for text in (npc.name, npc.about))


def test_no_combination_shows_a_seam_or_passes_a_limit():
    texts = {line for hand in every_hand() for t in prose(compose(hand)) for line in t.split("\n")}
    faults = {
        (fault, text[max(0, found.start() - 15) : found.end() + 15])
        for text in texts
        for fault, pattern in SEAMS.items()
        if (found := re.search(pattern, text))
    }
    assert not faults
    assert all(text.count("“") == text.count("”") for text in texts)


def test_every_goal_and_opponent_can_be_dealt_again_without_the_other_changing():
    cards = deck()
    for key in cards.opponents:
        assert sum(key in goal.motives for goal in cards.goals.values()) >= 3
    for goal in cards.goals.values():
        assert len(goal.motives.keys() & cards.opponents.keys()) == len(goal.motives) >= 3


def test_places_complications_and_finales_refer_to_both_the_goal_and_the_opponent():
    cards = deck()
    scenes = (cards.roads, cards.meetings, cards.returns, cards.thresholds, cards.finales)
    shared = [each.aloud + each.notes for kind in scenes for each in kind.values()]
    shared += cards.complications
    goals = [text for each in cards.goals.values() for text in each.complications]
    foes = [text for each in cards.opponents.values() for text in each.complications]
    foes += [each.offer.aloud for each in cards.opponents.values()]
    assert [text for text in shared + foes if not re.search(GOAL_BLANKS, text)] == []
    assert [text for text in shared + goals if not re.search(FOE_BLANKS, text)] == []
    assert all("{last}" in each.aloud + each.notes for each in cards.finales.values())


def test_what_is_read_aloud_keeps_the_motive_and_the_weakness_back():
    for hand in list(every_hand())[::16]:
        outline = compose(hand)
        why, weakness = (line.partition(": ")[2] for line in outline.opponent.split("\n\n")[1:3])
        assert why in outline.card("meeting").notes
        assert weakness in outline.card("threshold").notes
        # Any scene may be skipped on the way.
        assert why in outline.card("finale").notes
        assert not any(why in card.aloud or weakness in card.aloud for card in outline.scenes)


def test_the_way_to_peace_can_be_learned_and_the_end_remembers_the_opponent():
    for hand in list(every_hand())[::16]:
        outline, cards = compose(hand), deck()
        assert cards.goals[hand.goal].motives[hand.opponent].peace in outline.card("offer").notes
        assert cards.opponents[hand.opponent].name.split()[-1] in outline.won
        # After the boss has fallen, a pronoun would be heard as meaning the boss.
        assert not any(re.match(r"(He|She|It) ", end) for end in (outline.won, outline.lost))


@pytest.mark.parametrize("seed", range(10))
def test_ten_deals_in_a_row_have_ten_goals_and_little_else_in_common(seed):
    deals = dealer(seed)
    hands = [deals.deal() for _ in range(12)]
    assert len({hand.goal for hand in hands}) == 12
    hands = hands[:10]
    assert len({hand.goal for hand in hands}) == len({hand.complications for hand in hands}) == 10
    assert len({hand.opponent for hand in hands}) >= 8
    assert len({hand.finale for hand in hands}) == len(deck().finales)
    for part in ("road", "meeting", "threshold"):
        assert len({getattr(hand, part) for hand in hands}) >= 6


def test_a_sombre_goal_is_dealt_no_farce():
    cards, deals = deck(), dealer(0)
    places = cards.roads | cards.meetings | cards.thresholds
    for _ in range(30):
        hand = deals.deal("miners")
        assert not any(places[key].farce for key in (hand.road, hand.meeting, hand.threshold))
        assert "brass band" not in " ".join(prose(compose(hand)))


def test_a_world_of_harbours_and_tides_is_dealt_the_sea_most_often():
    lore = [Lore(kind="place", name="Wrack Harbour", text="Ships wait for the tide.", by="Lou")]
    goals = [dealer(seed, lore=lore).deal().goal for seed in range(100)]
    assert max(goals, key=goals.count) == "lighthouse"
    assert len(set(goals)) > 6


def test_the_longest_chronicle_fits_and_its_words_stay_words():
    name, text = "{foe} " + "N" * 34, "{site} " + "long " * 790
    legend = Legend(
        name=name * 3,
        player=name,
        description="",
        bonus=(name, name),
        fate=text,
        last_words="",
        epilogue="",
        stories=(),
    )
    lore = [Lore(kind=kind, name=name, text=text, by="Lou") for kind in ("place", "lore")]
    outline = compose(dealer(0, legends=[legend], lore=lore, players=[name]).deal())
    assert name in outline.card("opening").aloud
    assert name in outline.card("meeting").title
    assert f"{name}: {{site}} long" in outline.card("offer").notes
