import re

import pytest

from games.ez.demo import make
from games.ez.rules.premises import ready_made
from tests.support.maps import add
from tests.support.sitting import SCREEN, Sitting

HEIST = ready_made()["heist"]
DINNER, ROOF, SALOON, *_ = HEIST.scenes


def seen_by_others(table, name="Mara"):
    """Everything that reaches a player or the shared screen."""
    copy = table.get(name, "data/copy.json").getvalue().decode()
    pages = [table.page(name, path) for path in ("", "journal/", "recap/1/", "recap/1.md")]
    return " ".join([*pages, table.page(SCREEN), copy])


def telltale(text):
    """The longest part of a text that no kind of escaping changes."""
    return max(re.findall("[A-Za-z ]+", text), key=len, default="").strip()


def hidden_parts(card):
    costs = [cost for each in card.challenges for cost in each.costs]
    goals = [each.goal for each in card.challenges]
    texts = (card.notes, card.clue, *goals, *costs, *(npc.about for npc in card.people))
    return [part for part in map(telltale, texts) if len(part) > 15]


def test_a_scene_shows_everyone_its_text_and_only_the_gm_its_card(story):
    story.tap("Sam", "ez.new_scene", scene=1, card=DINNER.id)
    others, gm = seen_by_others(story), story.reads("Sam")
    assert telltale(DINNER.aloud) in story.reads("Mara")
    assert telltale(DINNER.aloud) in story.reads(SCREEN)
    for part in (part for card in HEIST.scenes for part in hidden_parts(card)):
        assert part in gm
        assert part not in others
    for card in HEIST.scenes[1:]:
        assert card.title not in others
        assert telltale(card.aloud) not in others


def test_neither_a_new_gm_nor_one_acting_for_a_player_is_shown_a_card(story):
    story.tap("Sam", "ez.new_scene", scene=1, card=DINNER.id)
    acting = story.reads("Sam", "as/2/")
    story.tap("Sam", "table.hand_over", seat=2)
    pages = acting + story.reads("Mara")
    assert not [part for part in hidden_parts(DINNER) if part in pages]
    assert "no longer" in story.refused("Mara", "ez.reveal_clue", card=DINNER.id)


def test_no_scene_starts_before_the_story_or_over_an_open_challenge(table):
    table.tap("Sam", "ez.choose", premise="heist")
    assert "not begun" in table.refused("Sam", "ez.new_scene", scene=1, card=DINNER.id)
    table.tap("Sam", "ez.start")
    table.tap("Sam", "ez.begin")
    table.tap("Sam", "ez.open", actor=2)
    assert "open challenge" in table.refused("Sam", "ez.new_scene", scene=1, card=DINNER.id)


def test_a_clue_is_revealed_once_and_stays_listed_for_everyone(story):
    story.tap("Sam", "ez.new_scene", scene=1, card=DINNER.id)
    for _ in range(2):
        story.tap("Sam", "ez.reveal_clue", card=DINNER.id)
    story.tap("Sam", "ez.new_scene", scene=2, card=ROOF.id)
    assert list(story.state.clues.values()) == [DINNER.clue]
    for name in ("Mara", SCREEN):
        assert f"What you have found out {DINNER.clue}" in story.reads(name)


def test_a_skipped_scenes_clue_can_still_be_revealed_and_one_clue_undone_alone(story):
    story.tap("Sam", "ez.skip_scene", card=ROOF.id)
    mistake = story.tap("Sam", "ez.reveal_clue", card=SALOON.id)
    story.tap("Sam", "ez.reveal_clue", card=ROOF.id)
    story.tap("Sam", "table.undo", entry=mistake)
    assert list(story.state.clues.values()) == [ROOF.clue]
    assert story.refused("Sam", "ez.reveal_clue", card="border") == "That scene has no clue."


def test_only_the_gm_is_reminded_of_clues_that_were_left_behind(story):
    story.tap("Sam", "ez.new_scene", scene=1, card=DINNER.id)
    assert "clue missed" not in story.reads("Sam")
    story.tap("Sam", "ez.new_scene", scene=2, title="A detour")
    assert f"1 clue missed {DINNER.clue} Reveal the clue" in story.reads("Sam")
    story.tap("Sam", "ez.skip_scene", card=ROOF.id)
    assert "2 clues missed" in story.reads("Sam")
    others = seen_by_others(story)
    assert not [each for each in ("clues missed", telltale(DINNER.clue)) if each in others]
    for card in (DINNER, ROOF):
        story.tap("Sam", "ez.reveal_clue", card=card.id)
    assert not re.search("clues? missed", story.reads("Sam"))


def test_going_straight_to_the_finale_misses_every_clue(story):
    story.tap("Sam", "ez.new_scene", scene=1, card=HEIST.scenes[-1].id)
    assert f"{len(HEIST.scenes) - 1} clues missed" in story.reads("Sam")


def test_the_end_puts_the_map_away_until_it_is_undone(story):
    shown = story.tap("Sam", "pictures.show", picture=add(story, "Sam"), fog=True)
    ended = story.tap("Sam", "ez.end")
    assert story.snapshot.tools.state.showing is None
    story.tap("Sam", "table.undo", entry=ended)
    assert story.snapshot.tools.state.showing == shown


@pytest.mark.parametrize("path", ["recap/1/", "recap/1.md"])
def test_the_recap_tells_the_scenes_and_clues_that_were_played_and_no_others(story, path):
    story.tap("Sam", "ez.new_scene", scene=1, card=DINNER.id)
    story.tap("Sam", "ez.reveal_clue", card=DINNER.id)
    story.tap("Sam", "table.undo", entry=story.tap("Sam", "ez.new_scene", scene=2, card=ROOF.id))
    story.tap("Sam", "ez.new_scene", scene=2, card=SALOON.id)
    story.tap("Sam", "ez.end")
    recap = story.reads("Sam", path)
    places = [recap.index(telltale(each)) for each in (DINNER.aloud, DINNER.clue, SALOON.aloud)]
    assert places == sorted(places)
    for unplayed in (ROOF.title, ROOF.aloud, SALOON.clue, DINNER.notes):
        assert telltale(unplayed) not in recap


def test_the_demo_is_in_a_scene_with_one_of_its_challenges_open_and_nothing_spent(db):
    state = Sitting.of(make()).state
    assert HEIST.card(state.storyline.playing(1)).suggestion_for(state.challenge.goal)
    assert not state.challenge.stakes
