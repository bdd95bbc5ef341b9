"""The people at a table, and those who are asking to be."""

from django.db import models
from django.utils import timezone

from games.models.table import Table, new_key


class Seat(models.Model):
    """One person at a table, with or without a device."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=60)
    # Clockwise.
    position = models.PositiveIntegerField()
    # The secret in the seat's cookie and personal link.
    key = models.CharField(max_length=32, unique=True, default=new_key)
    has_device = models.BooleanField(default=True)
    removed = models.BooleanField(default=False)

    class Meta:
        constraints = (models.UniqueConstraint("table", "number", name="one_seat_a_number"),)


class Claim(models.Model):
    """A new device asking for an existing seat."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="claims")
    number = models.PositiveIntegerField()
    seat = models.PositiveIntegerField()
    key = models.CharField(max_length=32, unique=True)
    # None until somebody answers.
    allowed = models.BooleanField(null=True)
    created = models.DateTimeField(default=timezone.now)
