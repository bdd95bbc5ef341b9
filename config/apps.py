from functools import partial

from django.apps import AppConfig


class TablesideConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        from config import registry
        from games.table.actions import demos

        registry.register()
        demos.MAKERS |= {name: partial(registry.make_demo, name) for name in registry.demos()}
