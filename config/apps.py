from django.apps import AppConfig


class TablesideConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        from config.registry import register

        register()
