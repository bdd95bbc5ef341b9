"""What every guild action reads, as SQL: the ORM takes longer to write it than it takes to run."""

from collections.abc import Collection
from typing import Any, NamedTuple

from django.db import connection

from guild.campaign.selectors.state import CharacterFacts, DutyFacts
from guild.headquarters.rules.motions import MotionFacts

_CHARACTERS = "SELECT {} FROM guild_character WHERE guild_id = %s".format(
    ", ".join(f'"{name}"' for name in CharacterFacts._fields)
)
_PARTY = """
    SELECT p.id, c.number, p.advance, p.carried, p.waived, p.fate, {}
    FROM guild_partymember p
    JOIN guild_character c ON c.id = p.character_id
    LEFT JOIN guild_responsibility r ON r.holder_id = p.id
    WHERE p.adventure_id = %s ORDER BY p.position, p.id, r.number
""".format(", ".join(f"r.{name}" for name in DutyFacts._fields))


class GuildRow(NamedTuple):
    id: int
    founded: bool
    roster_size: int
    stipend: bool
    adventures: int
    vacancies: str
    rookie_tables: str
    pay: str
    responsibilities: str
    plan: str
    harm_tables: str


class AdventureRow(NamedTuple):
    id: int
    gm: int
    phase: str
    briefing: str
    report: str
    payout: str
    payments: int
    game: int | None
    staying_home: str


def _rows(sql: str, *parameters: int) -> list[Any]:
    """JSON columns come back as text, and on SQLite booleans as 0 or 1."""
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return list(cursor.fetchall())


def _among(values: Collection[int]) -> str:
    return f"IN ({', '.join(['%s'] * len(values))})"


def guild(table_id: int) -> tuple[GuildRow, tuple[int, int, str] | None]:
    """With its draft's id, number and state, if it has one."""
    columns = ", ".join(f"g.{name}" for name in GuildRow._fields)
    sql = f"""
        SELECT {columns}, d.id, d.number, d.state
        FROM guild_guild g LEFT JOIN guild_draft d ON d.guild_id = g.id WHERE g.table_id = %s
    """
    ((*own, draft, number, state),) = _rows(sql, table_id)
    return GuildRow._make(own), (draft, number, state) if draft else None


def members(guild_id: int) -> list[tuple[int, int, str]]:
    sql = "SELECT seat, last_ran, briefing FROM guild_member WHERE guild_id = %s"
    return _rows(f"{sql} ORDER BY position, seat", guild_id)


def balances(guild_id: int) -> dict[str, int]:
    return dict(_rows("SELECT account, amount FROM guild_balance WHERE guild_id = %s", guild_id))


def last_posting(guild_id: int) -> int:
    ((number,),) = _rows("SELECT MAX(number) FROM guild_posting WHERE guild_id = %s", guild_id)
    return int(number or 0)


def motions(guild_id: int) -> list[Any]:
    columns = ", ".join(f'"{name}"' for name in MotionFacts._fields)
    sql = f"SELECT {columns} FROM guild_motion WHERE guild_id = %s ORDER BY number"
    return _rows(sql, guild_id)


def dead(guild_id: int, most: int) -> int:
    """How many there are, counting no further than `most`."""
    sql = "SELECT 1 FROM guild_character WHERE guild_id = %s AND fate = 'dead' LIMIT %s"
    return len(_rows(sql, guild_id, most))


def built(guild_id: int) -> frozenset[str]:
    rows = _rows('SELECT "key" FROM guild_built WHERE guild_id = %s', guild_id)
    return frozenset(key for (key,) in rows)


def living(guild_id: int) -> list[Any]:
    return _rows(f"{_CHARACTERS} AND fate = 'alive'", guild_id)


def numbered(guild_id: int, numbers: Collection[int]) -> list[Any]:
    return (
        _rows(f"{_CHARACTERS} AND number {_among(numbers)}", guild_id, *numbers) if numbers else []
    )


def adventure(guild_id: int, number: int) -> AdventureRow:
    columns = ", ".join(AdventureRow._fields)
    sql = f"SELECT {columns} FROM guild_adventure WHERE guild_id = %s AND number = %s"
    return AdventureRow._make(*_rows(sql, guild_id, number))


def party(adventure_id: int) -> list[Any]:
    """A row for each Responsibility, or for a member who has none."""
    return _rows(_PARTY, adventure_id)


def rookies(draft_id: int, positions: Collection[int]) -> dict[int, str]:
    sql = "SELECT position, sheet FROM guild_rookie WHERE draft_id = %s"
    sql += f" AND position {_among(positions)}"
    return dict(_rows(sql, draft_id, *positions)) if positions else {}
