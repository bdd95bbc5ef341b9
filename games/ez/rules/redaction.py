"""A game as one seat may know it."""

from games.ez.rules.state import Ez


def redact(state: Ez, reader: int) -> None:
    for private in (state.secrets, state.drafts, state.saved_as):
        for seat in set(private) - {reader}:
            del private[seat]
