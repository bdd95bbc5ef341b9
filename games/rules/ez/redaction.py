"""A game as one seat may know it."""

from games.rules.ez.state import Ez


def redact(state: Ez, reader: int) -> None:
    state.secrets = {seat: secret for seat, secret in state.secrets.items() if seat == reader}
