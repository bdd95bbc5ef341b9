"""A new database is made from the models, and must be the one that the migrations would make."""

from contextlib import ExitStack

import pytest

from tests.support.server import Server
from tests.support.services import Postgres

DESCRIBE = """
from django.db import connection
from config.data import schema
look = connection.introspection
with connection.cursor() as cursor:
    for table in look.table_names(cursor):
        for each in sorted(look.get_table_description(cursor, table)):
            print(table, each)
        rules = look.get_constraints(cursor, table)
        # SQLite numbers those that have no name.
        print(*sorted(f"{name.strip('0123456789_')} {rule}" for name, rule in rules.items()))
print(sorted(schema.applied_here()))
"""


@pytest.mark.parametrize("on_postgresql", [False, True])
def test_starting_makes_the_same_database_as_migrating(tmp_path, on_postgresql):
    described = []
    for command in ("migrate", "demo zero --json"):
        with ExitStack() as stack:
            env = on_postgresql and {"TABLESIDE_DATABASE_URL": stack.enter_context(Postgres()).url}
            laptop = Server(tmp_path / command, env)
            laptop.run(*command.split())
            described.append(laptop.run_python(DESCRIBE).splitlines())
    assert described[0] == described[1]
    assert "('games', '0003_version_2_data')" in described[1][-1]
