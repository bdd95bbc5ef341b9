"""The database narrows a journal down, so that a flood of talk is never read row by row."""

from games.models.entry import audience_seats
from games.models.rows import fetch
from games.table.commit.journal_window import ALERT_REVISIONS, RECENT, TALK, Heading

_PLAY = "NOT ({})".format(" OR ".join(f"op LIKE '{talk}%%'" for talk in TALK))
_RESULT = "(NOT undone AND verdict <> '')"
_SHOWN = "FROM games_entry WHERE table_id = %s AND shown"
_COLUMNS = ", ".join(Heading._fields)
# Whatever is wanted is among the newest of its own sort.
_NEWEST = f"""
    SELECT {_COLUMNS} FROM (
        SELECT {_COLUMNS}, ROW_NUMBER() OVER (
            PARTITION BY audience, concerns, {_PLAY}, {_RESULT} ORDER BY number DESC
        ) AS place
        {_SHOWN} AND number >= %s
        AND (number >= %s OR number >= %s AND ({_PLAY} OR {_RESULT}) OR concerns <> '')
    ) AS useful WHERE place <= {RECENT} ORDER BY number DESC
"""


def candidates(table_id: int) -> tuple[Heading, ...]:
    """Newest first: all that `window` would keep of the whole journal, and a few more."""
    latest, recent = _newest_open(table_id, "TRUE")
    _, reach = _newest_open(table_id, _PLAY)
    rows = fetch(_NEWEST, table_id, min(reach, latest - ALERT_REVISIONS), recent, reach)
    return tuple(
        Heading(number, op, audience_seats(audience), audience_seats(concerns), verdict, undone)
        for number, op, audience, concerns, verdict, undone in rows
    )


def _newest_open(table_id: int, condition: str) -> tuple[int, int]:
    """The numbers of the newest entry that everyone sees, and of the `RECENT`th; or 0."""
    order = f"ORDER BY number DESC LIMIT {RECENT}"
    rows = fetch(f"SELECT number {_SHOWN} AND audience = '' AND {condition} {order}", table_id)
    return rows[0][0] if rows else 0, rows[-1][0] if len(rows) == RECENT else 0
