"""People's text on the way in, and the small grammar of sentences on the way out."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Annotated, Literal

import regex
from pydantic import AfterValidator, BeforeValidator, StringConstraints

NAME_LIMIT = 40
LINE_LIMIT = 300
STORY_LIMIT = 4000
LIST_LIMIT = 12_000

# Control characters, lone surrogates, and the overrides that reverse the text around a name.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufffe\uffff]"
)


# Normalising sorts each run of combining marks in quadratic time. So, as in Unicode's stream-safe
# format, an invisible joiner ends a run after 30, which no language comes near.
_JOINER = "\u034f"
_MARK = rf"[^\P{{M}}{_JOINER}]"
_PILE_OF_MARKS = regex.compile(f"{_MARK}{{30}}(?={_MARK})")
# What compatibility forms turn into such marks.
_HALFWIDTH_MARKS = {0xFF9E: 0x3099, 0xFF9F: 0x309A}


def normalised(text: str, form: Literal["NFC", "NFKC"] = "NFC") -> str:
    """`unicodedata.normalize`, in linear time. Use it for anything that a person sent."""
    if text.isascii():
        return text
    if form == "NFKC":
        text = text.translate(_HALFWIDTH_MARKS)
    return unicodedata.normalize(form, _PILE_OF_MARKS.sub(rf"\g<0>{_JOINER}", text))


# A phone's keyboard swaps these in by itself ("smart punctuation"), and a laptop's does not.
_PLAIN_PUNCTUATION = str.maketrans(
    dict.fromkeys("‘’‚‛‹›ʼʻ′`´", "'")
    | dict.fromkeys("“”„‟«»″", '"')
    | dict.fromkeys("‐‑‒–—―−", "-")
)
_DASHES = re.compile("--+")


def plain_punctuation(text: str) -> str:
    """With straight quotes and hyphens, in place of curly ones and dashes."""
    return text if text.isascii() else text.translate(_PLAIN_PUNCTUATION)


def folded(text: str) -> str:
    """Typed text as it is compared, so that O’BRIEN on a phone is O'Brien on a laptop."""
    # iOS types a dash for two hyphens.
    return _DASHES.sub("-", normalised(plain_punctuation(text), "NFKC").casefold())


def _printable(text: object) -> object:
    if not isinstance(text, str):
        return text
    return normalised(_UNPRINTABLE.sub("", text)).strip()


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
LongList = Annotated[str, StringConstraints(max_length=LIST_LIMIT), _CLEAN]


def count(number: int, noun: str, plural: str = "") -> str:
    """Return "1 token" or "2 tokens"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listing(items: Iterable[str], joiner: str = "and") -> str:
    """Return "Mara", "Mara and Tom" or "Mara, Tom and Lou"."""
    words = list(items)
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}"


def sentence(text: str) -> str:
    """With a full stop, unless the typed words that it ends in have their own."""
    return text if text.rstrip("\"'”’)").endswith(tuple(".!?…。؟")) else f"{text}."


def sentences(*parts: str | None) -> str:
    """Those that are not empty, so that typed words do not run on into the next."""
    return " ".join(sentence(part) for part in parts if part)


def file_size(size: int) -> str:
    """Return "12 KiB", "1.5 MiB" or "128 MiB"."""
    if size < 2**20:
        return f"{-(-size // 2**10):,} KiB"
    return f"{size / 2**20:,.1f}".removesuffix(".0") + " MiB"


def signed(number: int) -> str:
    """Return "+2" or "−1", with a real minus sign."""
    return f"{number:+d}".replace("-", "−")


_LETTER, _SYMBOL = regex.compile(r"(?=[\p{L}\p{N}])\X"), regex.compile(r"\X")


def initial(name: str) -> str:
    """The first whole letter of a name, or its first symbol if it has no letters."""
    found = _LETTER.search(name) or _SYMBOL.search(name)
    return found[0].upper() if found else ""
