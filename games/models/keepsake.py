"""What outlasts a game."""

from django.db import models

from games.models.table import Table, new_key


class TableKeepsake(models.Model):
    """A keepsake as one table holds it."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="keepsakes")
    # The number of the entry that last wrote it.
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=30)
    key = models.CharField(max_length=80)
    json = models.TextField()
    # The number of the only seat that may see it, if it is private.
    owner = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        # This also names its section of an export.
        db_table = "games_kept"
        indexes = (models.Index(fields=["table", "number"]),)


class KeepsakeOwner(models.Model):
    """One person, as far as a browser's cookie can tell. Their seats each copy their keepsakes."""

    # The secret in their browser's cookie.
    key = models.CharField(max_length=32, unique=True, default=new_key)


class OwnedKeepsake(models.Model):
    """The latest version of a private keepsake."""

    owner = models.ForeignKey(KeepsakeOwner, models.CASCADE, related_name="keepsakes")
    kind = models.CharField(max_length=30)
    key = models.CharField(max_length=80)
    # Empty for a tombstone, which stops an old copy from bringing back what was discarded.
    json = models.TextField(blank=True)

    class Meta:
        constraints = (models.UniqueConstraint("owner", "kind", "key", name="one_keepsake_a_key"),)


class KeepsakeOwnerSeat(models.Model):
    """A seat whose private keepsakes follow an owner."""

    owner = models.ForeignKey(KeepsakeOwner, models.CASCADE, related_name="seats")
    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    seat = models.PositiveIntegerField()

    class Meta:
        constraints = (models.UniqueConstraint("table", "seat", name="one_owner_a_seat"),)
