"""The host's commands: a table is imported, archived, deleted or brought back."""

from datetime import timedelta

from django.utils import timezone

from games.engine.commands import Who
from games.models import Table
from games.table.commit.action import Action, ActionContext, AlreadySo

# How long a deleted table can be brought back.
GRACE = timedelta(days=30)


class Arrive(Action):
    op = "table.arrive"
    who = Who.GM

    copy_for: str | None
    lacks: list[str]

    def apply(self, context: ActionContext) -> None:
        source = f"{self.copy_for}’s own copy" if self.copy_for else "a file"
        notes = ["That copy lacks:", *self.lacks] if self.lacks else []
        context.say(
            f"The table was imported from {source}, with a new code and links.", notes=notes
        )


class Archive(Action):
    op = "table.archive"
    who = Who.GM

    def apply(self, context: ActionContext) -> None:
        _change(context, [Table.Status.OPEN], Table.Status.ARCHIVED)
        context.say("The host archived the table.")


class Delete(Action):
    op = "table.delete"
    who = Who.GM

    def apply(self, context: ActionContext) -> None:
        _change(context, [Table.Status.OPEN, Table.Status.ARCHIVED], Table.Status.DELETED)
        context.say("The host deleted the table.")


class BringBack(Action):
    op = "table.bring_back"
    who = Who.GM

    def apply(self, context: ActionContext) -> None:
        _change(context, [Table.Status.ARCHIVED, Table.Status.DELETED], Table.Status.OPEN)
        context.say("The host brought the table back.")


def _change(context: ActionContext, sources: list[Table.Status], status: Table.Status) -> None:
    if context.snapshot.table.status not in sources:
        raise AlreadySo
    context.update_table(status=status, status_since=timezone.now())
