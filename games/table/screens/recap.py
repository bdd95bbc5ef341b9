"""A game's recap: its own account, and the public results from the journal."""

import re
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from django.db.models import QuerySet

from games.engine.people import Party
from games.engine.recap import CorrectsARoll, RecapAnswer, RecapSection
from games.engine.text import listing
from games.models import Entry, Game
from games.table.commit import loading
from games.table.commit.registry import REGISTRY
from games.table.commit.snapshot import TOOLS, JournalEntry, OpenGame, Snapshot
from games.table.screens.journal import EntryView, entry_view

_MARKDOWN = re.compile(r"([\\`*_\[\]<>#|~&!$]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)])")
# How many earlier games a recap links to. Naming one means loading it, so the list is kept short.
EARLIER_GAMES = 20
NAMES_SHOWN = 3


class Recap(NamedTuple):
    table: str
    game: str
    sections: tuple[RecapSection, ...]
    results: tuple[EntryView, ...]


class Earlier(NamedTuple):
    number: int
    # 1 for the table's first game.
    place: int
    game: str
    subject: str


class Illustrator(NamedTuple):
    """Finds what was shown after one entry and up to another, if there is another."""

    # For the page, given the path that its links start with.
    stills: Callable[[Snapshot, str, int, int | None], Sequence[Hashable]]
    markdown: Callable[[Snapshot, int, int | None], Sequence[str]]


# Pictures are a layer above the table, so they add themselves as they register.
ILLUSTRATORS: set[Illustrator] = set()


def stills(snapshot: Snapshot, game: Game, base: str) -> list[Hashable]:
    found = (each.stills(snapshot, base, game.number, game.closed) for each in ILLUSTRATORS)
    return [still for some in found for still in some]


def picture_blocks(snapshot: Snapshot, game: Game) -> list[str]:
    found = (each.markdown(snapshot, game.number, game.closed) for each in ILLUSTRATORS)
    return [block for some in found for block in some]


def games_played(table_id: int) -> QuerySet[Game]:
    return Game.objects.filter(table=table_id).exclude(kind=TOOLS).order_by("-number")


def recap(snapshot: Snapshot, game: Game) -> Recap:
    loaded, party = loading.open_game(game), snapshot.table.party
    return Recap(
        snapshot.table.name,
        loaded.rules.title,
        _sections(party, loaded),
        tuple(entry_view(entry, party) for entry in _results(game)),
    )


def earlier(snapshot: Snapshot, number: int) -> list[Earlier]:
    """The games before this one, latest first."""
    before = games_played(snapshot.table.id).filter(number__lt=number)
    rows = before.values_list("number", "kind", "closed")[:EARLIER_GAMES]
    played, subject = before.count(), partial(_subject, snapshot.table.party, snapshot.table.slug)
    return [
        Earlier(number, played - at, REGISTRY.rule_sets[kind].title, subject(number, closed))
        for at, (number, kind, closed) in enumerate(rows)
    ]


def _sections(party: Party, game: OpenGame) -> tuple[RecapSection, ...]:
    return tuple(game.rules.recap(game.state, game.party or party))


@lru_cache(maxsize=256)
def _subject(party: Party, slug: str, number: int, closed: int | None) -> str:
    """Cached, since each recap lists nearly the same games.

    `closed` is part of the key: a game that was put away changes only by being opened again.
    """
    game = Game.objects.get(table__slug=slug, number=number)
    sections = _sections(party, loading.open_game(game))
    if names := [each.short_name for each in sections if each.short_name]:
        return listing(names if len(names) <= NAMES_SHOWN else [*names[:NAMES_SHOWN], "others"])
    return sections[0].heading if sections else ""


def _results(game: Game) -> list[JournalEntry]:
    """The public results that stand, with each roll in its final form."""
    entries = (
        Entry.objects.filter(table=game.table_id, number__gt=game.number, game=game.number)
        .seen_by(None)
        .filter(undone=False)
        .exclude(verdict="")
        .order_by("number")
    )
    if game.closed:
        entries = entries.filter(number__lte=game.closed)
    ops = [op for op, command in REGISTRY.commands.items() if issubclass(command, CorrectsARoll)]
    corrections = set(entries.filter(op__in=ops).values_list("number", flat=True))
    results: list[JournalEntry] = []
    for entry in loading.journal_entries(entries):
        if entry.number in corrections:
            _correct(results, entry)
        else:
            results.append(entry)
    return results


def _correct(results: list[JournalEntry], correction: JournalEntry) -> None:
    """Put a correction where its dice were rolled, and drop the versions in between."""
    dice = [(face.sides, face.value) for face in correction.faces]
    for at in reversed(range(len(results))):
        entry = results[at]
        if [(face.sides, face.value) for face in entry.faces] != dice:
            continue
        if any(face.fresh for face in entry.faces):
            results[at] = correction._replace(faces=entry.faces, by_hand=entry.by_hand)
            return
        del results[at]
    results.append(correction)


def _plain(text: str) -> str:
    """People's text as one Markdown paragraph that formats nothing."""
    return _MARKDOWN.sub(r"\\\1", " ".join(text.split()))


def _lines(text: str) -> list[str]:
    return [_plain(line) for line in text.splitlines() if line.strip()]


def _blocks(paragraph: str | RecapAnswer) -> list[str]:
    if isinstance(paragraph, str):
        return _lines(paragraph)
    quoted = "\n>\n".join(f"> {line}" for line in _lines(paragraph.text))
    return [f"*{_plain(paragraph.question)}*", quoted]


def as_markdown(story: Recap, pictures: Sequence[str] = ()) -> str:
    blocks = [f"# {_plain(story.table)}", _plain(story.game)]
    for section in story.sections:
        blocks.append(f"## {_plain(section.heading)}")
        blocks += [block for each in section.paragraphs for block in _blocks(each)]
    if story.results:
        lines = []
        for each in story.results:
            lines.append(f"1. **{_plain(each.verdict)}** {_plain(each.text)}")
            lines += [f"    - {_plain(note)}" for note in each.notes]
        blocks += ["## How it went", "\n".join(lines)]
    if pictures:
        blocks += ["## What was shown", *pictures]
    return "\n\n".join(blocks) + "\n"
