"""What a GM who has prepared nothing relies on in every ready-made adventure."""

from collections import Counter
from string import Formatter

import pytest

from games.ez.rules.premises import CONTENT, COSTS, ready_made
from games.ez.rules.prompts import prompts

each_adventure = pytest.mark.parametrize("adventure", ready_made().values(), ids=ready_made())


def test_every_file_is_offered():
    assert {path.stem for path in (CONTENT / "premises").iterdir()} == set(ready_made())


@each_adventure
def test_five_or_six_scenes_lead_to_one_finale(adventure):
    *before, last = adventure.scenes
    assert len(before) in (4, 5)
    assert last.finale
    assert not any(card.finale for card in before)


@each_adventure
def test_the_first_scene_says_when_to_reveal_the_problem(adventure):
    assert "reveal the problem" in adventure.scenes[0].notes.lower()


@each_adventure
def test_each_scene_is_short_enough_to_read_aloud_and_has_people_who_want_something(adventure):
    for card in adventure.scenes:
        assert card.title
        assert 50 <= len(card.aloud.split()) <= 120, card.id
        assert len(card.notes.split()) >= 60, card.id
        assert card.people, card.id
        assert all("want" in npc.about.lower() for npc in card.people), card.id


@each_adventure
def test_each_scene_suggests_challenges_with_three_costs(adventure):
    for card in adventure.scenes:
        assert len(card.challenges) >= 2, card.id
        for each in card.challenges:
            assert len(each.costs) == COSTS, each.goal
            assert card.suggestion_for(each.goal) is each


@each_adventure
def test_each_scene_before_the_finale_has_a_clue(adventure):
    assert all(card.clue for card in adventure.scenes[:-1])


def test_no_cost_or_clue_is_used_twice():
    cards = [card for each in ready_made().values() for card in each.scenes]
    used = Counter(cost for card in cards for each in card.challenges for cost in each.costs)
    used.update(card.clue for card in cards if card.clue)
    assert [text for text, times in used.items() if times > 1] == []


def test_the_mysterys_clues_clear_three_suspects_and_point_at_the_fourth():
    clues = {card.id: card.clue for card in ready_made()["mystery"].scenes}
    chain = {
        "violet ink": {"tent", "caravan", "vestry"},
        "deputy judge": {"pub", "vestry"},
        "white": {"pavilion", "vestry"},
        "until noon": {"pub", "pavilion"},
        "vicar": {"vestry"},
    }
    assert {link: {key for key in clues if link in clues[key]} for link in chain} == chain


def test_only_a_cost_about_company_needs_a_name():
    for kind, costs in prompts().costs.items():
        for cost in costs:
            names = {name for _, name, _, _ in Formatter().parse(cost) if name}
            assert names == ({"friend"} if kind == "company" else set())
