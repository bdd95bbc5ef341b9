"""A three-way merge of text, word by word, that never reports a conflict: it keeps both sides."""

import re

# A word or any other one character. Scripts from the CJK blocks up put no spaces between words.
_TOKEN = re.compile(r"[^\W\u2e80-\U0010ffff]+|.", re.DOTALL)


def merged(base: str, typed: str, stored: str) -> str:
    """`typed` and `stored` both began as `base`. The result has the changes of each."""
    if stored in (base, typed):
        return typed
    if typed == base:
        return stored
    tokens = _TOKEN.findall(base)
    (ours, we_cut), (theirs, they_cut) = _edits(tokens, typed), _edits(tokens, stored)
    pieces = []
    for at, token in enumerate([*tokens, ""]):
        pieces.append(_both(ours.get(at, ""), theirs.get(at, "")))
        if at not in we_cut and at not in they_cut:
            pieces.append(token)
    text = ""
    for piece in filter(None, pieces):
        # One side's cut may have taken the space from between the other's words.
        text += " " * _would_fuse(text, piece) + piece
    return text


def _edits(base: list[str], text: str) -> tuple[dict[int, str], set[int]]:
    """What was put in before each of the base's tokens, and which of them were cut."""
    tokens = _TOKEN.findall(text)
    # Imported here, so that starting does not wait for it.
    from rapidfuzz.distance import Indel

    added: dict[int, str] = {}
    cut: set[int] = set()
    start = 0
    for step in Indel.opcodes(base, tokens):
        if step.tag == "equal":
            start = step.src_end
            continue
        cut.update(range(step.src_start, step.src_end))
        added[start] = added.get(start, "") + "".join(tokens[step.dest_start : step.dest_end])
    return added, cut


def _both(ours: str, theirs: str) -> str:
    """Ours goes first, which keeps a writer's next words beside their last."""
    if ours.startswith(theirs) or theirs.startswith(ours):
        return max(ours, theirs, key=len)
    return ours + " " * (not ours[-1].isspace() and not theirs[0].isspace()) + theirs


def _would_fuse(before: str, after: str) -> bool:
    return bool(before) and len(_TOKEN.findall(before[-1] + after[0])) == 1
