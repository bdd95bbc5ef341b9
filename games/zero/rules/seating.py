"""People come and go. Whoever leaves, or takes the chair, keeps their character and their paper."""

from games.engine.people import Party
from games.zero.rules import fights, writing
from games.zero.rules.state import Zero


def reseat(state: Zero, party: Party) -> list[str]:
    if state.spotlight not in {person.seat for person in party.players}:
        state.spotlight = None
    writing.resume(state, party.chair)
    return fights.withdraw(state, party)
