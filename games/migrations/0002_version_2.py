import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import games.models.table


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.AlterModelTable(name="kept", table="games_kept"),
        migrations.RenameModel(old_name="Kept", new_name="TableKeepsake"),
        migrations.CreateModel(
            name="KeepsakeOwner",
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
        migrations.AddField(
            model_name="claim",
            name="agreed",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="claim",
            name="name",
            field=models.CharField(blank=True, max_length=60),
        ),
        migrations.AddField(
            model_name="claim",
            name="source",
            field=models.CharField(blank=True, max_length=32),
        ),
        migrations.AddField(
            model_name="claim",
            name="word",
            field=models.CharField(blank=True, max_length=12),
        ),
        migrations.AddField(
            model_name="entry",
            name="concerns",
            field=models.CharField(blank=True, default="", max_length=200),
        ),
        migrations.AddField(
            model_name="game",
            name="party",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="seat",
            name="established",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="table",
            name="status",
            field=models.CharField(
                choices=[
                    ("open", "Open"),
                    ("archived", "Archived"),
                    ("deleted", "Deleted"),
                    ("importing", "Importing"),
                    ("erasing", "Erasing"),
                ],
                default="open",
                max_length=10,
            ),
        ),
        migrations.RenameField(model_name="table", old_name="deleted", new_name="status_since"),
        migrations.AddField(
            model_name="table",
            name="size",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="claim",
            name="seat",
            field=models.PositiveIntegerField(null=True),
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
        migrations.CreateModel(
            name="KeepsakeOwnerSeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveIntegerField()),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="games.keepsakeowner",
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
                        models.F("table"), models.F("seat"), name="one_owner_a_seat"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="OwnedKeepsake",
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
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="keepsakes",
                        to="games.keepsakeowner",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        models.F("owner"),
                        models.F("kind"),
                        models.F("key"),
                        name="one_keepsake_a_key",
                    )
                ],
            },
        ),
    ]
