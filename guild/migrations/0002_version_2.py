import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("guild", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="adventure",
            name="author",
            field=models.PositiveIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="adventure",
            name="staying_home",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="member",
            name="set_aside",
            field=models.TextField(blank=True),
        ),
        migrations.CreateModel(
            name="FormerName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("bearer", models.CharField(max_length=24)),
                ("name", models.CharField(max_length=60)),
                ("until", models.PositiveIntegerField()),
                (
                    "guild",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_names",
                        to="guild.guild",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        models.F("guild"),
                        models.F("bearer"),
                        models.F("until"),
                        name="one_name_a_time",
                    )
                ],
            },
        ),
    ]
