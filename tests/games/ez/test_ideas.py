import pytest

from games.ez.rules.ideas import Situation, ideas
from games.ez.rules.premises import ready_made
from tests.games.ez.test_scenes import DINNER, HEIST, ROOF, SALOON, seen_by_others
from tests.support.sitting import Sitting


def offered(table, seats=(2, 3, 4), adventure=HEIST):
    state, party = table.state, table.snapshot.table.party
    return ideas(Situation(state, party, seats, 1, state.secrets[1], adventure))


def about(table, *words):
    return [idea for idea in offered(table) if all(each in idea for each in words)]


def test_the_first_three_come_from_the_story_an_answer_and_a_result(story, loaded_dice):
    story.tap("Mara", "ez.answer", question="1.0", answer="Countess {name}")
    story.tap("Mara", "ez.answer", question="1.3", answer="Wedding rings")
    number = story.tap("Sam", "ez.open", actor=3, goal="Bribe the waiter")
    loaded_dice.append(6)
    story.tap("Sam", "ez.roll", challenge=number)
    problem, answer, result, *_ = offered(story)
    assert "Reveal the problem" in problem
    assert answer.startswith("Countess {name} was asked")
    assert "Wedding rings" in answer
    assert result.startswith("Tom failed at “Bribe the waiter”")
    assert result in story.reads("Sam")
    assert result not in seen_by_others(story)


def test_a_cost_comes_back_in_a_later_scene(story, loaded_dice):
    number = story.tap("Sam", "ez.open", actor=3)
    loaded_dice.append(6)
    story.tap("Sam", "ez.roll", challenge=number)
    story.tap("Sam", "ez.at_a_cost", challenge=number, cost="Your hat is gone")
    story.tap("Sam", "ez.new_scene", scene=1, card=ROOF.id)
    assert about(story, "Tom", "Your hat is gone")


def test_specialties_are_used_and_so_are_answers_that_were_only_spoken(story):
    story.tap("Priya", "ez.answer", question="1.1", answer="Medicine")
    assert about(story, "Priya", "Medicine")
    assert about(story, "Tom", "refuse to steal")


def test_a_clue_that_was_missed_comes_first_until_it_is_found(story):
    story.tap("Sam", "ez.reveal")
    story.tap("Sam", "ez.new_scene", scene=1, card=DINNER.id)
    story.tap("Sam", "ez.new_scene", scene=2, card=ROOF.id)
    assert DINNER.clue in offered(story)[0]
    story.tap("Sam", "ez.reveal_clue", card=DINNER.id)
    assert not about(story, DINNER.clue)
    assert about(story, SALOON.title, "Baroness")
    assert not about(story, SALOON.clue)


def test_whoever_has_waited_longest_is_named_first(story):
    assert "Priya" in offered(story, seats=(4, 2, 3))[1]


@pytest.mark.parametrize("key", ready_made())
def test_every_scene_has_ideas_even_for_one_player_who_typed_nothing(db, key):
    table, adventure = Sitting("ez", "Two", "Sam", "Mara"), ready_made()[key]
    table.tap("Sam", "ez.choose", premise=key)
    table.tap("Sam", "ez.start")
    table.tap("Sam", "ez.begin")
    for place, card in enumerate(adventure.scenes, 1):
        table.tap("Sam", "ez.new_scene", scene=place, card=card.id)
        found = offered(table, (2,), adventure)
        assert len(set(found)) >= 9
        assert "{" not in "".join(found)
