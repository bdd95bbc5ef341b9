"""Playing from cards: clocks, bosses, complications, ideas, and what is remembered."""

import pytest

from games.pictures.rules.markers import pieces
from games.zero.rules import nudges, world
from games.zero.rules.state import Zero
from tests.games.zero.evening import NAMES, SHEET
from tests.support.sitting import SCREEN


@pytest.fixture
def dealt(game, loaded_dice):
    """The second scene is about to start."""
    game.tap("Sam", "zero.deal", goal="lighthouse")
    return game


def clocks(game):
    return [each.name for _, each in sorted(game.snapshot.tools.state.clocks.items())]


def test_a_card_restores_everyone_as_any_new_scene_does(dealt):
    dealt.on("Mara", "zero.set_health", health=1)
    dealt.on("Mara", "zero.give_perk", by="Sam", label="Dry")
    dealt.start("opening")
    assert (dealt.of_player("Mara").hurt, dealt.of_player("Mara").perks) == (0, {})
    assert "in scene 2 already" in dealt.refused("Sam", "zero.new_scene", scene=2, card="road")


def test_a_scenes_clock_goes_with_it_and_the_deadline_lasts_through_the_finale(dealt):
    deadline, road = (dealt.adventure.card(each).clock for each in ("opening", "road"))
    assert road
    dealt.tap("Sam", "tools.start_clock", name="Pizza", segments=4)
    dealt.start("opening")
    dealt.start("road")
    assert clocks(dealt) == ["Pizza", deadline, road]
    dealt.start("opening")
    assert clocks(dealt) == ["Pizza", deadline]
    dealt.start("finale")
    assert deadline in clocks(dealt)
    dealt.start(None)
    assert clocks(dealt) == ["Pizza"]


def test_closing_the_book_puts_the_cards_clocks_away(dealt):
    dealt.start("opening")
    dealt.finish()
    assert clocks(dealt) == []


def test_the_boss_is_sized_to_those_who_fight_it_and_leaves_with_its_scene(dealt):
    card = dealt.adventure.card("finale")
    dealt.start("finale")
    assert (dealt.state.boss.name, dealt.state.boss.left) == (card.boss, 3 * card.hits_each)
    dealt.on("Tom", "zero.set_health", health=0)
    dealt.on("Tom", "zero.play_on", role="enemy")
    dealt.start("finale")
    assert dealt.state.boss.left == 2 * card.hits_each
    dealt.start(None)
    assert dealt.state.boss is None
    dealt.tap("Sam", "zero.summon", hits=2)
    dealt.start(None)
    assert dealt.state.boss.left == 2


def test_one_undo_takes_back_a_scene_with_its_clocks(dealt):
    dealt.start("road")
    before, was = dealt.state, clocks(dealt)
    dealt.start("opening")
    dealt.tap("Sam", "table.undo", entry=dealt.state.storyline.stage.number)
    assert (dealt.state, clocks(dealt)) == (before, was)


def test_a_complication_is_read_out_once_and_then_a_spare_is_at_hand(dealt):
    dealt.start("road")
    own, spare = dealt.adventure.card("road").complication, dealt.adventure.complications[0]
    assert own in dealt.stage("Sam")
    assert spare not in dealt.stage("Sam")
    entry = dealt.tap("Sam", "zero.complicate", text=own)
    dealt.tap("Sam", "zero.complicate", text=own)
    assert dealt.last.number == entry
    assert f"A complication. {own}" in dealt.stage(SCREEN)
    assert spare in dealt.stage("Sam")


def test_a_blank_scene_leads_the_gm_on_until_somebody_rolls(game):
    assert "Deal me an adventure" in game.stage("Sam")
    assert "Deal me" not in game.reads("Tom") + game.reads(SCREEN)
    game.roll("Mara", 5, 3, 4)
    assert "Deal me" not in game.stage("Sam")


