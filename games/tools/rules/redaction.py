"""The tools as one seat may know them."""

from games.tools.rules.state import Tools


def redact(state: Tools, reader: int) -> None:
    state.hidden = {n: roll for n, roll in state.hidden.items() if reader in roll.audience}
    state.saved = {seat: rolls for seat, rolls in state.saved.items() if seat == reader}
    state.notes = {seat: pages for seat, pages in state.notes.items() if seat == reader}
    state.dismissed = {seat: entry for seat, entry in state.dismissed.items() if seat == reader}
