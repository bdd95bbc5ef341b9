"""People come and go. Whoever leaves, or takes the chair, keeps their character and their paper."""

from games.rules.people import Party
from games.rules.zero import fights, writing
from games.rules.zero.state import Zero


def reseat(state: Zero, party: Party) -> list[str]:
    if state.spotlight not in {person.seat for person in party.players}:
        state.spotlight = None
    writing.resume(state, party.chair)
    return fights.withdraw(state, party)
