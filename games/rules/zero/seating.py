"""People come and go. Whoever leaves, or takes the chair, keeps their character and their paper."""

from games.rules.people import Party
from games.rules.zero.state import Character, Zero


def present(state: Zero, party: Party) -> list[Character]:
    """The characters of the players at the table, clockwise."""
    return [state.cast[person.seat] for person in party.players if person.seat in state.cast]


def reseat(state: Zero, party: Party) -> None:
    players = {person.seat for person in party.players}
    if state.spotlight not in players:
        state.spotlight = None
    if state.contest and not players >= state.contest.stars.keys():
        state.contest = None
