"""The content that a guild may edit for itself."""

from enum import StrEnum


class Document(StrEnum):
    """Each value is also the name of the `Guild` field that holds the edited copy."""

    ROOKIE_TABLES = "rookie_tables"
    PAY = "pay"
    RESPONSIBILITIES = "responsibilities"
    PLAN = "plan"
    HARM_TABLES = "harm_tables"
