"""A sheet as a paper form, and a form as a sheet. Both are slow, so the latest are kept."""

from collections.abc import Mapping
from functools import lru_cache

from games.engine.memo import Identity
from games.engine.refusal import Refusal
from guild.campaign.selectors.sharing import by_identity
from guild.campaign.selectors.state import GuildState
from guild.fifth_edition.model import Sheet
from guild.fifth_edition.srd import HarmTables
from guild.roster.rules.paper import copying
from guild.roster.rules.paper.form import Paper
from guild.roster.rules.rookies import RookieTables


@by_identity
def _paper(sheet: Sheet, tables: Identity[RookieTables]) -> Paper:
    return copying.paper_of(sheet, tables.value)


def stored_paper(guild: GuildState, sheet: Sheet) -> Paper:
    """The form of a sheet that never changes, for reading only."""
    return _paper(sheet, Identity(guild.rookie_tables))


@lru_cache(maxsize=8)
def _reading(
    form: str,
    old: Identity[Sheet | None],
    tables: Identity[RookieTables],
    harm: Identity[HarmTables],
    homebrew: tuple[tuple[str, str], ...],
) -> copying.Copy | str:
    """Or else why the form is refused."""
    paper = Paper.model_validate_json(form)
    before = _paper(old.value, tables) if old.value else None
    try:
        return copying.copied(paper, old.value, tables.value, harm.value, dict(homebrew), before)
    except Refusal as refusal:
        return str(refusal)


def read(
    guild: GuildState, paper: Paper, old: Sheet | None, homebrew: Mapping[str, str]
) -> copying.Copy:
    """A new sheet, or the `old` one rewritten. It is for reading only."""
    known = Identity(guild.rookie_tables), Identity(guild.harm_tables), tuple(homebrew.items())
    found = _reading(paper.model_dump_json(), Identity(old), *known)
    if isinstance(found, str):
        raise Refusal(found)
    return found
