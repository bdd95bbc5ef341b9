"""Who can have a marker on a map."""

from games.engine.people import Party
from games.pictures.rules.markers import Piece
from games.zero.rules.state import Zero


def pieces(state: Zero, party: Party) -> list[Piece]:
    found = [
        Piece(f"character-{c.number}", c.title, c.role == "enemy", c.seat, down=not c.in_play)
        for c in state.present(party)
    ]
    if boss := state.boss:
        found.append(Piece(f"boss-{boss.number}", boss.name, foe=True, down=not boss.left))
    return found
