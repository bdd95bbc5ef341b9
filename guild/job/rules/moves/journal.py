"""Additions to the journal entry that a move has already written."""

from collections.abc import Iterable

from games.engine.context import MoveContext
from guild.job.rules.state import Member


def add_notes(context: MoveContext, *notes: str) -> None:
    if context.report:
        context.report = context.report._replace(notes=context.report.notes + notes)


def alert(context: MoveContext, members: Iterable[Member]) -> None:
    """Show the entry on their players' phones, whatever page those are on."""
    if context.report and (seats := {member.seat for member in members} - {context.sender}):
        context.report = context.report._replace(concerns=context.report.concerns | seats)
