"""From format 1 to format 2, over plain dicts, for the migration and for an import alike."""

from collections.abc import Mapping, Sequence
from typing import Any

Row = Mapping[str, Any]

_SEATING = ("table.join", "table.add_seat")
_ENDINGS = ("ez.end", "zero.end")
# The entries that `finishing_party` has to be given: these, and those that put a game away.
LANDMARKS = (*_SEATING, *_ENDINGS, "table.remove_seat")


def finishing_party(
    game: Row, chair: int, seats: Sequence[Row], entries: Sequence[Row]
) -> dict[str, Any] | None:
    """Who sat where when a game finished, as far as format 1's journal can tell.

    It kept no earlier names or order, so those are today's. Seats are numbered as they arrive,
    and only the chair ends a game, so the journal does say who was there and who was the GM.
    """
    endings = [
        each
        for each in entries
        if each["op"] in _ENDINGS and each["game"] == game["number"] and not each["undone"]
    ]
    last = endings[-1:] or [each for each in entries if each["number"] == game["closed"]]
    if not (last or game["closed"]):
        return None
    end = last[0]["number"] if last else game["closed"]
    gm = (last[0]["sender"] if last else None) or chair
    later = [each for each in entries if each["number"] > end]
    arrived = len(seats) - sum(each["op"] in _SEATING for each in later)
    removals = [each["text"] for each in later if each["op"] == "table.remove_seat"]
    ring: list[Any] = []
    departed: list[Any] = []
    for seat in sorted(seats, key=lambda seat: (seat["position"], seat["number"])):
        stayed = not seat["removed"] or f"{seat['name']} left the table." in removals
        there = seat["number"] == gm or (stayed and seat["number"] <= arrived)
        (ring if there else departed).append([seat["number"], seat["name"], seat["has_device"]])
    return {"ring": ring, "chair": gm, "departed": departed}


def _rows(section: Row) -> list[Row]:
    return [dict(zip(section["columns"], row, strict=True)) for row in section["rows"]]


def fix_the_past(sections: dict[str, Any]) -> None:
    games, journal = sections["games.game"], sections["games.entry"]
    chair, seats = _rows(sections["games.table"])[0]["chair"], _rows(sections["games.seat"])
    op, number = map(journal["columns"].index, ("op", "number"))
    closings = [game["closed"] for game in _rows(games)]
    telling = [row for row in journal["rows"] if row[op] in LANDMARKS or row[number] in closings]
    entries = _rows(journal | {"rows": telling})
    for row, game in zip(games["rows"], _rows(games), strict=True):
        row[games["columns"].index("party")] = finishing_party(game, chair, seats, entries)
