from typing import Any

from django.db import migrations, models

from games.models import sizes


def measure_tables(apps: Any, schema_editor: Any) -> None:
    tables = apps.get_model("games", "Table").objects
    for table_id in list(tables.values_list("pk", flat=True)):
        tables.filter(pk=table_id).update(size=sizes.measure(table_id))


class Migration(migrations.Migration):
    dependencies = [("games", "0005_shelves")]

    operations = [
        migrations.AddField(
            model_name="table",
            name="partial",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.RunPython(measure_tables, migrations.RunPython.noop),
    ]
