import json
from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

from games.archive import version_2


def fix_the_past(apps: Any, schema_editor: Any) -> None:
    for table in apps.get_model("games", "Table").objects.iterator():
        games, seats = list(table.games.values("id", "number", "closed")), table.seats.values()
        closings = [game["closed"] for game in games if game["closed"]]
        telling = models.Q(op__in=version_2.LANDMARKS) | models.Q(number__in=closings)
        entries = list(table.entries.filter(telling).order_by("number").values())
        for game in games:
            if party := version_2.finishing_party(game, table.chair, seats, entries):
                table.games.filter(pk=game["id"]).update(party=json.dumps(party))


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_table_size"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="party",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.CreateModel(
            name="IdleTap",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("tap", models.CharField(max_length=40)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.table",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        models.F("table"), models.F("tap"), name="an_idle_tap_happens_once"
                    )
                ],
            },
        ),
        migrations.RunPython(fix_the_past, migrations.RunPython.noop),
    ]
