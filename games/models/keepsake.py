"""What outlasts a game."""

from django.db import models

from games.models.table import Table, new_key


class TableKeepsake(models.Model):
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


class KeepsakeOwner(models.Model):
    """One person's private keepsakes, which each of their seats holds a copy of."""

    # The secret in their browser's cookie.
    key = models.CharField(max_length=32, unique=True, default=new_key)


class OwnedKeepsake(models.Model):
    """The latest version of a private keepsake."""

    shelf = models.ForeignKey(KeepsakeOwner, models.CASCADE, related_name="keepsakes")
    kind = models.CharField(max_length=30)
    key = models.CharField(max_length=80)
    # Empty for a tombstone, which stops an old copy from bringing back what was discarded.
    json = models.TextField(blank=True)

    class Meta:
        constraints = (models.UniqueConstraint("shelf", "kind", "key", name="one_keepsake_a_key"),)


class KeepsakeOwnerSeat(models.Model):
    """A seat that keeps its private keepsakes on a shelf."""

    shelf = models.ForeignKey(KeepsakeOwner, models.CASCADE, related_name="seats")
    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    seat = models.PositiveIntegerField()

    class Meta:
        constraints = (models.UniqueConstraint("table", "seat", name="one_shelf_a_seat"),)
