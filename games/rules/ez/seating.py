"""People come and go. Whoever leaves keeps their character and tokens for their return."""

from games.rules.ez.questions import deal, next_turn
from games.rules.ez.state import GM, Character, Ez
from games.rules.ez.wording import fix_wording
from games.rules.people import Party


def reseat(state: Ez, party: Party) -> None:
    if state.phase == "ended":
        return
    # An undo can take a wording back and leave the answer that was typed under it.
    for seat in state.cast:
        fix_wording(state, party, seat)
    players = [person.seat for person in party.players]
    for seat in players:
        state.cast.setdefault(seat, Character())
    if state.phase == "playing":
        deal(state, party)
    if state.phase == "questions" and state.turn not in players:
        state.turn = next_turn(state, party)
    if state.challenge and state.challenge.actor not in players:
        state.challenge = None
    stakes = state.challenge.stakes if state.challenge else {}
    for on_the_table in (stakes, state.vote.ballots if state.vote else {}):
        for absent in set(on_the_table) - {GM, *players}:
            del on_the_table[absent]
