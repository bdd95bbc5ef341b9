"""Pictures' bytes. They are in the database, so that every backup and every worker has them."""

from django.db import models
from django.utils import timezone


class Picture(models.Model):
    """One JPEG, shared by every table that names it. `games.pictures.sweeping` removes the rest."""

    # The digest of `data`.
    key = models.CharField(max_length=32, primary_key=True)
    size = models.PositiveIntegerField()
    # When it was last stored, which may not be the first time.
    stored = models.DateTimeField(default=timezone.now)
    # Last, and in this order, because SQLite reads through a row to reach a column.
    thumbnail = models.BinaryField()
    data = models.BinaryField()
