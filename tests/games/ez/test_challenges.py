from itertools import product

import pytest

from games.ez.rules.resolution import chance, resolve
from tests.support.sitting import SCREEN, words


def attempt(table, actor, die, specialty=False, **stakes):
    number = table.tap("Sam", "ez.open", actor=table.seat(actor), specialty=specialty)
    for name, stake in stakes.items():
        table.tap(name, "ez.spend", challenge=number, stake=stake)
    table.tap("Sam", "ez.roll", challenge=number, faces=[die])
    return number


def purses(table):
    state = table.state
    return [*(each.tokens for each in state.cast.values()), state.gm_tokens, state.out_of_play]


def test_the_worked_evening(story):
    story.join("Lou")
    story.join("Gus")
    attempt(story, "Tom", 2, Tom=1)
    assert (story.last.verdict, purses(story)) == ("Success.", [3, 3, 3, 3, 3, 0, 0])
    attempt(story, "Lou", 5, Lou=1, Mara=1)
    assert (story.last.verdict, purses(story)) == ("Success.", [2, 3, 3, 2, 3, 2, 0])
    attempt(story, "Gus", 4, Gus=1, Tom=-1)
    assert (story.last.verdict, purses(story)) == ("Failure.", [2, 2, 3, 2, 2, 2, 2])
    vote = story.tap("Sam", "ez.call_vote", first=[story.seat("Mara")], second=[story.seat("Lou")])
    for name, side in {"Mara": 0, "Priya": 0, "Lou": 1, "Sam": 1}.items():
        story.tap(name, "ez.vote", vote=vote, side=side)
    story.tap("Sam", "ez.count", vote=vote, faces=[3])
    assert (story.last.verdict, purses(story)) == ("Won by Mara.", [1, 2, 2, 1, 2, 1, 6])
    attempt(story, "Priya", 6, specialty=True, Priya=1, Gus=1, Sam=-1)
    assert (story.last.verdict, purses(story)) == ("Failure.", [1, 2, 2, 1, 1, 0, 8])
    attempt(story, "Tom", 6, Tom=1, Mara=1, Lou=1)
    assert (story.last.verdict, purses(story)) == ("Success.", [0, 1, 2, 0, 1, 3, 8])


@pytest.mark.parametrize(
    ("die", "specialty", "stakes", "notes"),
    [
        (2, False, {"Tom": 1}, "nobody hindered, so Tom's token goes back."),
        (
            5,
            False,
            {"Tom": 1, "Mara": 1},
            "difference, so the GM takes 2 tokens from Mara and Tom.",
        ),
        (6, True, {"Tom": 1, "Mara": -1}, "their token comes back. Out of play: Mara's token."),
        (1, False, {"Mara": -1}, "despite the hindering. By our ruling, Mara's token leaves play."),
    ],
)
def test_a_result_says_where_every_token_went_and_why(story, die, specialty, stakes, notes):
    attempt(story, "Tom", die, specialty, **stakes)
    assert notes in story.reads(SCREEN)


def test_the_odds_shown_are_the_share_of_faces_that_succeed():
    for specialty, net in product((False, True), range(-5, 6)):
        wins = sum(resolve(die, specialty, 1, {1: net}, False).success for die in range(1, 7))
        assert chance(specialty, net) == round(wins / 6 * 100)


def test_a_specialty_succeeds_with_no_roll_and_cannot_be_opposed(story):
    number = story.tap("Sam", "ez.succeed", actor=2)
    assert (story.last.verdict, story.last.faces) == ("Success.", ())
    assert "kept your token" in story.refused("Tom", "ez.spend", challenge=number, stake=-1)


