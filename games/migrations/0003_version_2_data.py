"""Apart from the schema's changes, because PostgreSQL cannot mix the two in one transaction."""

import json
from typing import Any

from django.db import migrations, models

from games.models import sizes
from games.table.archive import version_2, version_2_ez


def fix_the_past(apps: Any, schema_editor: Any) -> None:
    for table in apps.get_model("games", "Table").objects.iterator():
        games, seats = list(table.games.values("id", "number", "closed")), table.seats.values()
        closings = [game["closed"] for game in games if game["closed"]]
        telling = models.Q(op__in=version_2.LANDMARKS) | models.Q(number__in=closings)
        entries = list(table.entries.filter(telling).order_by("number").values())
        for game in games:
            if party := version_2.finishing_party(game, table.chair, seats, entries):
                table.games.filter(pk=game["id"]).update(party=json.dumps(party))


def record_ez_questions(apps: Any, schema_editor: Any) -> None:
    for game in apps.get_model("games", "Game").objects.filter(kind="ez", closed=None):
        state = json.loads(game.state)
        version_2_ez.record_questions(state, game.table.chair, game.table.seats.values())
        game.state = json.dumps(state)
        game.save(update_fields=["state"])


def measure_tables(apps: Any, schema_editor: Any) -> None:
    tables = apps.get_model("games", "Table").objects
    for table_id in list(tables.values_list("pk", flat=True)):
        tables.filter(pk=table_id).update(size=sizes.measure(table_id))


def record_statuses(apps: Any, schema_editor: Any) -> None:
    """Format 1 told a deleted table from an archived one by its last entry."""
    closed = apps.get_model("games", "Table").objects.exclude(status_since=None)
    closed.update(status="archived")
    deleted = closed.filter(entries__number=models.F("revision"), entries__op="table.delete")
    deleted.update(status="deleted")


class Migration(migrations.Migration):
    dependencies = [("games", "0002_version_2")]

    operations = [
        migrations.RunPython(fix_the_past, migrations.RunPython.noop),
        migrations.RunPython(record_ez_questions, migrations.RunPython.noop),
        migrations.RunPython(record_statuses, migrations.RunPython.noop),
        migrations.RunPython(measure_tables, migrations.RunPython.noop),
    ]
