"""The state of a job. A character's number is the one that the guild's roster gave them."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import starmap, takewhile
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, ConfigDict, Field, TypeAdapter

from games.engine.audience import BySeat, Masked, Private, Public, Secret, SecretItems
from games.engine.commands import StrictModel
from games.engine.people import Party
from games.engine.refusal import Refusal
from games.stories.rules.storyline import WithStoryline
from guild.fifth_edition.checks import Edge, Test
from guild.fifth_edition.combat.stored import Foe, Line, Offer
from guild.fifth_edition.model import Sheet
from guild.fifth_edition.origins import Ability
from guild.fifth_edition.srd import HARM_TABLES, HarmTables, Tier


class Responsibility(StrictModel):
    """A Responsibility, as the field sheet shows it."""

    name: Public[str]
    paid_if: Public[str] = ""
    bonus: Public[int] = 0


class Perk(StrictModel):
    """A benefit of the headquarters, shown for the table to apply."""

    name: Public[str]
    text: Public[str] = ""


class Spend(StrictModel):
    """Tokens that left a pocket: for good or, with `to`, for a companion's."""

    tokens: Public[int]
    what: Public[str]
    to: Public[int | None] = None


class Member(StrictModel):
    seat: Public[int]
    sheet: Public[Sheet]
    # Their Responsibilities. Stored jobs have them under this key.
    duties: Public[tuple[Responsibility, ...]] = ()
    # By entry number.
    spends: Public[dict[int, Spend]] = Field(default_factory=dict)
    # How many of each thing they are about to buy.
    basket: Public[dict[str, int]] = Field(default_factory=dict)
    charms: Public[int] = 0
    charm_worn: Public[bool] = True
    observatory_rests: Public[int] = 0
    # The rest just taken, while its hit dice and cures are still open to them.
    rest: Public[Literal["", "short", "long"]] = ""
    # The GM lets their next move go ahead even if the rules forbid it.
    excused: Public[bool] = False
    initiative: Public[int | None] = None
    # The entry and the damage of an attack that had no target, for the GM's pad.
    dealt: Public[tuple[int, int] | None] = None
    # The failures they had before a death save that has just failed, in case it is rerolled.
    failures_before: Public[int | None] = None
    # The entry in which they died or left play, and their place among those who went with them.
    fell: Public[tuple[int, int] | None] = None
    last_words: Public[str] = ""
    # The entry in which they last regained consciousness. Their moves rely on this and not on
    # hit points, so that they block the undoing of that one healing, and of no other.
    woke: Public[int | None] = None

    def player(self, party: Party) -> str:
        """Their player's name. An old game's party may be a reconstruction that lacks the seat."""
        known = (person.name for person in party.ring + party.departed if person.seat == self.seat)
        return next(known, "a former member")


def knows_dc(call: "Call", reader: int | None) -> bool:
    return call.keeper in (None, reader)


class Call(StrictModel):
    """A roll that the GM has asked for."""

    number: Public[int]
    kind: Public[Literal["check", "save", "stress"]]
    ability: Public[Ability]
    skill: Public[str] = ""
    edge: Public[Edge] = ""
    dc: Annotated[int | None, Secret(knows_dc)] = None
    # With a hidden DC, the one seat that knows it.
    keeper: Annotated[int | None, Secret(knows_dc)] = None
    # What failing a stress check costs.
    tier: Public[Tier] = "moderate"
    asked: Public[tuple[int, ...]]
    totals: Public[dict[int, int]] = Field(default_factory=dict)

    @property
    def test(self) -> Test:
        return Test(self.kind, self.ability, self.skill)


def knows_foe(foe: Foe, reader: int | None) -> bool:
    return not foe.hidden or foe.keeper == reader


class Fight(StrictModel):
    round: Public[int] = 1
    # A character's number, or a foe's key.
    turn: Public[str]
    # Who has had their turn this round. With None, it is everyone ahead in the order.
    acted: Public[list[str] | None] = None


LINES = TypeAdapter(tuple[Line, ...], config=ConfigDict(defer_build=True))


@lru_cache(maxsize=1024)
def read_lines(written: str) -> tuple[Line, ...]:
    return LINES.validate_json(written)


def _checked(written: str) -> str:
    read_lines(written)
    return written


class Resolution(StrictModel):
    """A recent move, which a reaction or a ruling can still change."""

    text: Public[str]
    ends_a_turn: Public[bool] = False
    # Its lines as JSON text, which a tap copies and compares more quickly than a list.
    written: Public[Annotated[str, AfterValidator(_checked)]] = "[]"
    offers: Public[list[Offer]] = Field(default_factory=list)
    # The seats whose foes' numbers may be in its lines' working.
    keepers: Public[list[int]] = Field(default_factory=list)
    # A `resolving.Memo` as JSON text, so that an ordinary tap does not have to parse it.
    memo: Public[str]

    @property
    def lines(self) -> tuple[Line, ...]:
        return read_lines(self.written)


def _fight_known_to(job: "Job", reader: int) -> Fight | None:
    """A hidden foe's turn is given as that of the next fighter whom the reader knows of."""
    unknown = {key for key, foe in job.foes.items() if not knows_foe(foe, reader)}
    if job.fight is None or not unknown:
        return job.fight
    keys = [key for fighter in order(job) for key in fighter.keys]
    at = keys.index(job.fight.turn)
    turn = next(key for key in keys[at:] + keys[:at] if key not in unknown)
    acted = [key for key in have_acted(job) if key not in unknown and key != turn]
    return job.fight.model_copy(update={"turn": turn, "acted": acted})


