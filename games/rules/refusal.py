"""The one way to say no."""


class Refusal(Exception):
    """A command that cannot be done. Its sentence goes to the sender, and nothing changes."""
