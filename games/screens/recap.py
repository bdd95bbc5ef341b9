"""A game's recap: its own account, and the public results from the journal."""

import re
from typing import NamedTuple

from django.db.models import QuerySet

from games.gate import loading
from games.gate.snapshot import TOOLS, Snapshot
from games.models import Entry, Game
from games.rules.ruleset import Section
from games.screens.journal import EntryView, entry_view

_MARKDOWN = re.compile(r"([\\`*_\[\]<>#|~&!$]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)])")


class Recap(NamedTuple):
    table: str
    game: str
    sections: tuple[Section, ...]
    results: tuple[EntryView, ...]


def games_played(table_id: int) -> QuerySet[Game]:
    return Game.objects.filter(table=table_id).exclude(kind=TOOLS).order_by("-number")


def recap(snapshot: Snapshot, game: Game) -> Recap:
    run, party = loading.run_of(game), snapshot.table.party
    results = (
        Entry.objects.filter(table=game.table_id, number__gt=game.number, game=game.number)
        .seen_by(None)
        .filter(undone=False)
        .exclude(verdict="")
        .order_by("number")
    )
    if game.closed:
        results = results.filter(number__lte=game.closed)
    return Recap(
        snapshot.table.name,
        run.rules.title,
        tuple(run.rules.recap(run.state, party)),
        tuple(entry_view(line, party) for line in loading.lines(results)),
    )


def _plain(text: str) -> str:
    """People's text as one Markdown paragraph that formats nothing."""
    return _MARKDOWN.sub(r"\\\1", " ".join(text.split()))


def as_markdown(told: Recap) -> str:
    blocks = [f"# {_plain(told.table)}", _plain(told.game)]
    for section in told.sections:
        blocks += [f"## {_plain(section.heading)}", *map(_plain, section.paragraphs)]
    if told.results:
        lines = [
            f"1. **{_plain(each.verdict)}** {_plain(' '.join([each.text, *each.notes]))}"
            for each in told.results
        ]
        blocks += ["## How it went", "\n".join(lines)]
    return "\n\n".join(blocks) + "\n"