def test_a_player_spends_one_token_and_may_change_their_mind_until_the_roll(story):
    number = story.tap("Sam", "ez.open", actor=2)
    assert "one token" in story.refused("Tom", "ez.spend", challenge=number, stake=2)
    for stake, in_hand in ((1, 2), (-1, 2), (0, 3)):
        story.tap("Tom", "ez.spend", challenge=number, stake=stake)
        assert story.state.in_hand(3) == in_hand
    story.tap("Sam", "ez.roll", challenge=number)
    refusal = story.refused("Tom", "ez.spend", challenge=number, stake=1)
    assert refusal == "Too late: the die was rolled. You kept your token."


def test_a_late_tap_never_lands_on_the_next_challenge(story):
    first = attempt(story, "Tom", 4)
    story.tap("Sam", "ez.open", actor=2)
    assert "Too late" in story.refused("Tom", "ez.spend", challenge=first, stake=1)


def test_the_gm_spends_as_many_as_they_hold(story):
    attempt(story, "Tom", 5, Tom=1, Mara=1)
    number = story.tap("Sam", "ez.open", actor=2)
    assert "has 2 tokens" in story.refused("Sam", "ez.spend", challenge=number, stake=-3)
    story.tap("Sam", "ez.spend", challenge=number, stake=-2)
    assert "17%" in story.reads(SCREEN)


def test_a_player_with_no_tokens_cannot_spend_but_can_still_act(story):
    for _ in range(3):
        attempt(story, "Tom", 6, Tom=1)
    number = story.tap("Sam", "ez.open", actor=story.seat("Tom"))
    assert "has 0 tokens" in story.refused("Tom", "ez.spend", challenge=number, stake=1)


def test_cancelling_returns_every_token(story):
    number = story.tap("Sam", "ez.open", actor=2)
    story.tap("Tom", "ez.spend", challenge=number, stake=1)
    story.tap("Sam", "ez.cancel", challenge=number)
    assert (story.state.in_hand(3), purses(story)) == (3, [3, 3, 3, 0, 0])


def test_success_at_a_cost_leaves_the_tokens_as_the_failure_did(story):
    number = attempt(story, "Tom", 6, Mara=1)
    story.tap("Sam", "ez.at_a_cost", challenge=number, cost="a broken wrist")
    assert (story.last.verdict, purses(story)) == ("Success, at a cost.", [2, 3, 3, 0, 1])
    assert "succeeded already" in story.refused("Sam", "ez.at_a_cost", challenge=number)


def test_a_correction_keeps_the_die_and_moves_the_tokens_again(story):
    number = attempt(story, "Tom", 5, Mara=1)
    assert (story.last.verdict, purses(story)) == ("Failure.", [2, 3, 3, 0, 1])
    story.tap("Sam", "ez.correct", challenge=number, specialty=True)
    assert (story.last.verdict, purses(story)) == ("Success.", [2, 3, 3, 1, 0])
    assert [(face.value, face.fresh) for face in story.last.faces] == [(5, False)]


def test_the_one_setting_sends_unruled_tokens_to_the_gm(story):
    story.tap("Sam", "ez.set_unruled", to_gm=True)
    attempt(story, "Tom", 6, Mara=1)
    assert purses(story) == [2, 3, 3, 1, 0]


def test_an_extra_token_is_labelled_a_house_rule_and_given_once(story):
    story.tap("Sam", "ez.grant", seat=2, dealt=4)
    assert story.last.text.startswith("House rule")
    assert "already" in story.refused("Sam", "ez.grant", seat=2, dealt=4)
    assert purses(story)[0] == 4


def test_a_goal_is_impossible_or_waits_on_groundwork(story):
    story.tap("Sam", "ez.rule_out", goal="Fly")
    goal = story.tap("Sam", "ez.rule_out", goal="Open the safe", groundwork=2)
    story.tap("Sam", "ez.lay_groundwork", goal=goal, done=1)
    assert "Fly Impossible Open the safe Groundwork 1/2" in story.reads("Mara")
    story.tap("Sam", "ez.lay_groundwork", goal=goal, done=2)
    assert "Within reach" in story.reads("Mara")
    story.tap("Sam", "ez.clear_goal", goal=goal)
    assert goal not in story.state.goals


