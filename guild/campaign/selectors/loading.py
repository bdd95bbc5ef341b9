"""Load a guild from the database, in a number of queries that does not grow with its history.

They are SQL, because the guild is loaded again after every action.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple, TypeVar, cast

from django.db.models import QuerySet
from pydantic import BaseModel
from pydantic_core import from_json

from games.engine.refusal import Refusal
from games.models.rows import fetch, marks
from games.stories.rules.collection import OutlineRef
from guild.adventure.rules.briefing import Briefing
from guild.adventure.rules.debriefing import Paid, Report
from guild.adventure.rules.pay import PAY, Pay
from guild.adventure.rules.phases import AdventurePhase
from guild.adventure.rules.responsibilities import DECK, Deck
from guild.campaign.rules.copying import Copying
from guild.campaign.selectors.state import (
    AdventureState,
    CharacterState,
    GuildState,
    LatestDraft,
    MemberState,
    Outing,
    ResponsibilityState,
)
from guild.fifth_edition.model import Sheet
from guild.fifth_edition.srd import HARM_TABLES, HarmTables
from guild.headquarters.rules.elevation import MOST_GRAVES
from guild.headquarters.rules.house import House
from guild.headquarters.rules.motions import MotionKind, MotionState
from guild.headquarters.rules.plan import Plan
from guild.ledger.rules import accounts
from guild.ledger.selectors.opening import opening_balances
from guild.models import Character
from guild.roster.rules.draft import DraftState
from guild.roster.rules.fates import Fate
from guild.roster.rules.rookies import ROOKIE_TABLES, RookieTables

M = TypeVar("M", bound=BaseModel)
D = TypeVar("D")

_PLAN, _REPORT = Plan(), Report()


@lru_cache(maxsize=2048)
def _validated(model: Any, text: str) -> BaseModel:
    return cast(BaseModel, model.model_validate_json(text))


def parsed(model: type[M], text: str) -> M:
    """Stored JSON as a model. Equal texts share one cached object, so it is for reading only."""
    return cast(M, _validated(cast(Any, model), text))


def _parsed_or(model: type[M], text: str, default: D) -> M | D:
    return parsed(model, text) if text else default


@lru_cache(maxsize=256)
def _house(built: frozenset[str], reputation: int, plan: str) -> House:
    return House(built, reputation, _parsed_or(Plan, plan, _PLAN))


class _GuildRow(NamedTuple):
    id: int
    founded: bool
    catching_up: bool
    from_paper: bool
    adventures: int
    paper_adventures: int
    roster_size: int
    stipend: bool
    vacancies: str
    rookie_tables: str
    pay: str
    responsibilities: str
    plan: str
    harm_tables: str


_GUILD = f"SELECT {', '.join(_GuildRow._fields)} FROM guild_guild WHERE table_id = %s"


def load(table_id: int, unchanged: Mapping[int, CharacterState] | None = None) -> GuildState:
    """Characters who are known to be `unchanged` are not read again."""
    (row,) = map(_GuildRow._make, fetch(_GUILD, table_id))
    balances, vacancies = balances_of(row.id), _listed(row.vacancies)
    played_here = row.adventures > row.paper_adventures
    adventure = adventure_of(row.id, row.adventures) if played_here else None
    loaded = _living_and(row.id, {*_involved_in(adventure, balances), *vacancies}, unchanged)
    if adventure and adventure.phase == AdventurePhase.DEBRIEFING:
        adventure = _with_revivals(adventure, loaded)
    return GuildState(
        id=row.id,
        founded=row.founded,
        catching_up=row.catching_up,
        from_paper=row.from_paper,
        paper_adventures=row.paper_adventures,
        opened=opening_balances(row.id) if row.catching_up else {},
        base_roster_size=row.roster_size,
        stipend=row.stipend,
        members=tuple(_members(row.id)),
        characters=loaded,
        vacancies=vacancies,
        draft=_draft(row.id),
        adventure=adventure,
        balances=balances,
        house=_house(_built(row.id), -balances.get(accounts.CLIENTS, 0), row.plan),
        rookie_tables=_parsed_or(RookieTables, row.rookie_tables, ROOKIE_TABLES),
        pay=_parsed_or(Pay, row.pay, PAY),
        responsibilities=_parsed_or(Deck, row.responsibilities, DECK),
        harm_tables=_parsed_or(HarmTables, row.harm_tables, HARM_TABLES),
        motions=tuple(_motions(row.id)),
        graves=_graves(row.id),
    )


def _listed(text: str) -> tuple[Any, ...]:
    return tuple(from_json(text))


def balances_of(guild_id: int) -> dict[str, int]:
    return dict(fetch("SELECT account, amount FROM guild_balance WHERE guild_id = %s", guild_id))


def _built(guild_id: int) -> frozenset[str]:
    rows = fetch('SELECT "key" FROM guild_built WHERE guild_id = %s', guild_id)
    return frozenset(key for (key,) in rows)


def _graves(guild_id: int) -> int:
    dead = "SELECT 1 FROM guild_character WHERE guild_id = %s AND fate = %s LIMIT %s"
    return len(fetch(dead, guild_id, Fate.DEAD.value, MOST_GRAVES))


def _involved_in(adventure: AdventureState | None, balances: Iterable[str]) -> Iterator[int]:
    """The party and, during a correction, everyone who was paid or still has a purse."""
    if adventure:
        yield from (outing.character for outing in adventure.party)
    if adventure and adventure.phase == AdventurePhase.DEBRIEFING and adventure.payments:
        yield from adventure.standing.names if adventure.standing else ()
        yield from (holder for kind, holder in map(accounts.parts, balances) if kind == "purse")


def _with_revivals(adventure: AdventureState, loaded: dict[int, CharacterState]) -> AdventureState:
    """Anyone alive at the debriefing is paid as living, however the job left them."""

    def revived(number: int) -> bool:
        return loaded[number].alive and not adventure.report.remains_of(number).estate_stands

    party = (o._replace(fate=Fate.ALIVE) if revived(o.character) else o for o in adventure.party)
    return adventure._replace(party=tuple(party))


def _members(guild_id: int) -> Iterator[MemberState]:
    for seat, last_ran, briefing, copying in fetch(
        "SELECT seat, last_ran, briefing, copying FROM guild_member WHERE guild_id = %s"
        " ORDER BY position, seat",
        guild_id,
    ):
        yield MemberState(seat, last_ran, _parsed_or(Briefing, briefing, None), Copying(copying))


def _motions(guild_id: int) -> Iterator[MotionState]:
    for number, kind, subject, seat, character, involved, ayes, noes in fetch(
        'SELECT number, kind, subject, seat, "character", involved, ayes, noes FROM guild_motion'
        " WHERE guild_id = %s ORDER BY number",
        guild_id,
    ):
        yield MotionState(
            number=number,
            kind=MotionKind(kind),
            subject=subject,
            seat=seat,
            character=character,
            involved=_listed(involved),
            ayes=_listed(ayes),
            noes=_listed(noes),
        )


_CHARACTERS = 'SELECT "{}" FROM guild_character WHERE guild_id = %s AND'.format(
    '", "'.join(CharacterState._fields)
)


def _characters(sql: str, *parameters: object) -> dict[int, CharacterState]:
    rows = fetch(sql, *parameters)
    found = (
        CharacterState._make((*own, _listed(dismissal), parsed(Sheet, sheet), paper, _listed(odd)))
        for *own, dismissal, sheet, paper, odd in rows
    )
    return {each.number: each for each in found}


def characters(rows: QuerySet[Character]) -> dict[int, CharacterState]:
    sql, parameters = rows.values_list(*CharacterState._fields).query.sql_with_params()
    return _characters(sql, *parameters)


def _numbered(guild_id: int, numbers: Collection[int]) -> dict[int, CharacterState]:
    return _characters(f"{_CHARACTERS} number IN ({marks(numbers)})", guild_id, *numbers)


def _living_and(
    guild_id: int, wanted: set[int], unchanged: Mapping[int, CharacterState] | None
) -> dict[int, CharacterState]:
    """Two queries, each on its own index: joined by OR, they would scan all the guild's dead."""
    if unchanged:
        living = "SELECT number FROM guild_character WHERE guild_id = %s AND fate = %s"
        wanted = wanted | {number for (number,) in fetch(living, guild_id, Fate.ALIVE.value)}
        found = {number: unchanged[number] for number in wanted & unchanged.keys()}
    else:
        found = _characters(f"{_CHARACTERS} fate = %s", guild_id, Fate.ALIVE.value)
    if missing := wanted - found.keys():
        found |= _numbered(guild_id, missing)
    return dict(sorted(found.items()))


