"""Registers the commands for a seat's own pictures."""


def register() -> None:
    pass
