"""What people were called when something happened."""

from collections.abc import Iterable

from games.engine.people import Party
from games.models.rows import fetch, marks


def of_seat(seat: int) -> str:
    return f"seat:{seat}"


def of_character(character: int) -> str:
    return f"character:{character}"


class PastNames:
    """The names of every seat and of `characters` at any of `entries`, read in one query."""

    def __init__(
        self, guild_id: int, party: Party, entries: Iterable[int], characters: Iterable[int] = ()
    ) -> None:
        self._party = party
        self._former: dict[str, list[tuple[int, str]]] = {}
        if (earliest := min(entries, default=None)) is None:
            return
        seats = (of_seat(person.seat) for person in (*party.ring, *party.departed))
        bearers = [*seats, *map(of_character, characters)]
        rows = fetch(
            "SELECT bearer, until, name FROM guild_formername"
            f" WHERE guild_id = %s AND until > %s AND bearer IN ({marks(bearers)})",
            guild_id,
            earliest,
            *bearers,
        )
        for bearer, until, name in sorted(rows):
            self._former.setdefault(bearer, []).append((until, name))

    def _at(self, bearer: str, entry: int | None, today: str) -> str:
        former = self._former.get(bearer, ()) if entry is not None else ()
        return next((name for until, name in former if until > (entry or 0)), today)

    def player(self, seat: int, entry: int | None) -> str:
        """With no entry, today's name."""
        return self._at(of_seat(seat), entry, self._party.name(seat))

    def character(self, number: int, entry: int, today: str) -> str:
        return self._at(of_character(number), entry, today)
