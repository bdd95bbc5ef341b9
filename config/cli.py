"""The command line: Tableside's own commands, and Django's for development."""

import argparse
import os
import sys
from importlib import import_module

from config.data import data_folder

COMMANDS = ["serve", "demo", "host-link", "export", "import", "backup", "restore"]
DJANGO_COMMANDS = ["check", "makemigrations", "showmigrations"]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tableside", description="A table companion for role-playing games in one room."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name in COMMANDS:
        module = import_module(f"config.management.commands.{name.replace('-', '_')}")
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.add_argument(
            "--data-dir", help=f"where tables are kept (default: {data_folder.location()})"
        )
        command.set_defaults(run=module.run)
    return parser


def _open_data_folder() -> None:
    try:
        data_folder.create()
    except OSError as error:
        sys.exit(f"Tableside cannot use {data_folder.location()}: {error.strerror}.")


def run(arguments: list[str]) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    first = arguments[0] if arguments else "--"
    if first in DJANGO_COMMANDS:
        from django.core.management import execute_from_command_line

        _open_data_folder()
        execute_from_command_line(["tableside", *arguments])
        return
    if first.startswith("-") and first not in ("-h", "--help"):
        arguments = ["serve", *arguments]
    options = _parser().parse_args(arguments)
    if options.data_dir:
        os.environ[data_folder.VARIABLE] = options.data_dir
    _open_data_folder()
    try:
        options.run(options)
    except Exception as error:
        sys.exit(_explained(error))


def _explained(error: Exception) -> str:
    """A sentence for a failure that is no fault of Tableside's own. Any other is raised again."""
    from django.db import OperationalError

    from games.engine.refusal import Refusal
    from games.table.commit import damage

    if isinstance(error, Refusal):
        return str(error)
    if damage.is_cause_of(error):
        return damage.DAMAGED
    if isinstance(error, OperationalError):
        return damage.described() or f"The database cannot be used just now: {error}."
    raise error
