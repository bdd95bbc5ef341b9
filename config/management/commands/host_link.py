"""Print the private link to the host's page."""

import argparse

import django

from config.management.commands import serve


def add_arguments(parser: argparse.ArgumentParser) -> None:
    serve.add_port(parser)


def run(options: argparse.Namespace) -> None:
    django.setup()
    from config.server import banner

    print(banner.host_link(options.port))
