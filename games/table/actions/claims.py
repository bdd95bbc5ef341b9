"""Asking to be let in: to an old seat, to a new one, or as the shared screen."""

import secrets
from collections import Counter
from collections.abc import Iterable
from datetime import timedelta
from typing import Annotated

from django.db.models import F, QuerySet
from django.utils import timezone
from pydantic import Field

from games import limits
from games.engine.commands import Who
from games.engine.text import Name
from games.models import Claim
from games.table.actions.seats import check_newcomer
from games.table.commit.action import Action, ActionContext, AlreadySo

CLAIM_LIFE = timedelta(minutes=30)
# Easy to say across a table, and no two alike. There must be more than can be waiting at once.
WORDS = (
    *("acorn", "anchor", "anvil", "badger", "banjo", "barrel", "beetle", "biscuit", "bramble"),
    *("bucket", "cactus", "candle", "castle", "cherry", "cobweb", "comet", "compass", "cricket"),
    *("dagger", "dolphin", "dragon", "falcon", "feather", "fiddle", "fossil", "garlic", "ginger"),
    *("goblin", "harbour", "hedgehog", "helmet", "honey", "igloo", "jigsaw", "ladder", "lantern"),
    *("lemon", "lobster", "magnet", "meadow", "mushroom", "noodle", "octopus", "orchard", "otter"),
    *("parrot", "pepper", "pirate", "potion", "pumpkin", "rabbit", "rocket", "scarecrow", "spider"),
    *("teapot", "thunder", "tiger", "trumpet", "turnip", "velvet", "violin", "walrus", "wizard"),
)


def of_table(context: ActionContext) -> QuerySet[Claim]:
    return Claim.objects.filter(table=context.table_id)


def unanswered(context: ActionContext) -> QuerySet[Claim]:
    return of_table(context).filter(allowed=None)


def run_out(claims: QuerySet[Claim]) -> QuerySet[Claim]:
    return claims.filter(created__lt=timezone.now() - CLAIM_LIFE)


def for_the_chair(table_ids: Iterable[int]) -> QuerySet[Claim]:
    """The waiting requests that the host may allow at these tables, newest first."""
    waiting = Claim.objects.filter(table__in=table_ids, allowed=None, seat=F("table__chair"))
    return waiting.exclude(pk__in=run_out(waiting)).order_by("-number")


class Ask(Action):
    """Submitted by the system, for a page that anybody with the join code can open."""

    who = Who.GM

    key: str
    source: str = ""

    def queue(self, context: ActionContext, seat: int | None = None, name: str = "") -> None:
        """A full queue refuses nobody: the address that has most in it loses its oldest."""
        run_out(of_table(context)).delete()
        waiting = list(unanswered(context).order_by("number"))
        if len(waiting) >= limits.OPEN_CLAIMS:
            shares = Counter([self.source, *(each.source for each in waiting)])
            max(waiting, key=lambda each: shares[each.source]).delete()
        taken = {each.word for each in waiting}
        Claim.objects.create(
            table_id=context.table_id,
            number=context.number,
            seat=seat,
            name=name,
            key=self.key,
            word=secrets.choice([word for word in WORDS if word not in taken]),
            source=self.source,
        )


class AskForSeat(Ask):
    """For a seat at the table, or one that has been removed."""

    op = "table.ask_for_seat"

    seat: int

    def apply(self, context: ActionContext) -> None:
        self.queue(context, seat=self.seat)
        # Once for a series of requests, so that a flood does not fill the owner's journal.
        if all(each.seat != self.seat for each in context.snapshot.table.claims):
            context.say(
                "A new device asked for your seat.", audience=[self.seat], concerns=[self.seat]
            )


class AskToJoin(Ask):
    op = "table.ask_to_join"

    name: Annotated[Name, Field(title="Your name")]

    def apply(self, context: ActionContext) -> None:
        check_newcomer(context.snapshot, self.name)
        self.queue(context, name=self.name)


class AskToShow(Ask):
    op = "table.ask_to_show"

    def apply(self, context: ActionContext) -> None:
        self.queue(context)


class Lapse(Action):
    """Submitted by the system, when a request has timed out, to take its banner down."""

    op = "table.lapse"
    who = Who.GM

    def apply(self, context: ActionContext) -> None:
        deleted, _ = run_out(of_table(context)).delete()
        if not deleted:
            raise AlreadySo
