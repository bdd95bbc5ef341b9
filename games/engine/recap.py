"""What a game gives its recap, as plain text."""

from typing import NamedTuple


class RecapAnswer(NamedTuple):
    """A paragraph that replies to a question or a prompt, and is shown under it."""

    question: str
    text: str


class RecapSection(NamedTuple):
    heading: str
    paragraphs: tuple[str | RecapAnswer, ...]
    # A list of games calls each by its first heading, or by these where its sections have them.
    short_name: str = ""


class CorrectsARoll:
    """Marks a move that works a roll out again, showing its dice with `Dice.recall`.

    The recap lists its result in place of that roll's, and of whatever was made of it since.
    """
