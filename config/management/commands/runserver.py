from typing import Any

from django.conf import settings
from django.core.management.commands import runserver
from django.dispatch import receiver
from django.utils import autoreload

from config.data import startup


class Command(runserver.Command):
    help = "Serve for development: on this machine only, with error pages, restarting on a change."

    def inner_run(self, *args: Any, **options: Any) -> None:
        # Django's own server has no sockets.
        from config.server import serving

        autoreload.raise_last_exception()
        self.check(display_num_errors=True)
        startup.open_database()
        serving.serve(self.addr, int(self.port), {}, browse=False)  # type: ignore[attr-defined]


@receiver(autoreload.autoreload_started)
def _watch(sender: autoreload.BaseReloader, **_: Any) -> None:
    for folder in ("templates", "static"):
        sender.watch_dir(settings.BASE_DIR / folder, "**/*.*")
    for app in ("games", "guild"):
        sender.watch_dir(settings.BASE_DIR / app, "**/*.toml")
