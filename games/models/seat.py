"""The people at a table, and those who are asking to be."""

from django.db import models
from django.utils import timezone

from games.models.table import Table, new_key


class Seat(models.Model):
    """One person at a table, with or without a device."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=60)
    # Clockwise. For removed seats, the order in which they left.
    position = models.PositiveIntegerField()
    # The secret in the seat's cookie and personal link.
    key = models.CharField(max_length=32, unique=True, default=new_key)
    has_device = models.BooleanField(default=True)
    removed = models.BooleanField(default=False)
    # Trusted to let others in. Joining does not make it so: see `games.table.actions.trust`.
    established = models.BooleanField(default=True)

    class Meta:
        constraints = (models.UniqueConstraint("table", "number", name="one_seat_a_number"),)


class Claim(models.Model):
    """A device asking for an existing seat, for a new one, or to be the shared screen."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="claims")
    number = models.PositiveIntegerField()
    # None for the shared screen, and for a newcomer until they are let in.
    seat = models.PositiveIntegerField(null=True)
    # What a newcomer would be called.
    name = models.CharField(max_length=60, blank=True)
    # The secret in the address of the page that waits for the answer.
    key = models.CharField(max_length=32, unique=True)
    # Shown on that page and to whoever answers, to tell one request from another.
    word = models.CharField(max_length=12, blank=True)
    # A keyed hash of the address that it came from.
    source = models.CharField(max_length=32, blank=True)
    # The seats that have said yes, where it takes two.
    agreed = models.JSONField(default=list)
    # None until it is settled.
    allowed = models.BooleanField(null=True)
    # When it was made or, once allowed, when that was.
    created = models.DateTimeField(default=timezone.now)
