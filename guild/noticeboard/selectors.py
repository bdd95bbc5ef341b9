"""Which prepared jobs a guild has played, and which of a member's own are fresh drafts."""

from collections.abc import Iterable

from games.stories.rules.collection import new_key
from guild.adventure.rules.phases import AdventurePhase
from guild.models import Adventure
from guild.noticeboard.rules.outline import JobOutline


def played(guild_id: int, titles: Iterable[str]) -> dict[str, int]:
    """The latest adventure with each title. Titles are public, and outlast editing."""
    rows = Adventure.objects.filter(guild=guild_id, title__in=set(titles))
    begun = rows.exclude(phase=AdventurePhase.BRIEFING).order_by("number")
    return dict(begun.values_list("title", "number"))


def draft_key(outline: JobOutline) -> str:
    """A draft is kept under a hash of itself, so the key stops matching once it is edited."""
    return new_key("draft", outline.model_dump_json())


def is_fresh_draft(key: str, outline: JobOutline) -> bool:
    return key == draft_key(outline)
