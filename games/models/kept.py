"""What outlasts a game."""

from django.db import models

from games.models.table import Table


class Kept(models.Model):
    """A keepsake: what outlasts the game that made it."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="keepsakes")
    # The number of the entry that last wrote it.
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=30)
    key = models.CharField(max_length=80)
    json = models.TextField()
    # The number of the only seat that may see it, if it is private.
    owner = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        indexes = (models.Index(fields=["table", "number"]),)
