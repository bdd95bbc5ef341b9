"""Remove the pictures that nothing names: a mark and sweep, which runs with each purge."""

from games.models import Picture
from games.pictures import references
from games.table.archive.pacing import short_transaction
from games.table.commit.read_transaction import read_transaction


def sweep() -> None:
    with read_transaction():
        held = dict(Picture.objects.values_list("key", "stored"))
        unnamed = held.keys() - references.anywhere() if held else ()
    for key in unnamed:
        with short_transaction():
            # Compare and delete: one that has been stored again since is named again.
            Picture.objects.filter(key=key, stored=held[key]).delete()
