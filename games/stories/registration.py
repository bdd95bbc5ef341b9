"""Registers the pages and commands for writing adventures."""


def register() -> None:
    pass
