"""The host's errands: a table arrives on this server, is put away, or is brought back."""

from datetime import timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from games.engine.commands import Who
from games.models import Table
from games.table.commit.action import Action, ActionContext, AlreadySo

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
    """Closed to everyone, and kept until the host says otherwise."""

    op = "table.archive"
    who = Who.GM

    def apply(self, context: ActionContext) -> None:
        if context.snapshot.table.deleted:
            raise AlreadySo
        context.update_table(deleted=timezone.now())
        context.say("The host archived the table.")


class Delete(Action):
    """Closed to everyone, and purged once its grace has run out."""

    op = "table.delete"
    who = Who.GM

    def apply(self, context: ActionContext) -> None:
        if doomed().filter(pk=context.table_id).exists():
            raise AlreadySo
        context.update_table(deleted=timezone.now())
        context.say("The host deleted the table.")


class BringBack(Action):
    op = "table.bring_back"
    who = Who.GM

    def apply(self, context: ActionContext) -> None:
        if not context.snapshot.table.deleted:
            raise AlreadySo
        context.update_table(deleted=None)
        context.say("The host brought the table back.")


def doomed() -> QuerySet[Table]:
    """The tables that were deleted, as against archived: their last entry says which."""
    put_away = Table.objects.filter(partial=None).exclude(deleted=None)
    return put_away.filter(entries__number=F("revision"), entries__op=Delete.op)
