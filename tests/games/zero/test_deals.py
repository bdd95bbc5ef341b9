"""Deal me an adventure, and deal a part again."""

import pytest

from games.engine.audience import known_to
from games.models import TableKeepsake
from games.stories.rules.outline import Npc
from games.zero.rules.composing import compose
from games.zero.rules.outline import ADVENTURES
from tests.support.sitting import SCREEN
from tests.support.witness import who_can_tell

PARTS = ("goal", "opponent", "road", "meeting", "threshold", "complications", "finale")


def again(game, part):
    return game.tap("Sam", "zero.deal_again", key=game.adventure_key, part=part)


def no_again(game, part, by="Sam"):
    return game.refused(by, "zero.deal_again", key=game.adventure_key, part=part)


def rewrite(game, card=None, **fields):
    """Store an edit, as the editor would."""
    outline = game.adventure
    if card:
        cards = [c.model_copy(update=fields) if c.id == card else c for c in outline.scenes]
        fields = {"scenes": tuple(cards)}
    json = outline.model_copy(update=fields).model_dump_json()
    TableKeepsake.objects.filter(key=game.adventure_key).update(json=json)
    # Anything that keeps something has the keepsakes read again.
    game.tap("Tom", "zero.add_lore", kind="lore", name=f"Edit {game.snapshot.revision}")


def shelf(game):
    return ADVENTURES.own(game.snapshot.keepsakes, game.seat("Sam"))


def test_one_tap_deals_six_scenes_and_puts_the_first_at_hand(empty):
    assert "Deal me an adventure" in empty.reads("Sam")
    empty.tap("Sam", "zero.deal")
    cards = empty.adventure.scenes
    assert [card.finale for card in cards] == [False] * 5 + [True]
    assert all(card.title and card.aloud and card.notes and card.people for card in cards)
    assert cards[0].clock
    assert cards[-1].boss
    assert empty.adventure.title in empty.stage("Sam")
    assert "Start the first scene" in empty.stage("Sam")


def test_a_deal_that_is_passed_over_leaves_the_shelf_but_not_one_that_was_used(empty):
    empty.tap("Sam", "zero.deal")
    first = empty.adventure.title
    empty.tap("Sam", "zero.deal")
    assert [each.title != first for each in shelf(empty).values()] == [True]
    rewrite(empty, notes="Mine")
    empty.tap("Sam", "zero.deal")
    empty.start("opening")
    empty.tap("Sam", "zero.deal")
    assert len({each.title for each in shelf(empty).values()}) == 3
    assert empty.state.storyline.progress[empty.seat("Sam")].played == {}


def test_one_dealt_for_the_shelf_leaves_tonights_alone(empty):
    empty.tap("Sam", "zero.deal")
    tonight = empty.adventure
    empty.tap("Sam", "zero.deal", run=False)
    assert (empty.adventure, len(shelf(empty))) == (tonight, 2)


def test_a_deal_draws_on_the_chronicle(game):
    game.tap("Tom", "zero.add_lore", kind="place", name="Low Minster", text="Dry twice a day.")
    game.tap("Tom", "zero.add_lore", kind="lore", name="the Salt Tax", text="Nobody pays it.")
    game.finish()
    game.play_again()
    game.tap("Sam", "zero.deal")
    adventure = game.adventure
    legend = adventure.hand.memories.legend
    assert legend in ("Wren", "Odo", "Vesna")
    assert legend in adventure.card("opening").aloud
    assert legend in adventure.card("finale").notes
    assert "Low Minster" in adventure.card("meeting").aloud
    assert "the Salt Tax: Nobody pays it." in adventure.card("offer").notes


def test_each_part_is_dealt_again_and_the_others_stay(empty):
    empty.tap("Sam", "zero.deal")
    for part in PARTS:
        was = empty.adventure
        again(empty, part)
        now = empty.adventure
        assert [p for p in PARTS if getattr(was.hand, p) != getattr(now.hand, p)] == [part]
        assert now.model_copy(update={"replaced": ()}) == compose(now.hand)
        assert now.scenes != was.scenes


