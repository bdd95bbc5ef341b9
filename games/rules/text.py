"""People's text on the way in, and the small grammar of sentences on the way out."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Annotated

import regex
from pydantic import AfterValidator, BeforeValidator, StringConstraints

NAME_LIMIT = 40
LINE_LIMIT = 300
STORY_LIMIT = 4000

# Control characters, lone surrogates, and the overrides that reverse the text around a name.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufffe\uffff]"
)


def _printable(text: object) -> object:
    if not isinstance(text, str):
        return text
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub("", text)).strip()


def _one_line(text: str) -> str:
    return " ".join(text.split())


_CLEAN = BeforeValidator(_printable)
_FOLD = AfterValidator(_one_line)

# These types run Python for every value, so they belong on commands. State holds plain `str`.
Name = Annotated[str, StringConstraints(min_length=1, max_length=NAME_LIMIT), _CLEAN, _FOLD]
OptionalName = Annotated[str, StringConstraints(max_length=NAME_LIMIT), _CLEAN, _FOLD]
Line = Annotated[str, StringConstraints(min_length=1, max_length=LINE_LIMIT), _CLEAN, _FOLD]
OptionalLine = Annotated[str, StringConstraints(max_length=LINE_LIMIT), _CLEAN, _FOLD]
Story = Annotated[str, StringConstraints(max_length=STORY_LIMIT), _CLEAN]


def count(number: int, noun: str, plural: str = "") -> str:
    """Return "1 token" or "2 tokens"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listing(items: Iterable[str], joiner: str = "and") -> str:
    """Return "Mara", "Mara and Tom" or "Mara, Tom and Lou"."""
    words = list(items)
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}"


def signed(number: int) -> str:
    """Return "+2" or "−1", with a real minus sign."""
    return f"{number:+d}".replace("-", "−")


def initial(name: str) -> str:
    """The first whole letter of a name, or its first symbol if it has no letters."""
    found = regex.search(r"(?=[\p{L}\p{N}])\X", name) or regex.search(r"\X", name)
    return found[0].upper() if found else ""
