"""Unicode bidi isolation, so that Arabic or Hebrew and our English never reorder each other.

Isolation needs to know where a person's text begins and ends. A journal entry is marked when it is
written, by looking up what people have typed. Any other string is judged by its words when drawn.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass

from pydantic import BaseModel

from games.engine.reports import EntryText

_FIRST_STRONG, _RIGHT_TO_LEFT, _POP = "\u2068", "\u2067", "\u2069"
_MARKS = str.maketrans("", "", _FIRST_STRONG + _RIGHT_TO_LEFT + _POP)
_SCRIPTS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_RTL = re.compile(f"[{_SCRIPTS}]")
_LETTER = re.compile(r"[^\W\d_]")
_RUN = f"[{_SCRIPTS}](?:[^A-Za-z\n\u2067-\u2069]*[{_SCRIPTS}])?"
_MARKED = f"[{_FIRST_STRONG}{_RIGHT_TO_LEFT}][^{_POP}]*{_POP}"
# A label of ours ("Goal: "), the text itself, and figures of ours (": 5 − 1") or a closing quote.
_LABELLED = re.compile(f"([^{_SCRIPTS}]*(?:: |“)|)(.*?)(: [-−+\\d][^{_SCRIPTS}]*|”\\.?|)")


def _mostly_rtl(text: str) -> bool:
    words = [word for word in text.split() if _LETTER.search(word)]
    lead = sum(1 if _RTL.search(word) else -1 for word in words)
    if lead or not words:
        return lead > 0
    # A tie goes to the first word, unless it could be a name and then a verb of ours.
    return bool(_RTL.search(words[0])) and not words[-1].islower()


def isolated(text: str) -> str:
    """One person's text, whole and with its own direction, for a sentence that quotes it."""
    if not _RTL.search(text):
        return text
    # An isolate ends with its paragraph.
    if "\n" in text:
        return "\n".join(map(isolated, text.split("\n")))
    first = _LETTER.search(text)
    misleading = first and not _RTL.match(first[0]) and _mostly_rtl(text)
    return f"{_RIGHT_TO_LEFT if misleading else _FIRST_STRONG}{text}{_POP}"


def unmarked(text: str) -> str:
    return text.translate(_MARKS)


def _isolate_within(sentence: str, typed: list[str]) -> str:
    """Isolate each of `typed`, and then every right-to-left run that is still bare."""
    known = [rf"(?<!\w){re.escape(text)}(?!\w)" for text in sorted(typed, key=len, reverse=True)]
    return re.sub(
        "|".join([_MARKED, *known, _RUN]),
        lambda found: found[0] if found[0].endswith(_POP) else isolated(found[0]),
        sentence,
    )


def _judged(piece: str) -> str:
    parts = _LABELLED.fullmatch(piece)
    if parts and _POP not in piece and _mostly_rtl(parts[2]):
        return parts[1] + isolated(parts[2]) + parts[3]
    return _isolate_within(piece, [])


def for_display(text: str) -> str:
    """A line that is mostly right-to-left is somebody's own; any other is ours, naming them."""
    if not _RTL.search(text):
        return text
    if _POP in text:
        return _isolate_within(text, [])
    return "".join(map(_judged, re.split("(\n| · )", text)))


def _rtl_strings(source: object) -> Iterator[str]:
    """Breadth first, in one loop: a recursion over a whole guild takes several times as long."""
    waiting = [source]
    for value in waiting:
        if isinstance(value, str):
            if not value.isascii() and _RTL.search(value):
                yield value
        elif value is None or isinstance(value, int):
            continue
        elif isinstance(value, (list, tuple)):
            waiting += value
        elif isinstance(value, (dict, Mapping)):
            waiting += value.values()
        elif isinstance(value, BaseModel):
            waiting += vars(value).values()
        elif is_dataclass(value):
            waiting += [getattr(value, each.name) for each in fields(value)]


def with_isolates(report: EntryText, typed: object, stored: object) -> EntryText:
    """The report, with whatever it quotes isolated. The sources may be nested in any way.

    Every string in `typed` is a person's own. `stored` may also hold sentences of ours.
    """
    whole = "\n".join((report.text, report.verdict, *report.notes))
    if not _RTL.search(whole):
        return report
    sources = {*_rtl_strings(typed), *filter(_mostly_rtl, _rtl_strings(stored))}
    quoted = [text for text in sources if text in whole and _POP not in text]
    return report._replace(
        text=_isolate_within(report.text, quoted),
        verdict=_isolate_within(report.verdict, quoted),
        notes=tuple(_isolate_within(note, quoted) for note in report.notes),
    )
