"""The phases that a guild goes through."""

from enum import StrEnum


class Phase(StrEnum):
    """Not stored: it follows from whether the guild is founded, and from its latest adventure."""

    FOUNDING = "founding"
    DOWNTIME = "downtime"
    BRIEFING = "briefing"
    JOB = "job"
    DEBRIEFING = "debriefing"


# The phases in which nobody is acting as GM.
BETWEEN_ADVENTURES = (Phase.FOUNDING, Phase.DOWNTIME)
