import json
from typing import Any

import django.db.models.deletion
from django.db import migrations, models

import games.models.table
from games.archive import version_2_ez


def record_ez_questions(apps: Any, schema_editor: Any) -> None:
    for game in apps.get_model("games", "Game").objects.filter(kind="ez", closed=None):
        state = json.loads(game.state)
        version_2_ez.record_questions(state, game.table.chair, game.table.seats.values())
        game.state = json.dumps(state)
        game.save(update_fields=["state"])


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_requests"),
    ]

    operations = [
        migrations.CreateModel(
            name="Shelf",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        default=games.models.table.new_key, max_length=32, unique=True
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ShelfSeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveIntegerField()),
                (
                    "shelf",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="games.shelf",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.table",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        models.F("table"), models.F("seat"), name="one_shelf_a_seat"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Shelved",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=30)),
                ("key", models.CharField(max_length=80)),
                ("json", models.TextField(blank=True)),
                (
                    "shelf",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="keepsakes",
                        to="games.shelf",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        models.F("shelf"),
                        models.F("kind"),
                        models.F("key"),
                        name="one_keepsake_a_key",
                    )
                ],
            },
        ),
        migrations.RunPython(record_ez_questions, migrations.RunPython.noop),
    ]
