import pytest

from games.gate.snapshot import RECENT


@pytest.fixture
def challenge(story):
    return story.tap("Sam", "ez.open", actor=2)


def test_one_entry_is_undone_and_later_ones_stand(story, challenge):
    toms = story.tap("Tom", "ez.spend", challenge=challenge, stake=1)
    story.tap("Mara", "ez.spend", challenge=challenge, stake=-1)
    story.tap("Tom", "table.undo", entry=toms)
    assert story.state.challenge.stakes == {2: -1}
    assert "Tom helps. Undone" in story.reads("Priya")


def test_a_refusal_names_the_later_entry_and_undoing_that_clears_the_way(story, challenge):
    spend = story.tap("Tom", "ez.spend", challenge=challenge, stake=1)
    roll = story.tap("Sam", "ez.roll", challenge=challenge, faces=[4])
    assert "Success. Mara: 4 − 1 help = 3." in story.refused("Tom", "table.undo", entry=spend)
    story.tap("Sam", "table.undo", entry=roll)
    story.tap("Tom", "table.undo", entry=spend)
    assert (story.state.challenge.stakes, story.state.gm_tokens) == ({}, 0)


def test_what_a_later_entry_relied_on_stays(story, challenge):
    grant = story.tap("Sam", "ez.grant", seat=3, dealt=4)
    story.tap("Tom", "ez.spend", challenge=challenge, stake=1)
    assert "Tom helps." in story.refused("Sam", "table.undo", entry=grant)


def test_a_later_entry_that_the_asker_may_not_see_is_not_named(table):
    choice = table.tap("Sam", "ez.choose", premise="heist")
    table.tap("Sam", "ez.note", problem="The butler did it.")
    table.tap("Sam", "table.hand_over", seat=2)
    refusal = table.refused("Mara", "table.undo", entry=choice)
    assert refusal == "That cannot be undone: something later depends on it."


def test_a_settled_vote_does_not_reopen_beside_a_later_challenge(story):
    vote = story.tap("Sam", "ez.call_vote", first=[2], second=[3])
    counted = story.tap("Sam", "ez.count", vote=vote)
    story.tap("Sam", "ez.open", actor=2)
    assert "A challenge for Mara" in story.refused("Sam", "table.undo", entry=counted)


def test_players_undo_only_their_own(story, challenge):
    spend = story.tap("Tom", "ez.spend", challenge=challenge, stake=1)
    assert "Only the GM" in story.refused("Mara", "table.undo", entry=spend)


def test_only_the_chair_undoes_dice_or_a_reveal(story, challenge):
    entries = story.tap("Sam", "ez.roll", challenge=challenge), story.tap("Sam", "ez.reveal")
    story.tap("Sam", "table.hand_over", seat=3)
    for entry in entries:
        assert "dice or a reveal" in story.refused("Sam", "table.undo", entry=entry)


def test_undoing_twice_undoes_once(story, challenge):
    assert len({story.tap("Sam", "table.undo", entry=challenge) for _ in range(2)}) == 1


def test_old_entries_and_those_of_a_finished_game_stay(story):
    old = story.tap("Sam", "ez.rule_out", goal="Fly")
    for n in range(RECENT):
        recent = story.tap("Sam", "ez.set_unruled", to_gm=n % 2 == 0)
    assert "Only the last" in story.refused("Sam", "table.undo", entry=old)
    story.tap("Sam", "table.start_game", kind="ez", after=1)
    assert "cannot be undone" in story.refused("Sam", "table.undo", entry=recent)
