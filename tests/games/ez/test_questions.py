import pytest

from tests.support.sitting import Sitting


@pytest.fixture
def chosen(table):
    table.tap("Sam", "ez.choose", premise="heist")
    return table


def finish(table, **options):
    seat = table.state.turn
    number = table.state.cast[seat].rounds_done + 1
    table.tap("Sam", "ez.pass", seat=seat, round=number, **options)
    return f"{table.snapshot.table.party.name(seat)} {number}"


def rest(table):
    turns = []
    while table.state.phase == "questions":
        turns.append(finish(table))
    return turns


def test_questions_go_clockwise_from_the_gms_left_and_end_in_three_tokens_each(chosen):
    chosen.tap("Sam", "ez.start")
    assert rest(chosen) == ["Mara 1", "Tom 1", "Priya 1", "Mara 2", "Tom 2", "Priya 2"]
    assert [each.tokens for each in chosen.state.cast.values()] == [3, 3, 3]
    assert chosen.state.gm_tokens == 0


def test_the_gm_can_start_with_whoever_is_readiest(chosen):
    chosen.tap("Sam", "ez.start", first=chosen.seat("Tom"))
    assert rest(chosen) == ["Tom 1", "Priya 1", "Mara 1", "Tom 2", "Priya 2", "Mara 2"]


def test_a_skipped_player_is_returned_to_before_round_two(chosen):
    chosen.tap("Sam", "ez.start")
    finish(chosen, skip=True)
    assert rest(chosen)[:4] == ["Tom 1", "Priya 1", "Mara 1", "Mara 2"]


def test_the_gm_can_jump_about(chosen):
    chosen.tap("Sam", "ez.start")
    chosen.tap("Sam", "ez.jump", seat=chosen.seat("Priya"))
    assert rest(chosen)[:3] == ["Priya 1", "Mara 1", "Tom 1"]


def test_only_the_gm_or_the_player_who_is_up_ends_a_turn_and_only_once(chosen):
    chosen.tap("Sam", "ez.start")
    assert "not your turn" in chosen.refused("Tom", "ez.pass", seat=2, round=1)
    chosen.tap("Mara", "ez.pass", seat=2, round=1)
    assert "ended already" in chosen.refused("Sam", "ez.pass", seat=2, round=1)


def test_neighbours_are_named_clockwise_skipping_the_gm(story):
    story.tap("Tom", "ez.answer", question="1.0", answer="Fingers {right}")
    page = story.reads("Mara")
    assert "What did Fingers {right} once do" in page
    assert "suspect that Priya sank" in page
    story.tap("Sam", "table.move_seat", seat=story.seat("Priya"), place=2)
    assert "What did Priya once do" in story.reads("Mara")


@pytest.mark.parametrize(("players", "asked"), [(["Mara", "Tom"], 2), (["Mara"], 0)])
def test_two_players_share_a_neighbour_and_one_has_none(db, players, asked):
    table = Sitting("ez", "Small", "Sam", *players)
    table.tap("Sam", "ez.choose", premise="heist")
    table.tap("Sam", "ez.start")
    page = table.reads("Mara")
    assert ("What did Tom once" in page) + ("that Tom sank" in page) == asked
    assert ("sank the last job" in page) is bool(asked)


def test_a_late_arrival_gets_the_questions_and_three_tokens(story):
    lou = story.join("Lou")
    assert story.state.cast[lou].tokens == 3
    assert "What name is on your ticket?" in story.reads("Lou")


def test_someone_who_arrives_in_round_two_answers_both_rounds(chosen):
    chosen.tap("Sam", "ez.start")
    for _ in range(3):
        finish(chosen)
    chosen.join("Lou")
    assert [turn for turn in rest(chosen) if "Lou" in turn] == ["Lou 1", "Lou 2"]


def test_the_turn_moves_on_when_its_player_leaves(chosen):
    chosen.tap("Sam", "ez.start")
    chosen.tap("Sam", "table.remove_seat", seat=2)
    assert chosen.state.turn == chosen.seat("Tom")
