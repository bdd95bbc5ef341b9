"""The ways to say no, or not yet."""


class Refusal(Exception):
    """A command that cannot be done. Its sentence goes to the sender, and nothing changes."""


class NeedsConfirmation(Refusal):
    """A refusal that its sender can overrule, with a button labelled `yes`.

    The browser then sends the same command again, with `arguments` added to it.
    """

    def __init__(self, sentence: str, yes: str, /, **arguments: object) -> None:
        super().__init__(sentence)
        self.yes, self.arguments = yes, arguments
