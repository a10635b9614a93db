from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def forget_the_index(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """What it keeps of an event has changed. With no bookmark, each campaign's log is read again."""
    for derived in ("Entry", "Digest", "Tally", "Step", "Bookmark"):
        apps.get_model("chronicle", derived).objects.using(schema_editor.connection.alias).all().delete()


class Migration(migrations.Migration):
    dependencies = [("chronicle", "0001_initial")]

    operations = [migrations.RunPython(forget_the_index, forget_the_index)]
