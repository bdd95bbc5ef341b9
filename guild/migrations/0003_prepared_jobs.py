from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("guild", "0002_version_2"),
    ]

    operations = [
        migrations.AddField(
            model_name="adventure",
            name="outline",
            field=models.TextField(blank=True),
        ),
    ]
