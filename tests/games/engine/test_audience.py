from typing import Annotated, Any

import pytest
from pydantic import Field

from games.engine.audience import BySeat, Masked, Private, Public, Secret, check_declared, known_to
from games.engine.commands import StrictModel
from games.table.archive.member_copy import check_audiences
from games.table.archive.sections import sections


class Card(StrictModel):
    holder: Public[int]
    face: Annotated[str, Secret(lambda card, seat: seat == card.holder)] = "down"


class Game(StrictModel):
    cards: Public[list[Card]]
    notes: BySeat[dict[int, str]]
    deck: Annotated[list[str], Masked(lambda game, seat: sorted(game.deck))]
    seed: Private[list[int]] = Field(default_factory=list)


def test_a_copy_has_what_its_seat_may_know_and_leaves_the_original_alone():
    cards = [Card(holder=1, face="ace"), Card(holder=2, face="king")]
    game = Game(cards=cards, notes={1: "mine", 2: "theirs"}, deck=["b", "a"], seed=[7])
    before = game.model_dump()
    assert known_to(1, game).model_dump() == {
        "cards": [{"holder": 1, "face": "ace"}, {"holder": 2, "face": "down"}],
        "notes": {1: "mine"},
        "deck": ["a", "b"],
        "seed": [],
    }
    assert game.model_dump() == before


@pytest.mark.parametrize(
    ("annotation", "wrap"),
    [
        (Card | None, lambda card: card),
        (dict[int, tuple[Card, ...]], lambda card: {1: (card,)}),
        (list[Annotated[Card, Field(title="A card")]], lambda card: [card]),
        (Any, lambda card: [card]),
        (list, lambda card: [card]),
    ],
)
def test_a_secret_is_found_inside_whatever_public_thing_holds_it(annotation, wrap):
    class Hand(StrictModel):
        held: Public[annotation]

    class Player(StrictModel):
        hand: Public[Hand]

    player = Player(hand=Hand(held=wrap(Card(holder=2, face="king"))))
    assert "king" in known_to(2, player).model_dump_json()
    assert "king" not in known_to(1, player).model_dump_json()


def test_a_field_with_no_audience_is_an_error_however_deep_it_is():
    class Clue(StrictModel):
        culprit: str = ""

    class Mystery(StrictModel):
        clues: Public[dict[int, Clue | None]]

    with pytest.raises(TypeError, match=r"Clue\.culprit needs one audience"):
        check_declared(Mystery)


@pytest.mark.parametrize("section", sections(), ids=lambda section: section.name)
def test_every_exported_column_has_an_audience_and_one_without_is_an_error(section, monkeypatch):
    check_audiences.__wrapped__(section)
    monkeypatch.setitem(section.columns, "culprit", None)
    with pytest.raises(TypeError, match="culprit needs an audience"):
        check_audiences.__wrapped__(section)