class Staging(StrictModel):
    """What one GM has done with the cards of a prepared job."""

    # A set of the ids of the cards whose fights are scaled to the party.
    scaled: Public[dict[str, bool]] = Field(default_factory=dict)
    # How many of each kind of foe the latest card has put in the field.
    fielded: Public[tuple[int, ...]] = ()
    # Who was handed each piece of loot.
    taken: Public[dict[str, int]] = Field(default_factory=dict)


class Memory(StrictModel):
    """One of the guild's last few jobs, which a GM who is stuck may bring up."""

    title: Public[str]
    client: Public[str] = ""
    succeeded: Public[bool] = True
    # The name of somebody who died on it.
    dead: Public[str] = ""


class Job(WithStoryline):
    title: Public[str] = "The job"
    client: Public[str] = ""
    summary: Public[str] = ""
    gold_rate: Public[int] = 10
    # What the merchant at hand gives for a token, if not the Guild's rate. 0 is a refusal.
    merchant_rate: Public[int | None] = None
    perks: Public[tuple[Perk, ...]] = ()
    # Their slots, by name.
    containers: Public[dict[str, int]] = Field(default_factory=dict)
    legend_rerolls: Public[int] = 0
    legends: Public[tuple[str, ...]] = ()
    # A guild that has not edited the tables stores none, which keeps every tap smaller.
    own_tables: Public[HarmTables | None] = None

    memories: Public[tuple[Memory, ...]] = ()
    staging: BySeat[dict[int, Staging]] = Field(default_factory=dict)

    members: Public[dict[int, Member]] = Field(default_factory=dict)
    call: Public[Call | None] = None
    foes: Annotated[dict[str, Foe], SecretItems(lambda key, foe, seat: knows_foe(foe, seat))] = (
        Field(default_factory=dict)
    )
    fight: Annotated[Fight | None, Masked(_fight_known_to)] = None
    # In rounds. Only fights, rests and the GM move it on.
    clock: Public[int] = 0
    # By entry number. They hold the foes' dice and numbers.
    recent: Private[dict[int, Resolution]] = Field(default_factory=dict)

    evening: Public[int] = 1
    between_evenings: Public[bool] = False
    # Where we left off, by evening.
    left_off: Public[dict[int, str]] = Field(default_factory=dict)
    # Whether each seat agrees to a long job.
    consent: Public[dict[int, bool]] = Field(default_factory=dict)

    @property
    def tables(self) -> HarmTables:
        return self.own_tables or HARM_TABLES

    @property
    def rate(self) -> int:
        return self.gold_rate if self.merchant_rate is None else self.merchant_rate

    @property
    def home_in_reach(self) -> bool:
        """Packing can still be changed, as it can on the first evening."""
        return self.evening == 1

    @property
    def active(self) -> dict[int, Member]:
        """The members still in play, in order of number, as a database may reorder JSON keys."""
        return {n: m for n, m in sorted(self.members.items()) if m.sheet.fate == "alive"}

    def member(self, character: int) -> Member:
        if character not in self.members:
            raise Refusal("That character is not on this job.")
        return self.members[character]


class Fighter(NamedTuple):
    """Whoever takes a turn: a character, a foe, or a mob."""

    keys: tuple[str, ...]
    name: str
    initiative: int
    # Still takes turns. A dying character does, for the death save.
    standing: bool
    seat: int | None = None
    hidden: bool = False

    @property
    def key(self) -> str:
        return self.keys[0]

    @property
    def public_name(self) -> str:
        return "The GM" if self.hidden else self.name


def mobs_of(every: dict[str, Foe]) -> Iterator[Fighter]:
    mobs: dict[tuple[str, int, bool], dict[str, Foe]] = {}
    for key, foe in sorted(every.items()):
        mobs.setdefault((foe.mob or key, foe.initiative, foe.hidden), {})[key] = foe
    for (mob, initiative, hidden), foes in mobs.items():
        standing = [foe for foe in foes.values() if foe.hp]
        left = standing or list(foes.values())
        name = left[0].name if len(left) == 1 else f"{mob} ×{len(left)}"
        yield Fighter(tuple(foes), name, initiative, bool(standing), hidden=hidden)


def _character(number: int, member: Member) -> Fighter:
    sheet, initiative = member.sheet, member.initiative or 0
    return Fighter((str(number),), sheet.name, initiative, sheet.fate == "alive", member.seat)


def order(job: Job, mobs: Iterable[Fighter] = ()) -> list[Fighter]:
    """Highest first. Characters win ties, and one who came late goes last until given a number.

    A caller that has the job's `mobs` saves their being worked out again.
    """
    party = starmap(_character, sorted(job.members.items()))
    return sorted([*party, *(mobs or mobs_of(job.foes))], key=lambda fighter: -fighter.initiative)


def whose_turn(job: Job) -> Fighter | None:
    if job.fight is None:
        return None
    if (turn := job.fight.turn) in job.foes:
        return next(each for each in mobs_of(job.foes) if turn in each.keys)
    return _character(int(turn), job.members[int(turn)])


def have_acted(job: Job) -> list[str]:
    if job.fight is None or job.fight.acted is not None:
        return list(job.fight.acted or ()) if job.fight else []
    turn = job.fight.turn
    ahead = takewhile(lambda each: turn not in each.keys, order(job))
    return [key for fighter in ahead for key in fighter.keys]


def yet_to_act(job: Job) -> list[Fighter]:
    """In this round, in order; with whoever has the turn, until they end it."""
    acted = set(have_acted(job))
    return [each for each in order(job) if not acted.issuperset(each.keys)]
