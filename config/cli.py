"""Django's command line, with `serve` as the default and `--data-dir` on every command."""

import argparse
import gc
import os
from importlib.metadata import version

from django.core.management import execute_from_command_line

from config.data import data_folder


def run(arguments: list[str]) -> None:
    # Importing makes little garbage, and looking for it takes a tenth of the time to start.
    gc.set_threshold(100_000)
    # The settings depend on these, so they are read first, as Django reads `--settings`.
    early = argparse.ArgumentParser("tableside", add_help=False, allow_abbrev=False)
    early.add_argument("--data-dir")
    early.add_argument("--version", action="store_true")
    options, arguments = early.parse_known_args(arguments)
    # Django would answer either with its own version.
    if options.version or arguments[:1] == ["version"]:
        print(f"Tableside {version('tableside')}")
        return
    if arguments[:1] in (["-h"], ["--help"]):
        arguments = ["overview"]
    elif not arguments or arguments[0].startswith("-"):
        arguments = ["serve", *arguments]
    command = arguments[0].replace("-", "_")
    if options.data_dir:
        os.environ[data_folder.VARIABLE] = options.data_dir
    if command == "serve":
        # Until it is listening, when `config.server.garbage_collection` takes over.
        gc.disable()
    if command == "runserver":
        os.environ["TABLESIDE_DEBUG"] = "1"
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    data_folder.create()
    execute_from_command_line(["tableside", command, *arguments[1:]])
    # Or Python would spend 0.3 s collecting what the system is about to free.
    gc.freeze()
