"""Read a guild's facts. Stored JSON is parsed once for each text, however often it is read."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any, TypeVar, cast

from django.db.models import QuerySet
from pydantic import BaseModel
from pydantic_core import from_json

from games.engine.refusal import Refusal
from guild.adventure.rules.briefing import Briefing
from guild.adventure.rules.debriefing import Paid, Report
from guild.adventure.rules.pay import PAY, Pay
from guild.adventure.rules.responsibilities import DECK, Deck
from guild.campaign.selectors import queries
from guild.campaign.selectors.state import (
    AdventureFacts,
    CharacterFacts,
    DraftFacts,
    DutyFacts,
    Facts,
    MemberFacts,
    Outing,
)
from guild.fifth_edition.model import Sheet
from guild.fifth_edition.srd import HARM_TABLES, HarmTables
from guild.headquarters.rules.elevation import MOST_GRAVES
from guild.headquarters.rules.house import House
from guild.headquarters.rules.motions import MotionFacts
from guild.headquarters.rules.plan import Plan
from guild.ledger.rules import accounts
from guild.models import Character
from guild.roster.rules.draft import DraftState
from guild.roster.rules.rookies import ROOKIE_TABLES, RookieTables

M = TypeVar("M", bound=BaseModel)
D = TypeVar("D")

_PLAN, _REPORT = Plan(), Report()


@lru_cache(maxsize=2048)
def _validated(shape: Any, text: str) -> BaseModel:
    return cast(BaseModel, shape.model_validate_json(text))


def parsed(shape: type[M], text: str) -> M:
    """A shared object, for reading only."""
    return cast(M, _validated(cast(Any, shape), text))


def _stored(shape: type[M], text: str, default: D) -> M | D:
    return parsed(shape, text) if text else default


@lru_cache(maxsize=256)
def _house(built: frozenset[str], reputation: int, plan: str) -> House:
    return House(built, reputation, _stored(Plan, plan, _PLAN))


def load(table_id: int) -> Facts:
    guild, draft = queries.guild(table_id)
    balances, vacancies = queries.balances(guild.id), tuple(from_json(guild.vacancies))
    adventure = adventure_of(guild.id, guild.adventures) if guild.adventures else None
    at_hand = _at_hand(guild.id, {*_concerned(adventure, balances), *vacancies})
    if adventure and adventure.phase == "debriefing":
        adventure = _with_the_raised(adventure, at_hand)
    return Facts(
        id=guild.id,
        founded=bool(guild.founded),
        base_roster_size=guild.roster_size,
        stipend=bool(guild.stipend),
        members=tuple(
            MemberFacts(seat, last_ran, _stored(Briefing, briefing, None))
            for seat, last_ran, briefing in queries.members(guild.id)
        ),
        characters=at_hand,
        vacancies=vacancies,
        draft=_draft(*draft) if draft else None,
        adventure=adventure,
        balances=balances,
        house=_house(queries.built(guild.id), -balances.get(accounts.CLIENTS, 0), guild.plan),
        rookie_tables=_stored(RookieTables, guild.rookie_tables, ROOKIE_TABLES),
        pay=_stored(Pay, guild.pay, PAY),
        responsibilities=_stored(Deck, guild.responsibilities, DECK),
        harm_tables=_stored(HarmTables, guild.harm_tables, HARM_TABLES),
        motions=tuple(map(_motion, queries.motions(guild.id))),
        graves=queries.dead(guild.id, MOST_GRAVES),
    )


def _concerned(adventure: AdventureFacts | None, balances: Iterable[str]) -> Iterator[int]:
    if adventure:
        yield from (outing.character for outing in adventure.party)
    if adventure and adventure.phase == "debriefing" and adventure.payments:
        yield from adventure.standing.names if adventure.standing else ()
        yield from (holder for kind, holder in map(accounts.parts, balances) if kind == "purse")


def _with_the_raised(
    adventure: AdventureFacts, at_hand: dict[int, CharacterFacts]
) -> AdventureFacts:
    """Anyone alive at the debriefing is paid as living, however the job left them."""

    def raised(number: int) -> bool:
        return at_hand[number].alive and not adventure.report.remains_of(number).estate_stands

    party = (o._replace(fate="alive") if raised(o.character) else o for o in adventure.party)
    return adventure._replace(party=tuple(party))


def _motion(row: Sequence[Any]) -> MotionFacts:
    *plain, involved, ayes, noes = row
    return MotionFacts._make((*plain, *(tuple(from_json(s)) for s in (involved, ayes, noes))))


def _character(row: Sequence[Any]) -> CharacterFacts:
    stored = CharacterFacts._make(row)
    *_, dismissal, sheet = row
    agreed = from_json(dismissal) if isinstance(dismissal, str) else dismissal
    return stored._replace(
        named=bool(stored.named), dismissal=tuple(agreed), sheet=parsed(Sheet, sheet)
    )


def _by_number(rows: Iterable[Sequence[Any]]) -> dict[int, CharacterFacts]:
    return {each.number: each for each in map(_character, rows)}


def characters(rows: QuerySet[Character]) -> dict[int, CharacterFacts]:
    return _by_number(rows.values_list(*CharacterFacts._fields))


def _at_hand(guild_id: int, wanted: set[int]) -> dict[int, CharacterFacts]:
    found = _by_number(queries.living(guild_id))
    found |= _by_number(queries.numbered(guild_id, wanted - found.keys()))
    return dict(sorted(found.items()))


def character_of(facts: Facts, number: int) -> CharacterFacts:
    """Any character, even one who is long gone."""
    if number in facts.characters:
        return facts.characters[number]
    found = queries.numbered(facts.id, [number])
    if not found:
        raise Refusal("There is no such character in this guild. Choose one from the roster.")
    return _character(*found)


def _party(adventure_id: int) -> Iterator[Outing]:
    own = len(Outing._fields) - 1
    for (*place, waived, fate), rows in groupby(queries.party(adventure_id), lambda r: r[:own]):
        duties = tuple(DutyFacts._make((*r[own:-1], bool(r[-1]))) for r in rows if r[own])
        yield Outing._make((*place, bool(waived), fate, duties))


def adventure_of(guild_id: int, number: int) -> AdventureFacts:
    row = queries.adventure(guild_id, number)
    return AdventureFacts(
        id=row.id,
        number=number,
        gm=row.gm,
        phase=row.phase,
        briefing=parsed(Briefing, row.briefing),
        report=_stored(Report, row.report, _REPORT),
        standing=_stored(Paid, row.payout, None),
        payments=row.payments,
        game=row.game,
        party=tuple(_party(row.id)),
        staying_home=tuple(from_json(row.staying_home)),
    )


def _draft(draft_id: int, number: int, stored: str) -> DraftFacts:
    state = parsed(DraftState, stored)
    sheets = queries.rookies(draft_id, state.pool)
    pool = {position: parsed(Sheet, sheets[position]) for position in state.pool}
    return DraftFacts(draft_id, number, state, pool)
