"""Between headquarters and the field: what a job is given, and what it brings back."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from games.engine.refusal import Refusal
from guild.fifth_edition import health, inventory, slots
from guild.fifth_edition.combat import turns
from guild.fifth_edition.library import kind_of
from guild.fifth_edition.model import Fate, Sheet
from guild.fifth_edition.srd import HARM_TABLES, HarmTables
from guild.job.rules.containers import room_in
from guild.job.rules.state import Job, Member, Perk, Responsibility


class Traveller(NamedTuple):
    character: int
    seat: int
    sheet: Sheet
    tokens: int = 0
    responsibilities: Sequence[Responsibility] = ()
    # From the Study: rerolls of a burnout die, and short rests that restore it in full.
    charms: int = 0
    observatory_rests: int = 0


class FieldSpend(NamedTuple):
    character: int
    tokens: int
    what: str
    # The companion who was handed them, if they were not spent.
    to: int | None


class Valuable(NamedTuple):
    name: str
    # For the whole stack.
    gold: int
    holder: int


class Homecoming(NamedTuple):
    # With valuables and tokens taken out, and stowed things put away at home.
    sheets: dict[int, Sheet]
    # Posted in this order, no pocket ever goes below zero.
    spends: tuple[FieldSpend, ...]
    tokens_left: dict[int, int]
    # Each earliest first.
    deaths: tuple[int, ...]
    breakdowns: tuple[int, ...]
    retirements: tuple[int, ...]
    last_words: dict[int, str]
    valuables: tuple[Valuable, ...]
    evenings: int


def depart(
    title: str,
    party: Iterable[Traveller],
    *,
    gold_rate: int = 10,
    client: str = "",
    summary: str = "",
    perks: Iterable[Perk] = (),
    containers: Mapping[str, int] | None = None,
    legend_rerolls: int = 0,
    legends: Iterable[str] = (),
    tables: HarmTables = HARM_TABLES,
) -> Job:
    """`containers` are slots by name. `legends` are the fallen who may be named for a reroll."""
    job = Job(
        title=title,
        client=client,
        summary=summary,
        gold_rate=gold_rate,
        perks=tuple(perks),
        containers=dict(containers or {}),
        legend_rerolls=legend_rerolls,
        legends=tuple(legends),
        own_tables=None if tables == HARM_TABLES else tables,
    )
    for traveller in party:
        reinforce(job, traveller)
    return job


def reinforce(job: Job, traveller: Traveller) -> None:
    """Add a character to the party, with a copy of their sheet."""
    sheet = traveller.sheet.copied()
    if traveller.character in job.members:
        raise Refusal(f"{sheet.name} is already on this job.")
    if sheet.fate != "alive":
        raise Refusal(f"{sheet.name} is out of play. Choose another character.")
    sheet.tokens_carried, sheet.kit_open = traveller.tokens, False
    job.members[traveller.character] = Member(
        seat=traveller.seat,
        sheet=sheet,
        duties=tuple(traveller.responsibilities),
        charms=traveller.charms,
        observatory_rests=traveller.observatory_rests,
    )
    for item in sheet.items.values():
        if item.place == "stowed":
            roomy = (name for name in job.containers if room_in(job, name) >= slots.bulk([item]))
            item.container = next(roomy, "")
            item.place = "stowed" if item.container else "home"


def homecoming(job: Job) -> Homecoming:
    """Read the job as it stands. It changes nothing, so it also serves as a preview."""
    members = sorted(job.members.items())
    spends = sorted((entry, n, s) for n, m in members for entry, s in m.spends.items())
    return Homecoming(
        sheets={n: _unpacked(member.sheet) for n, member in members},
        spends=tuple(FieldSpend(n, spend.tokens, spend.what, spend.to) for _, n, spend in spends),
        tokens_left={n: member.sheet.tokens_carried for n, member in members},
        deaths=fallen(job, "dead"),
        breakdowns=fallen(job, "broken"),
        retirements=fallen(job, "retired"),
        last_words={n: member.last_words for n, member in members if member.last_words},
        valuables=valuables(job),
        evenings=job.evening,
    )


def fallen(job: Job, fate: Fate) -> tuple[int, ...]:
    gone = ((m.fell or (0, 0), n) for n, m in job.members.items() if m.sheet.fate == fate)
    return tuple(character for _, character in sorted(gone))


def valuables(job: Job) -> tuple[Valuable, ...]:
    members = sorted(job.members.items())
    return tuple(each for n, member in members for each in valuables_of(n, member.sheet))


def valuables_of(character: int, sheet: Sheet) -> tuple[Valuable, ...]:
    return tuple(
        Valuable(inventory.described(item), item.worth * item.count, character)
        for item in sheet.items.values()
        if item.worth is not None
    )


def _unpacked(travelled: Sheet) -> Sheet:
    sheet = travelled.copied()
    sheet.tokens_carried, sheet.conditions = 0, {}
    # Only what an item did for good comes home, such as a tome's teaching.
    sheet.lasting = {
        key: each
        for key, each in sheet.lasting.items()
        if kind_of(each.entry) == "item"
        and each.until is None
        and not (each.held_by or each.step is None)
    }
    turns.forget(sheet)
    if health.is_dying(sheet):
        health.stabilise(sheet)
    health.settle(sheet)
    for key, item in list(sheet.items.items()):
        if item.worth is not None:
            del sheet.items[key]
        elif item.place == "stowed":
            inventory.move(sheet, key, "home")
    return sheet
