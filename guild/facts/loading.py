"""Read a guild's facts. Stored JSON is parsed once for each text, however often it is read."""

from collections.abc import Collection
from functools import lru_cache
from itertools import groupby
from typing import Any, TypeVar, cast

from django.db.models import QuerySet
from pydantic import BaseModel

from games.rules.refusal import Refusal
from guild.facts import headquarters
from guild.facts.shapes import (
    AdventureFacts,
    CharacterFacts,
    DraftFacts,
    DutyFacts,
    Facts,
    MemberFacts,
    Outing,
)
from guild.models import Adventure, Balance, Built, Character, Guild, Member, PartyMember, Rookie
from guild.rules import accounts
from guild.rules.briefing import Briefing
from guild.rules.debriefing import Paid, Report
from guild.rules.draft import DraftState
from guild.rules.headquarters.house import House
from guild.rules.headquarters.plan import Plan
from guild.rules.pay import PAY, Pay
from guild.rules.responsibilities import DECK, Deck
from guild.rules.rookies import ROOKIE_TABLES, RookieTables
from guild.rules.sheet.facts import HARM_TABLES, HarmTables
from guild.rules.sheet.model import Sheet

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
    guild = Guild.objects.select_related("draft").get(table=table_id)
    members = Member.objects.filter(guild=guild.pk).order_by("position")
    balances = dict(Balance.objects.filter(guild=guild.pk).values_list("account", "amount"))
    built = frozenset(Built.objects.filter(guild=guild.pk).values_list("key", flat=True))
    adventure = adventure_of(guild.pk, guild.adventures) if guild.adventures else None
    party = [outing.character for outing in adventure.party] if adventure else []
    return Facts(
        id=guild.pk,
        founded=guild.founded,
        base_roster_size=guild.roster_size,
        stipend=guild.stipend,
        members=tuple(
            MemberFacts(seat, last_ran, _stored(Briefing, briefing, None))
            for seat, last_ran, briefing in members.values_list("seat", "last_ran", "briefing")
        ),
        characters=_at_hand(guild.pk, {*party, *guild.vacancies}),
        vacancies=tuple(guild.vacancies),
        draft=_draft(guild),
        adventure=adventure,
        balances=balances,
        house=_house(built, -balances.get(accounts.CLIENTS, 0), guild.plan),
        rookie_tables=_stored(RookieTables, guild.rookie_tables, ROOKIE_TABLES),
        pay=_stored(Pay, guild.pay, PAY),
        responsibilities=_stored(Deck, guild.responsibilities, DECK),
        harm_tables=_stored(HarmTables, guild.harm_tables, HARM_TABLES),
        motions=headquarters.motions(guild.pk),
        graves=headquarters.graves(guild.pk),
    )


def characters(rows: QuerySet[Character]) -> dict[int, CharacterFacts]:
    found = {}
    for *plain, dismissal, sheet in rows.values_list(*CharacterFacts._fields):
        each = CharacterFacts._make((*plain, tuple(dismissal), parsed(Sheet, sheet)))
        found[each.number] = each
    return found


def _at_hand(guild_id: int, wanted: Collection[int]) -> dict[int, CharacterFacts]:
    found = characters(Character.objects.filter(guild=guild_id, fate="alive"))
    if gone := [number for number in wanted if number not in found]:
        found |= characters(Character.objects.filter(guild=guild_id, number__in=gone))
    return dict(sorted(found.items()))


def character_of(facts: Facts, number: int) -> CharacterFacts:
    """Any character, even one who is long gone."""
    if number in facts.characters:
        return facts.characters[number]
    found = characters(Character.objects.filter(guild=facts.id, number=number))
    if not found:
        raise Refusal("There is no such character in this guild. Choose one from the roster.")
    return found[number]


def adventure_of(guild_id: int, number: int) -> AdventureFacts:
    row = Adventure.objects.get(guild=guild_id, number=number)
    own = ("id", "character__number", "advance", "carried", "waived", "fate")
    held = [f"responsibilities__{name}" for name in DutyFacts._fields]
    rows = PartyMember.objects.filter(adventure=row.pk).order_by("position", "id", held[0])
    party = []
    for outing, group in groupby(rows.values_list(*own, *held), lambda each: each[: len(own)]):
        duties = [DutyFacts._make(each[len(own) :]) for each in group if each[len(own)]]
        party.append(Outing._make((*outing, tuple(duties))))
    return AdventureFacts(
        id=row.pk,
        number=row.number,
        gm=row.gm,
        phase=row.phase,
        briefing=parsed(Briefing, row.briefing),
        report=_stored(Report, row.report, _REPORT),
        paid=_stored(Paid, row.payout, None),
        payments=row.payments,
        game=row.game,
        party=tuple(party),
    )


def _draft(guild: Guild) -> DraftFacts | None:
    if not hasattr(guild, "draft"):
        return None
    draft = guild.draft
    state = parsed(DraftState, draft.state)
    rookies = Rookie.objects.filter(draft=draft.pk, position__in=state.pool)
    sheets = dict(rookies.values_list("position", "sheet"))
    pool = {position: parsed(Sheet, sheets[position]) for position in state.pool}
    return DraftFacts(draft.pk, draft.number, state, pool)
