"""Taps that left no entry."""

from django.db import models
from django.utils import timezone

from games.models.table import Table


class IdleTap(models.Model):
    """A tap that changed nothing. It is remembered for a while, so that a resend stays idle."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+", db_index=False)
    tap = models.CharField(max_length=40)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (models.UniqueConstraint("table", "tap", name="an_idle_tap_happens_once"),)
