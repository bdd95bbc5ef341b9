"""Bring a data folder up to this release."""

import shutil

import django
from django.conf import settings
from django.core.management import call_command

from config import backends, datafolder


def open_database() -> None:
    django.setup()
    backends.check_database()
    with datafolder.lock():
        call_command("migrate", verbosity=0, skip_checks=True)


def collect_static_files() -> None:
    root = settings.STATIC_ROOT
    finished = root / ".collected"
    with datafolder.lock():
        if not finished.exists():
            shutil.rmtree(root.parent, ignore_errors=True)
            call_command("collectstatic", verbosity=0, interactive=False, skip_checks=True)
            finished.touch()
