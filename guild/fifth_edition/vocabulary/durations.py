"""How long things last, in rounds of six seconds."""

from typing import Annotated

from pydantic import AfterValidator

MINUTE = 10
HOUR = 60 * MINUTE
DAY = 24 * HOUR
_UNITS = {"round": 1, "minute": MINUTE, "hour": HOUR, "day": DAY}

# Those that end on somebody's next turn, and how each is said.
TURNS = {
    "turn": "this turn",
    "source-start": "until its user’s next turn starts",
    "source-end": "until its user’s next turn ends",
    "target-start": "until the target’s next turn starts",
    "target-end": "until the target’s next turn ends",
}
UNTIMED = {"instant": "instant", "removed": "until it is removed"}


def rounds(duration: str) -> int | None:
    """None for one that time does not end."""
    count, _, unit = duration.partition(" ")
    each = _UNITS.get(unit.removesuffix("s"))
    return int(count) * each if each and count.isdecimal() and len(count) < 5 else None


def said(duration: str) -> str:
    return TURNS.get(duration) or UNTIMED.get(duration) or duration


def _checked(duration: str) -> str:
    duration = " ".join(duration.lower().split())
    if duration and not (rounds(duration) or duration in TURNS or duration in UNTIMED):
        others = ", ".join((*UNTIMED, *TURNS))
        raise ValueError(f"Write rounds, minutes, hours or days, as in 1 minute; or {others}.")
    return duration


Duration = Annotated[str, AfterValidator(_checked)]
