"""The journal."""

from collections.abc import Iterable
from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models.table import Table


def audience_text(seats: Iterable[int] | None) -> str:
    """Seats as ",2,5,", which any database can search; everyone as ""."""
    return "" if seats is None else "," + "".join(f"{seat}," for seat in sorted(seats))


def audience_seats(text: str) -> frozenset[int] | None:
    return frozenset(int(seat) for seat in text.split(",") if seat) if text else None


class EntryQuerySet(models.QuerySet["Entry"]):
    def shown(self) -> Self:
        return self.filter(shown=True)

    def seen_by(self, reader: int | None) -> Self:
        public = Q(audience="")
        return self.shown().filter(
            public if reader is None else public | Q(audience__contains=audience_text([reader]))
        )


class Entry(models.Model):
    """One tap: who, what, the dice, who may see it, and how to undo it."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="entries", db_index=False)
    number = models.PositiveIntegerField()
    tap = models.CharField(max_length=40)
    op = models.CharField(max_length=40)
    # The number of the game that it belongs to.
    game = models.PositiveIntegerField(null=True, blank=True)
    # Seat numbers. An anonymous act has neither; `sender` differs when the GM acts for a seat.
    seat = models.PositiveIntegerField(null=True, blank=True)
    sender = models.PositiveIntegerField(null=True, blank=True)
    created = models.DateTimeField(default=timezone.now)

    # A saved draft leaves an entry that nobody is shown.
    shown = models.BooleanField()
    audience = models.CharField(max_length=200, blank=True)
    # The seats whose phones show it on every page, written as an audience is; or "" for none.
    concerns = models.CharField(max_length=200, blank=True, default="")
    text = models.TextField(blank=True)
    verdict = models.TextField(blank=True)
    tone = models.CharField(max_length=10)
    byline = models.TextField(blank=True)
    # Lists of sentences, of [source, target, tokens], and of [sides, value, mark, fresh].
    notes = models.JSONField(default=list, blank=True)
    flows = models.JSONField(default=list, blank=True)
    faces = models.JSONField(default=list, blank=True)
    by_hand = models.BooleanField(default=False)

    # Who may undo it: "" for nobody, "gm", or "seat" for its own seat too. "with" is a follow-up,
    # which the GM may undo alone, and which goes with the entry that it follows.
    undo = models.CharField(max_length=4, blank=True)
    undone = models.BooleanField(default=False)
    # The old values of what it changed, if undo can put them back. `relies` has the paths that it
    # read, and those that it changed for good.
    changes = models.JSONField(default=list, blank=True)
    relies = models.JSONField(default=list, blank=True)

    objects = EntryQuerySet.as_manager()

    class Meta:
        constraints = (
            models.UniqueConstraint("table", "number", name="one_entry_a_number"),
            models.UniqueConstraint("table", "tap", name="a_tap_happens_once"),
        )
