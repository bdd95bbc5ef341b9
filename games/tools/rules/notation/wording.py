"""Tell the dice in a typed roll from the words around them."""

import re
import unicodedata
from typing import NamedTuple

from games.engine.refusal import Refusal

_SIGNS = str.maketrans(
    dict.fromkeys("−‐‑‒–—―➖", "-")
    | dict.fromkeys("×✕✖∗·⋅", "*")
    | dict.fromkeys("÷∕⁄➗", "/")
    | {"➕": "+", "≥": ">=", "⩾": ">=", "≤": "<=", "⩽": "<=", "\ufe0f": ""}
)
_PREFIX = re.compile(r"\s*[/／!！]r(?:oll)?(?![a-ce-z])", re.IGNORECASE)
_EDGE = re.compile(r"(?<![a-z])(adv|dis)(?:(?<=v)antage|(?<=s)advantage)?(?![a-z])")
_SYMBOLS = re.compile(r"[a-z0-9%!<>=()*/+ -]*")
# Letters that can stand together in dice, as in 4dFkh2. Any others begin a label: "d20 rod".
_DICE_LETTERS = re.compile(r"d|(df)?(k[hl]?|d[hl])?(ro?)?")
_NOT_A_LABEL = re.compile(
    r"""(?<![a-z])d\ ?([0-9%]|f\b)
    | (?<![a-z])(k[hl]?|d[hl]|ro?)[0-9] | \b(k[hl]|d[hl])\b
    | [+*] | [-/^<>=]\ ?[0-9(] | [0-9]\ ?([-/^]|x\b) | ^[-/!<>=] | ^[^\w\s]*[0-9][^a-z\s]*(\s|$)
    | \b(x|plus|minus|times|keep|drop|reroll)\ ?([0-9]|(the\ )?(high|low)est)""",
    re.VERBOSE,
)


class Wording(NamedTuple):
    # In lower-case ASCII.
    dice: str
    # Each "adv" or "dis" that was typed.
    edges: list[str]
    label: str


def is_roll(message: str) -> bool:
    return _PREFIX.match(message) is not None


def _plain_character(character: str) -> str:
    if character.isdecimal():
        return str(int(character))
    if unicodedata.category(character) == "Cf":
        return ""
    # Not every compatible form: d6² must not become d62.
    widened = unicodedata.decomposition(character).startswith(("<wide>", "<small>", "<font>"))
    return unicodedata.normalize("NFKC", character) if widened else character


def _plain(text: str) -> str:
    return "".join(map(_plain_character, text)).translate(_SIGNS).lower()


def _is_dice(word: str) -> bool:
    rest = _EDGE.sub(" ", _plain(word))
    letters = re.findall("[a-z]+", rest)
    return bool(_SYMBOLS.fullmatch(rest)) and all(map(_DICE_LETTERS.fullmatch, letters))


def split(text: str) -> Wording:
    prefix = _PREFIX.match(text)
    before, *remark = re.split("[#＃]", text[prefix.end() if prefix else 0 :], maxsplit=1)
    words = before.split()
    end = next((at for at, word in enumerate(words) if not _is_dice(word)), len(words))
    dice, label = _plain(" ".join(words[:end])), " ".join(words[end:])
    if label and not dice:
        raise Refusal(f"“{words[0]}” cannot be read as dice. Try something like 2d6+3 damage.")
    _check_label(label)
    whole_label = " ".join(" ".join([label, *remark]).split()).removeprefix("for ")
    return Wording(_EDGE.sub(" ", dice).strip(), _EDGE.findall(dice), whole_label)


def _check_label(label: str) -> None:
    if _NOT_A_LABEL.search(_plain(label)):
        raise Refusal(
            f"“{label}” looks like a label with dice or arithmetic in it. "
            "Put all of the roll first, or put # before the label."
        )
    if found := _EDGE.search(_plain(label)):
        raise Refusal(
            f"“{found[0]}” could be part of the roll or of the label. "
            "Put it straight after the dice, or put # before the label."
        )
