"""Whether a character is still on a roster and, if not, why."""

from enum import StrEnum


class Fate(StrEnum):
    """The values of `Sheet.fate`, and one that only a character's row can have."""

    ALIVE = "alive"
    DEAD = "dead"
    BROKEN = "broken"
    RETIRED = "retired"
    # Their draft pick was undone, but the row stays because the ledger names them.
    UNDRAFTED = "undrafted"


# How lists word each way of leaving a roster.
DEPARTURES: dict[str, str] = {Fate.DEAD: "died", Fate.RETIRED: "retired", Fate.BROKEN: "broke down"}
