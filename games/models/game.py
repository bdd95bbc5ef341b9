"""The documents that rule sets keep."""

from django.db import models

from games.models.table import Table


class Game(models.Model):
    """One playing of a rule set. A table's tools are always open, beside at most one other."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="games")
    # The number of the entry that began it.
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=20)
    # JSON, as text: PostgreSQL's own JSON type would reorder the keys.
    state = models.TextField()
    # The number of the entry that put it away.
    closed = models.PositiveIntegerField(null=True, blank=True)
    # JSON: the names and seating that it finished with.
    party = models.TextField(blank=True, default="")

    class Meta:
        constraints = (models.UniqueConstraint("table", "number", name="one_game_a_number"),)
