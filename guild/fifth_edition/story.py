"""What players write on a sheet."""

from collections.abc import Mapping

from games.engine.refusal import Refusal
from guild.fifth_edition.model import Sheet
from guild.fifth_edition.srd import ALIGNMENTS

FIELDS = ("alignment", "background", "personality", "story", "notes")


def written(sheet: Sheet) -> dict[str, str]:
    return {field: getattr(sheet, field) for field in FIELDS}


def write(sheet: Sheet, texts: Mapping[str, str]) -> None:
    """Replace some of `FIELDS`, and leave the rest."""
    if texts.get("alignment", "") not in ("", *ALIGNMENTS):
        raise Refusal("That is not an alignment. Choose one from the list.")
    for field, text in texts.items():
        setattr(sheet, field, text)


def last_words_error(sheet: Sheet) -> str | None:
    return f"{sheet.name} is not finished yet." if sheet.fate == "alive" else None
