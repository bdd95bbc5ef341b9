import pytest

from games.ez.rules.costs import advice
from games.ez.rules.premises import EzCard, Suggestion
from games.ez.rules.state import Challenge
from tests.games.ez.test_scenes import DINNER, ROOF, seen_by_others, telltale

CLIMB, BLUFF = ROOF.challenges[0], DINNER.challenges[0]


@pytest.fixture
def fail(story, loaded_dice):
    def attempt(goal="", card=None):
        if card:
            story.tap("Sam", "ez.new_scene", scene=1, card=card.id)
        number = story.tap("Sam", "ez.open", actor=2, goal=goal)
        loaded_dice.append(6)
        story.tap("Sam", "ez.roll", challenge=number)
        return number

    return attempt


def suggested(story):
    return story.page("Sam").count('aria-label="Cost ')


def test_a_failure_that_would_stall_the_story_calls_for_success_at_a_cost(story, fail):
    number = fail(CLIMB.goal, ROOF)
    gm = story.reads("Sam")
    assert "so the rules call for success at a cost" in gm
    assert all(f"{cost} Succeeds" in gm for cost in CLIMB.costs)
    story.tap("Sam", "ez.at_a_cost", challenge=number, cost=CLIMB.costs[1])
    others = seen_by_others(story)
    assert [telltale(cost) in others for cost in CLIMB.costs] == [False, True, False]
    assert suggested(story) == 0


def test_any_other_failure_can_stand_with_its_cost_once(story, fail):
    number = fail(BLUFF.goal, DINNER)
    assert "The story can go on" in story.reads("Sam")
    story.tap("Sam", "ez.set_back", challenge=number, cost=BLUFF.costs[0])
    assert f"Mara falls short: {BLUFF.costs[0]}" in story.reads("Tom")
    assert "had its cost" in story.refused("Sam", "ez.set_back", challenge=number, cost="More")
    assert suggested(story) == 0


def test_an_unprepared_failure_has_three_costs_and_leaves_the_gm_to_judge(story, fail):
    fail()
    assert "Would failing stall the story?" in story.reads("Sam")
    assert suggested(story) == 3
    assert "stall the story?" not in seen_by_others(story) + story.reads("Sam", "as/2/")


def test_a_success_has_no_cost(story, loaded_dice):
    number = story.tap("Sam", "ez.open", actor=2)
    story.tap("Sam", "ez.roll", challenge=number)
    assert suggested(story) == 0
    assert "succeeded" in story.refused("Sam", "ez.set_back", challenge=number, cost="A shoe")


def test_a_correction_takes_the_setback_out_of_the_recap(story, fail):
    number = fail()
    story.tap("Sam", "ez.set_back", challenge=number, cost="A shoe is lost")
    story.tap("Sam", "ez.correct", challenge=number, specialty=True)
    assert "shoe" not in story.reads("Mara", "recap/1/")
    assert suggested(story) == 3


def test_a_card_keeps_its_costs_when_the_goal_is_added_to_and_is_made_up_to_three(story):
    card = EzCard(id="a", challenges=(Suggestion(goal="Climb", costs=("A shoe",), stalls=True),))
    challenge = Challenge(number=1, actor=2, goal="Climb, in heels")
    found = advice(story.state, story.snapshot.table.party, challenge, card)
    assert (found.costs[0], len(set(found.costs)), found.stalls) == ("A shoe", 3, True)


def test_general_costs_vary_and_involve_whoever_spent_a_token(story):
    party = story.snapshot.table.party
    rolls = [Challenge(number=n, actor=2, stakes={2: 1, 4: 1}) for n in range(20)]
    offers = {advice(story.state, party, each, None).costs for each in rolls}
    assert len(offers) == len(rolls)
    assert all("Priya" in costs[1] for costs in offers)
