"""Tables for the benchmark to play on."""

import re

from django.db.models import F

from games.models import Game, Table


def make_distinct(table_id):
    """Give a table its own character names and entry numbers, so no render is another table's."""
    Table.objects.filter(pk=table_id).update(revision=F("revision") + 5003 * table_id)
    for game in Game.objects.filter(table=table_id, closed=None):
        game.state = re.sub(r'("(?:name|1\.0)":"[^"]+)"', rf'\1 {table_id}"', game.state)
        game.save()