def character_of(guild: GuildState, number: int) -> CharacterState:
    """Any character, even one who is long gone."""
    found = guild.characters.get(number) or _numbered(guild.id, [number]).get(number)
    if found is None:
        raise Refusal("There is no such character in this guild. Choose one from the roster.")
    return found


class Departed(NamedTuple):
    number: int
    name: str
    seat: int
    level: int
    fate: str


def departed(guild_id: int, fates: Collection[str], most: int = 2**31 - 1) -> list[Departed]:
    """Those with one of these fates, the latest to leave first."""
    rows = fetch(
        f"SELECT {', '.join(Departed._fields)} FROM guild_character"
        f' WHERE guild_id = %s AND fate IN ({marks(fates)}) ORDER BY "left" DESC, number DESC'
        " LIMIT %s",
        guild_id,
        *map(str, fates),
        most,
    )
    return list(map(Departed._make, rows))


def names_of(guild_id: int, numbers: Collection[int]) -> dict[int, str]:
    named = "SELECT number, name FROM guild_character WHERE guild_id = %s AND number IN"
    return dict(fetch(f"{named} ({marks(numbers)})", guild_id, *numbers))


def _party(adventure_id: int) -> Iterator[Outing]:
    """One outer join: a row for each Responsibility, or for a member who has none."""
    rows = fetch(
        "SELECT p.id, c.number, p.advance, p.carried, p.waived, p.fate,"
        " r.number, r.card, r.name, r.paid_if, r.asks, r.bonus, r.done"
        " FROM guild_partymember p JOIN guild_character c ON c.id = p.character_id"
        " LEFT JOIN guild_responsibility r ON r.holder_id = p.id"
        " WHERE p.adventure_id = %s ORDER BY p.position, p.id, r.number",
        adventure_id,
    )
    for member, group in groupby(rows, lambda row: row[:6]):
        held = (ResponsibilityState._make(row[6:]) for row in group)
        yield Outing._make((*member, tuple(each for each in held if each.number)))