def test_ideas_come_from_this_tables_characters_stories_and_world(game):
    game.on("Mara", "zero.edit", name="Wren", description="Owes a goose money", **SHEET)
    game.tap("Sam", "zero.start_exercise", kind="wheel")
    game.write("Mara", "He cannot swim.")
    game.step("zero.close_exercise")
    game.tap("Sam", "zero.start_exercise", kind="shuffle")
    game.write("Tom", "A changeling")
    game.step("zero.pass_slips")
    game.step("zero.close_exercise")
    lore = [world.Lore(kind="place", name="Low Minster", text="", by="Tom")]
    ideas = nudges.ideas(game.state, game.snapshot.table.party, (), (), lore)
    assert "Wren’s sheet says, “Owes a goose money.”" in ideas[0]
    assert "of Odo: “He cannot swim.”" in ideas[1]
    assert "“Burglar”" in ideas[2]
    assert "Low Minster" in " ".join(ideas)
    assert "changeling" not in " ".join(ideas)
    assert ideas[0] in game.reads("Sam")


def test_ideas_start_with_whoever_has_waited_longest(game):
    party = game.snapshot.table.party
    for player, name in NAMES.items():
        assert name in nudges.ideas(game.state, party, [game.seat(player)], (), ())[0]


def test_an_empty_table_still_has_ideas(empty):
    assert len(nudges.ideas(empty.state, empty.snapshot.table.party, (), (), ())) >= 3


@pytest.mark.parametrize("closed", [True, False])
def test_the_recap_and_the_chronicle_tell_what_was_played_and_nothing_else(dealt, closed):
    dealt.start("opening")
    dealt.start("road")
    dealt.tap("Sam", "table.undo", entry=dealt.state.storyline.stage.number)
    dealt.start("offer")
    cards = dealt.adventure.scenes
    if closed:
        dealt.finish()
    dealt.play_again()
    recap = dealt.reads("Tom", "recap/1/")
    chronicle = dealt.stage("Tom", "world/?show=evenings")
    assert "The tale of Wren, Odo and Vesna One flame, in a teapot A carter found" in chronicle
    for card in cards:
        played = card.id in ("opening", "offer")
        assert (card.title in recap) == (card.aloud[:30] in recap) == played
        assert (card.title in chronicle) == played


def test_the_gm_can_strike_an_evening_out(dealt):
    dealt.start("opening")
    dealt.finish()
    key = next(each.key for each in dealt.snapshot.keepsakes if each.kind == world.EVENING)
    dealt.tap("Sam", "zero.strike", kind=world.EVENING, key=key)
    assert "The tale of" not in dealt.reads("Tom", "world/")


def test_the_characters_and_the_boss_can_be_put_on_a_map(dealt):
    dealt.start("finale")
    found = pieces(("zero", dealt.state), dealt.snapshot.table.party)
    assert [(each.name, each.foe) for each in found] == [
        *((name, False) for name in NAMES.values()),
        (dealt.state.boss.name, True),
    ]


def test_a_game_from_before_there_were_cards_keeps_its_scene():
    stage = Zero.model_validate({"scene": 2, "scene_title": "The tower"}).storyline.stage
    assert (stage.place, stage.title) == (2, "The tower")


def test_a_shuffle_is_read_out_a_secret_at_a_time_and_the_rest_stay_hidden(game):
    game.tap("Sam", "zero.start_exercise", kind="shuffle")
    for player, name in NAMES.items():
        game.write(player, f"{name} is a changeling")
    game.step("zero.pass_slips")
    game.step("zero.close_exercise")
    first, second, _ = sorted(game.state.tales, key=lambda key: game.state.tales[key].about)
    game.tap("Sam", "zero.tell", tale=first)
    assert "Story 1 of 3" in game.stage(SCREEN)
    assert "Reveal the next secret About Odo" in game.reads("Sam")
    assert "Odo is a" not in game.reads(SCREEN)
    game.tap("Sam", "zero.tell", tale=second)
    assert "Odo is a changeling" in game.stage(SCREEN)
    assert "Wren is a" not in game.stage(SCREEN)
    assert 'aria-label="Previous story"' in game.page("Sam")
