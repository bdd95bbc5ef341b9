"""The phases that one adventure goes through."""

from enum import StrEnum


class AdventurePhase(StrEnum):
    BRIEFING = "briefing"
    JOB = "job"
    DEBRIEFING = "debriefing"
    PAID = "paid"