def adventure_of(guild_id: int, number: int) -> AdventureState:
    ((pk, gm, phase, briefing, report, payout, payments, game, home, author, outline),) = fetch(
        "SELECT id, gm, phase, briefing, report, payout, payments, game, staying_home, author,"
        " outline FROM guild_adventure WHERE guild_id = %s AND number = %s",
        guild_id,
        number,
    )
    return AdventureState(
        id=pk,
        number=number,
        gm=gm,
        phase=AdventurePhase(phase),
        briefing=parsed(Briefing, briefing),
        report=_parsed_or(Report, report, _REPORT),
        standing=_parsed_or(Paid, payout, None),
        payments=payments,
        game=game,
        party=tuple(_party(pk)),
        staying_home=_listed(home),
        # Version 1 of the stored data did not record a job's author.
        author=author or gm,
        outline=_parsed_or(OutlineRef, outline, None),
    )


def _draft(guild_id: int) -> LatestDraft | None:
    rows = fetch("SELECT id, number, state FROM guild_draft WHERE guild_id = %s", guild_id)
    if not rows:
        return None
    ((pk, number, text),) = rows
    state = parsed(DraftState, text)
    on_the_table = (
        "SELECT position, sheet FROM guild_rookie"
        f" WHERE draft_id = %s AND position IN ({marks(state.pool)})"
    )
    sheets = dict(fetch(on_the_table, pk, *state.pool)) if state.pool else {}
    return LatestDraft(pk, number, state, {at: parsed(Sheet, sheets[at]) for at in state.pool})
