import pytest

from games.engine.diffs import between
from games.engine.refusal import NeedsConfirmation
from games.models import Entry
from games.table.commit.journal_window import RECENT
from tests.games.table.undoing import chatter, undo_buttons, undo_together
from tests.support.sitting import SCREEN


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


def test_somebody_elses_secret_neither_blocks_an_undo_nor_is_lost_by_it(table):
    choice = table.tap("Sam", "ez.choose", premise="heist")
    table.tap("Sam", "ez.note", problem="The butler did it.")
    table.tap("Sam", "table.hand_over", seat=2)
    table.tap("Mara", "table.undo", entry=choice)
    assert table.state.premise is None
    assert table.state.secrets[1].problem == "The butler did it."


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


@pytest.mark.parametrize(
    ("op", "fields"),
    [
        ("tools.send", {"text": "Hm"}),
        ("tools.send", {"text": "/w Mara Psst"}),
        ("tools.roll", {"text": "d20"}),
    ],
)
def test_talk_uses_up_none_of_undos_reach_and_the_button_stays(story, challenge, op, fields):
    spend = story.tap("Tom", "ez.spend", challenge=challenge, stake=1)
    chatter(story, RECENT + 5, op, **fields)
    assert {challenge, spend} <= undo_buttons(story, "Sam")
    assert (undo_buttons(story, "Tom"), undo_buttons(story, "Priya")) == ({spend}, set())
    story.tap("Tom", "table.undo", entry=spend)
    assert story.state.challenge.stakes == {}
    assert spend not in undo_buttons(story, "Sam")


def test_undoing_uses_up_none_of_its_own_reach(story):
    start = story.snapshot.game.document
    entries = [story.tap("Sam", "ez.set_unruled", to_gm=n % 2 == 0) for n in range(RECENT)]
    for entry in reversed(entries):
        story.tap("Sam", "table.undo", entry=entry)
    assert story.snapshot.game.document == start


def test_a_roll_goes_with_the_next_challenge_and_all_that_was_put_into_it(story, challenge):
    story.tap("Tom", "ez.spend", challenge=challenge, stake=1)
    before = story.snapshot.game.document
    roll = story.tap("Sam", "ez.roll", challenge=challenge, faces=[4])
    following = story.tap("Sam", "ez.open", actor=3)
    story.tap("Sam", "ez.describe", challenge=following, goal="Crack the safe")
    story.tap("Sam", "ez.set_specialty", challenge=following, specialty=True)
    question = undo_together(story, "Sam", roll)
    assert "2 later entries depend on it: “A challenge for Tom.” “It is their specialty" in question
    assert story.snapshot.game.document == before
    assert story.reads(SCREEN, "journal/").count("Undone") == 3


def test_a_yes_covers_only_the_entries_that_were_named(story, challenge):
    story.tap("Tom", "ez.spend", challenge=challenge, stake=1)
    with pytest.raises(NeedsConfirmation) as asked:
        story.tap("Sam", "table.undo", entry=challenge)
    story.tap("Priya", "ez.spend", challenge=challenge, stake=-1)
    again = story.refused("Sam", "table.undo", entry=challenge, **asked.value.arguments)
    assert "Priya hinders." in again


def test_a_yes_gives_a_player_no_right_to_undo_dice(story, challenge):
    spend = story.tap("Tom", "ez.spend", challenge=challenge, stake=1)
    roll = story.tap("Sam", "ez.roll", challenge=challenge)
    assert "Only the GM can undo them together: ask Sam." in story.refused(
        "Tom", "table.undo", entry=spend, through=roll
    )


def test_a_player_undoes_their_own_entries_together(story, challenge):
    first = story.tap("Tom", "ez.spend", challenge=challenge, stake=1)
    story.tap("Tom", "ez.spend", challenge=challenge, stake=-1)
    assert "Tom hinders." in undo_together(story, "Tom", first)
    assert story.state.challenge.stakes == {}


def test_words_that_would_go_are_asked_about_once(story, challenge):
    roll = story.tap("Sam", "ez.roll", challenge=challenge)
    following = story.tap("Sam", "ez.open", actor=3)
    story.tap("Sam", "ez.describe", challenge=following, goal="Crack the safe")
    assert "typed" in undo_together(story, "Sam", following)
    story.tap("Sam", "table.undo", entry=roll)
    assert story.state.challenge.number == challenge


def test_words_stay_when_what_they_were_typed_into_stays(story, challenge):
    star = story.tap("Sam", "ez.set_specialty", challenge=challenge, specialty=True)
    story.tap("Sam", "ez.describe", challenge=challenge, goal="Escape")
    story.tap("Sam", "table.undo", entry=star)
    assert (story.state.challenge.goal, story.state.challenge.specialty) == ("Escape", False)


def test_a_join_or_a_change_of_places_blocks_nothing_and_stands(story, challenge):
    roll = story.tap("Sam", "ez.roll", challenge=challenge)
    lou = story.join("Lou")
    story.tap("Sam", "table.move_seat", seat=lou, place=1)
    story.tap("Sam", "table.undo", entry=roll)
    assert (story.state.challenge.number, story.state.held(lou)) == (challenge, 3)


def test_an_entry_whose_effect_a_removal_has_taken_away_can_still_be_undone(story, challenge):
    spend = story.tap("Tom", "ez.spend", challenge=challenge, stake=1)
    story.tap("Sam", "table.remove_seat", seat=2)
    story.tap("Tom", "table.undo", entry=spend)
    assert (story.state.challenge, story.state.held(3)) == (None, 3)


def test_a_story_opened_again_is_played_by_todays_seats(story):
    end = story.tap("Sam", "ez.end")
    lou = story.join("Lou")
    story.tap("Sam", "table.remove_seat", seat=3)
    story.tap("Sam", "table.hand_over", seat=2)
    story.tap("Mara", "table.undo", entry=end)
    assert (story.snapshot.game.party, story.state.held(lou), story.state.held(1)) == (None, 3, 3)
    story.tap("Mara", "ez.open", actor=lou)


def test_a_finished_story_changes_only_by_being_opened_again(story):
    ruling = story.tap("Sam", "ez.rule_out", goal="Fly")
    story.tap("Sam", "ez.end")
    assert "The story has ended." in undo_together(story, "Sam", ruling)
    assert (story.state.phase, story.state.goals) == ("playing", {})


def test_format_1_entries_are_undone_around_their_typed_words(table):
    def as_format_1(op, **fields):
        before = table.snapshot.game.document
        number = table.tap("Sam", op, **fields)
        changes = list(between(before, table.snapshot.game.document))
        Entry.objects.filter(number=number).update(changes=changes, relies=[])
        return number

    choice = as_format_1("ez.choose", premise="heist")
    as_format_1("ez.note", problem="The butler did it.")
    table.tap("Sam", "table.undo", entry=choice)
    assert (table.state.premise, table.state.secrets[1].problem) == (None, "The butler did it.")