def test_whatever_the_gm_typed_outlasts_every_redeal(empty):
    empty.tap("Sam", "zero.deal")
    dealt = empty.adventure
    rewrite(empty, title="Thursday", complications=("Frogs.", *dealt.complications))
    rewrite(empty, "road", notes=dealt.card("road").notes + "\nTom hates boats.", clock="")
    rewrite(empty, "meeting", aloud="A field.")
    people = (dealt.card("offer").people[0].model_copy(update={"id": "a"}), Npc(name="Bob"))
    rewrite(empty, "offer", people=people)
    rewrite(empty, "finale", hits_each=8)
    for part in PARTS:
        again(empty, part)
    now, fresh = empty.adventure, compose(empty.adventure.hand)
    assert (now.title, now.complications) == ("Thursday", ("Frogs.", *fresh.complications))
    assert now.card("road").notes == fresh.card("road").notes + "\nTom hates boats."
    assert now.card("meeting") == fresh.card("meeting").model_copy(update={"aloud": "A field."})
    agent = fresh.card("offer").people[0].name
    assert [(each.id, each.name) for each in now.card("offer").people] == [
        ("a", agent),
        ("", "Bob"),
    ]
    assert now.card("finale") == fresh.card("finale").model_copy(update={"hits_each": 8})
    assert "What you had typed" in empty.reads("Sam")


def test_played_scenes_stay_and_a_new_goal_gets_a_new_opening_next(empty):
    empty.tap("Sam", "zero.deal")
    empty.start("opening")
    empty.start("road")
    was = empty.adventure
    assert "has been played" in no_again(empty, "road")
    again(empty, "goal")
    now, fresh = empty.adventure, compose(empty.adventure.hand)
    assert now.scenes == (*was.scenes[:2], fresh.scenes[0], *fresh.scenes[2:])
    assert empty.state.storyline.progress[empty.seat("Sam")].remaining(now)[0] == fresh.scenes[0]
    again(empty, "goal")
    assert len(empty.adventure.scenes) == 7
    empty.start("finale")
    assert "finale has been played" in no_again(empty, "opponent")


def test_a_redeal_that_cannot_be_done_says_why(empty):
    assert "no such goal" in empty.refused("Sam", "zero.deal", goal="x")
    assert "no longer" in empty.refused("Sam", "zero.deal_again", key="x", part="goal")
    empty.tap("Sam", "zero.deal", goal="goose")
    assert "Only the GM" in no_again(empty, "goal", by="Tom")
    rewrite(empty, scenes=tuple(card for card in empty.adventure.scenes if card.id != "road"))
    assert "removed" in no_again(empty, "road")
    again(empty, "opponent")
    assert empty.adventure.card("road") is None
    rewrite(empty, hand=empty.adventure.hand.model_copy(update={"goal": "from-elsewhere"}))
    assert "not dealt here" in no_again(empty, "finale")


@pytest.mark.parametrize("page", ["world", "adventures"])
def test_nobody_else_can_tell_what_was_dealt_not_even_the_next_gm(game, page):
    game.join("Lou")

    def evening(goal):
        yield game.tap("Sam", "zero.deal", goal=goal)
        yield again(game, "opponent")
        yield game.tap("Sam", "zero.new_scene", scene=2, title="A field")
        yield game.tap("Sam", "table.hand_over", seat=game.seat("Lou"))
        yield game.tap("Lou", "zero.set_ending", ending=True)
        yield game.tap("Lou", "zero.end")

    assert who_can_tell(game, evening("goose"), evening("miners"), page) <= {"Sam"}


def test_a_played_card_shows_only_what_is_read_aloud(game):
    game.tap("Sam", "zero.deal")
    game.start("road")
    card = game.adventure.card("road")
    copy = known_to(game.seat("Tom"), game.state).model_dump_json()
    for seen in (game.reads("Tom"), game.reads(SCREEN), game.reads("Tom", "recap/1/"), copy):
        assert card.aloud in seen
        for secret in (card.notes, card.complication, card.people[0].about, game.adventure_key):
            assert secret not in seen
