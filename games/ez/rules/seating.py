"""People come and go. Whoever leaves keeps their character and tokens for their return."""

from games.engine.people import Party
from games.ez.rules.questions import deal, next_turn
from games.ez.rules.state import GM, Character, Ez
from games.ez.rules.wording import match_answers, store_wording


def reseat(state: Ez, party: Party) -> list[str]:
    if state.phase == "ended":
        return []
    # An undo can take back a premise or a wording, and leave the answers typed under it.
    match_answers(state)
    for seat in state.cast:
        store_wording(state, party, seat)
    players = [person.seat for person in party.players]
    for seat in players:
        state.cast.setdefault(seat, Character())
    if state.phase == "playing":
        deal(state, party)
    return [*_pass_the_turn(state, party, players), *_withdraw(state, party, players)]


def _pass_the_turn(state: Ez, party: Party, players: list[int]) -> list[str]:
    if state.phase != "questions" or state.turn in players:
        return []
    state.turn = next_turn(state, party)
    return [] if state.turn is None else [f"The questions pass to {party.name(state.turn)}."]


def _withdraw(state: Ez, party: Party, players: list[int]) -> list[str]:
    """Call off the challenge of whoever no longer plays, and hand back what they had spent."""
    if state.challenge and state.challenge.actor not in players:
        name, state.challenge = state.character_name(state.challenge.actor, party), None
        return [f"The challenge for {name} is called off. Everyone keeps their tokens."]
    notes = []
    stakes = state.challenge.stakes if state.challenge else {}
    for on_the_table in (stakes, state.vote.ballots if state.vote else {}):
        for absent in sorted(set(on_the_table) - {GM, *players}):
            del on_the_table[absent]
            notes.append(f"{party.name(absent)}'s token is taken off the table.")
    return notes
