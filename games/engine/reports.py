"""What a command says happened: the words of one journal entry."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

Tone = Literal["plain", "good", "bad", "mixed", "speech"]


class Flow(NamedTuple):
    """Tokens to animate between two elements, named by their `data-anchor`."""

    source: str
    target: str
    tokens: int = 1


class EntryText(NamedTuple):
    text: str
    verdict: str = ""
    tone: Tone = "plain"
    notes: tuple[str, ...] = ()
    flows: tuple[Flow, ...] = ()
    audience: frozenset[int] | None = None
    reveals: bool = False
    concerns: frozenset[int] = frozenset()


class EntryWriter:
    """Collects the one report that a command makes. Without one, its entry is never shown."""

    report: EntryText | None = None

    def say(
        self,
        text: str,
        *,
        verdict: str = "",
        tone: Tone = "plain",
        notes: Iterable[str] = (),
        flows: Iterable[Flow] = (),
        audience: Iterable[int] | None = None,
        reveals: bool = False,
        concerns: Iterable[int] = (),
    ) -> None:
        """Write the journal entry.

        A `verdict` ("Success.") makes it a result: shown large, announced and kept in the recap.
        An `audience` limits it to those seats. What `reveals` a secret only the GM can undo.
        The phones of the seats that it `concerns` show it, on whatever page they are.
        """
        seats = None if audience is None else frozenset(audience)
        self.report = EntryText(
            text, verdict, tone, tuple(notes), tuple(flows), seats, reveals, frozenset(concerns)
        )