def test_whoever_leaves_takes_their_stake_and_finds_their_tokens_on_return(story):
    number = story.tap("Sam", "ez.open", actor=2)
    story.tap("Tom", "ez.spend", challenge=number, stake=1)
    story.tap("Sam", "table.remove_seat", seat=3)
    story.tap("Sam", "ez.roll", challenge=number, faces=[4])
    assert story.last.verdict == "Failure."
    story.tap("Sam", "table.restore_seat", seat=3)
    assert purses(story) == [3, 3, 3, 0, 0]


def test_a_specialty_star_can_be_undone(story):
    story.tap("Sam", "table.undo", entry=story.tap("Sam", "ez.succeed", actor=2))
    assert "Success." not in story.reads(SCREEN, "recap/1/")


def test_a_star_ends_corrections_to_the_last_roll_but_does_not_block_its_undo(story):
    number = attempt(story, "Tom", 6, Mara=1)
    roll = story.last.number
    story.tap("Sam", "ez.succeed", actor=2)
    assert "latest roll" in story.refused("Sam", "ez.at_a_cost", challenge=number)
    assert "Same die" not in story.reads("Sam")
    story.tap("Sam", "table.undo", entry=roll)
    assert (story.state.challenge.number, purses(story)) == (number, [3, 3, 3, 0, 0])


def test_the_recap_has_a_roll_in_its_last_form_and_a_cost_as_a_whole_sentence(story):
    story.tap("Tom", "ez.answer", question="1.1", answer="Locks")
    number = attempt(story, "Tom", 6, Mara=1)
    for specialty in (True, False):
        story.tap("Sam", "ez.correct", challenge=number, specialty=specialty)
    story.tap("Sam", "ez.at_a_cost", challenge=number, cost="his hat")
    told = words(story.page(SCREEN, "recap/1.md").replace(">", ""))
    assert told.count("Failure.") == story.reads(SCREEN, "recap/1/").count("Failure.") == 1
    assert "pays for it: his hat." in told
    assert "*What was your job on the crew?* Locks" in told


def headline(table):
    return words(table.page(SCREEN).partition("<main")[2].partition("</main>")[0])


def test_the_headline_follows_a_goal_to_the_end_of_its_groundwork(story):
    goal = story.tap("Sam", "ez.rule_out", goal="Open the safe", groundwork=2)
    story.tap("Sam", "ez.lay_groundwork", goal=goal, done=1)
    assert "Not yet." in headline(story)
    story.tap("Sam", "ez.lay_groundwork", goal=goal, done=2)
    assert "Within reach." in headline(story)
    assert "Not yet" not in headline(story)


def test_a_goal_that_is_cleared_is_no_longer_headlined_impossible(story):
    story.tap("Sam", "ez.clear_goal", goal=story.tap("Sam", "ez.rule_out", goal="Fly"))
    assert "Impossible" not in headline(story)


@pytest.mark.parametrize("op", ["table.remove_seat", "table.hand_over"])
def test_the_journal_says_that_a_challenge_went_with_its_player(story, op):
    story.tap("Sam", "ez.open", actor=3)
    story.tap("Sam", op, seat=3)
    assert "The challenge for Tom is called off." in story.reads(SCREEN)


def test_a_specialty_that_was_only_spoken_is_asked_for_until_it_is_typed(story):
    for name in ("Mara", "Priya"):
        story.tap(name, "ez.answer", question="1.1", answer="Forgery")
    assert "Add a specialty for Tom" in story.reads("Sam")
    story.tap("Tom", "ez.answer", question="1.0", answer="Tom")
    assert "Add your specialty" in story.reads("Tom")
    story.tap("Sam", "ez.answer", acting_for="Tom", question="1.1", answer="Locks")
    assert "Add a specialty" not in story.reads("Sam")
    assert "Add your specialty" not in story.reads("Tom")
    assert "Locks" in story.reads(SCREEN)
