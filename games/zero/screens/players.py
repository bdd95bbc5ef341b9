"""Every region that is about one player's character, built together when that character changes."""

from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.people import Party, Person, Viewer
from games.engine.regions import Leaf, Panel, Region
from games.zero.rules.state import Character
from games.zero.screens import cards, ending, making, sheet
from games.zero.screens.dice import Roller


class Player(NamedTuple):
    card: Leaf
    # For their own phone.
    above_result: tuple[Region, ...]
    below_result: tuple[Region, ...]
    own_sheet: tuple[Panel, ...]
    new_character: tuple[Panel, ...]
    # What the GM's versions of the card and the sheet are made from.
    card_view: cards.CardView
    contents: sheet.Contents | None


class Players(NamedTuple):
    # Clockwise.
    cards: tuple[Region, ...]
    by_seat: dict[int, Player]


class PlayersForGm(NamedTuple):
    cards: tuple[Region, ...]
    sheets: tuple[Panel, ...]
    actors: tuple[Roller, ...]


@memoised
def for_everyone(
    cast: dict[int, Character], party: Party, online: frozenset[int], recasting: bool
) -> Players:
    by_seat = {
        each.seat: _player(each.seat, each, each.seat in online, cast.get(each.seat), recasting)
        for each in party.players
    }
    return Players(tuple([each.card for each in by_seat.values()]) or cards.NOBODY, by_seat)


@memoised
def _player(
    seat: int, person: Person, online: bool, character: Character | None, recasting: bool
) -> Player:
    view = cards.card_view(person, online, character)
    if character is None or view.vitals is None:
        return Player(cards.card(view), (making.FIRST,), (), (), (making.panel(0),), view, None)
    contents = sheet.contents(character, view.vitals, recasting)
    return Player(
        cards.card(view),
        (cards.own(view.vitals),) if character.in_play else (),
        # Under the result, so that saying last words does not scroll the choices away.
        (ending.departed(character),) if character.fate else (),
        (sheet.panel(contents, Viewer(seat, False, seat), ""),),
        (making.panel(character.number),) if character.fate else (),
        view,
        contents,
    )


@memoised
def for_gm(players: Players, gm: Viewer, base: str) -> PlayersForGm:
    parts = [_for_gm(seat, each, gm, base) for seat, each in players.by_seat.items()]
    return PlayersForGm(
        tuple([card for each in parts for card in each.cards]) or cards.NOBODY,
        tuple([panel for each in parts for panel in each.sheets]),
        tuple([actor for each in parts for actor in each.actors]),
    )


@memoised
def _for_gm(seat: int, player: Player, gm: Viewer, base: str) -> PlayersForGm:
    screen, contents = f"{base}as/{seat}/", player.contents
    card = cards.card(cards.with_controls(player.card_view, screen))
    if contents is None:
        return PlayersForGm((card,), (), ())
    actors = (Roller(seat, contents.character.title),) if contents.character.in_play else ()
    return PlayersForGm((card,), (sheet.panel(contents, gm, screen),), actors)
