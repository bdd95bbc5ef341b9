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
        migrations.AlterField(
            model_name="adventure",
            name="phase",
            field=models.CharField(
                choices=[
                    ("briefing", "Briefing"),
                    ("job", "Job"),
                    ("debriefing", "Debriefing"),
                    ("paid", "Paid"),
                ],
                default="briefing",
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="amendment",
            name="document",
            field=models.CharField(
                choices=[
                    ("rookie_tables", "Rookie tables"),
                    ("pay", "Pay"),
                    ("responsibilities", "Responsibilities"),
                    ("plan", "Plan"),
                    ("harm_tables", "Harm tables"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="character",
            name="fate",
            field=models.CharField(
                choices=[
                    ("alive", "Alive"),
                    ("dead", "Dead"),
                    ("broken", "Broken"),
                    ("retired", "Retired"),
                    ("undrafted", "Undrafted"),
                ],
                default="alive",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="motion",
            name="kind",
            field=models.CharField(
                choices=[("upgrade", "Upgrade"), ("loan", "Loan"), ("dispute", "Dispute")],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="partymember",
            name="fate",
            field=models.CharField(
                choices=[
                    ("alive", "Alive"),
                    ("dead", "Dead"),
                    ("broken", "Broken"),
                    ("retired", "Retired"),
                ],
                default="alive",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="posting",
            name="kind",
            field=models.CharField(
                choices=[
                    ("advance", "Advance"),
                    ("payout", "Payout"),
                    ("estate", "Estate"),
                    ("trust", "Trust"),
                    ("recruit", "Recruit"),
                    ("level", "Level"),
                    ("second-class", "Second class"),
                    ("basket", "Basket"),
                    ("goods", "Goods"),
                    ("care", "Care"),
                    ("words", "Words"),
                    ("service", "Service"),
                    ("departure", "Departure"),
                    ("field", "Field"),
                    ("gift", "Gift"),
                    ("upgrade", "Upgrade"),
                    ("by-hand", "By hand"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="statementline",
            name="topic",
            field=models.CharField(
                choices=[
                    ("pay", "Pay"),
                    ("training", "Training"),
                    ("goods", "Goods"),
                    ("care", "Care"),
                    ("words", "Words"),
                    ("job", "Job"),
                    ("gift", "Gift"),
                    ("building", "Building"),
                    ("by-hand", "By hand"),
                ],
                max_length=12,
            ),
        ),
    ]
