"""What the benchmark measures."""

import os
from importlib import import_module

from tests.bench import stage

# Each part's module and function.
PARTS = {
    "start": ("starting", "start"),
    "one-table": ("live", "one_table"),
    "polling": ("polling", "beside_sockets"),
    "fireball": ("fireball", "to_the_last_screen"),
    "limits": ("at_limits", "every_game"),
    "saturation": ("live", "saturation"),
    "many-tables": ("live", "many_tables"),
    "phones": ("phones", "in_chromium"),
    "fog": ("fog", "to_the_shared_screen"),
    "history": ("history", "growth"),
    "search": ("searching", "answers"),
    "neighbours": ("neighbours", "delays"),
    "photo": ("photo", "ready_to_show"),
    "soak": ("live", "soak"),
}
SHORT = ["one-table", "saturation", "history"]
HOSTED = ["one-table", "saturation", "many-tables", "scaling"]
# Those that mean nothing without `--workers`.
HOSTED_ONLY = {"scaling": ("scaling", "against_one_worker")}


def measure(name, short, workers):
    """Run one part, which is given its servers and whether to be brief."""
    if os.name == "posix":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 32_768), most))
    module, function = (PARTS | HOSTED_ONLY)[name]
    with stage.servers(workers) as running:
        return getattr(import_module(f"tests.bench.{module}"), function)(running, short)
