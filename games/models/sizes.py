"""Measure a table's `size` from its rows. From then on the gate keeps it up to date."""

from django.db import connection

from games import limits

_ENTRY_COLUMNS = ("text", "verdict", "byline", "notes", "flows", "faces", "changes", "relies")


def _bytes(column: str) -> str:
    if connection.vendor == "sqlite":
        return f'length(CAST("{column}" AS BLOB))'
    return f'octet_length("{column}"::text)'


def measure(table_id: int) -> int:
    """As SQL, so that a migration can call it whatever the models have become."""
    entry = " + ".join([str(limits.ENTRY_BYTES), *map(_bytes, _ENTRY_COLUMNS)])
    size = 0
    with connection.cursor() as cursor:
        for rows, each in (("games_entry", entry), ("games_game", _bytes("state"))):
            cursor.execute(f"SELECT sum({each}) FROM {rows} WHERE table_id = %s", [table_id])
            size += cursor.fetchone()[0] or 0
    return size
