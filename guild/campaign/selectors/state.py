"""A guild in memory, as actions and screens read it.

Sheets, reports and content are cached and shared between revisions: never change one in place.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, cast

from games.engine.people import Party
from games.stories.rules.collection import OutlineRef
from games.table.commit.snapshot import Snapshot
from guild.adventure.rules.briefing import Briefing
from guild.adventure.rules.debriefing import Paid, Report
from guild.adventure.rules.pay import Pay
from guild.adventure.rules.phases import AdventurePhase
from guild.adventure.rules.responsibilities import Deck
from guild.campaign.rules.copying import Copying
from guild.campaign.rules.phases import Phase
from guild.campaign.selectors.sharing import by_identity
from guild.fifth_edition.model import Sheet
from guild.fifth_edition.numbers import Numbers
from guild.fifth_edition.srd import HarmTables
from guild.headquarters.rules.house import House
from guild.headquarters.rules.motions import MotionState
from guild.ledger.rules import accounts
from guild.roster.rules.draft import DraftState
from guild.roster.rules.rookies import RookieTables


@by_identity
def numbers_of(sheet: Sheet) -> Numbers:
    """Of a loaded sheet."""
    return Numbers(sheet)


class MemberState(NamedTuple):
    seat: int
    last_ran: int
    # Their unposted briefing, which only this seat may read.
    briefing: Briefing | None
    copying: Copying


class CharacterState(NamedTuple):
    id: int
    number: int
    seat: int
    named: bool
    joined: int
    left: int | None
    last_words: str
    dismissal: tuple[int, ...]
    sheet: Sheet
    from_paper: bool
    remarks: tuple[str, ...]

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def numbers(self) -> Numbers:
        """For reading only, as its sheet is."""
        return numbers_of(self.sheet)

    @property
    def alive(self) -> bool:
        """On a roster: neither dead nor retired."""
        return self.sheet.fate == "alive"


class ResponsibilityState(NamedTuple):
    """A Responsibility that somebody holds."""

    number: int
    card: int | None
    name: str
    paid_if: str
    asks: str
    bonus: int
    done: bool


class Outing(NamedTuple):
    """One character's place in a party."""

    id: int
    character: int
    advance: int | None
    carried: int | None
    waived: bool
    # A value of `Fate`. Imported files may hold other text, so it is not converted.
    fate: str
    responsibilities: tuple[ResponsibilityState, ...]


class AdventureState(NamedTuple):
    id: int
    number: int
    gm: int
    phase: AdventurePhase
    briefing: Briefing
    report: Report
    # The payout that the ledger holds. It stays there while a correction is prepared.
    standing: Paid | None
    payments: int
    game: int | None
    party: tuple[Outing, ...]
    staying_home: tuple[int, ...]
    # The seat that wrote it, and where that seat keeps its scenes.
    author: int
    outline: OutlineRef | None

    @property
    def paid(self) -> Paid | None:
        """The payout, unless it is yet to be made or is being corrected."""
        return self.standing if self.phase == AdventurePhase.PAID else None

    def outline_for(self, seat: int | None) -> OutlineRef | None:
        """Whoever is handed the chair can run a ready-made job, but not another's own."""
        return (
            self.outline if seat == self.author or not (self.outline and self.outline.own) else None
        )

    def outing(self, character: int) -> Outing | None:
        return next((each for each in self.party if each.character == character), None)

    @property
    def responsibilities(self) -> dict[int, ResponsibilityState]:
        return {
            responsibility.number: responsibility
            for outing in self.party
            for responsibility in outing.responsibilities
        }


class LatestDraft(NamedTuple):
    """The latest draft, whether or not it is finished."""

    id: int
    number: int
    state: DraftState
    # The rookies on the table, by their position in the deck.
    pool: dict[int, Sheet]


@dataclass(frozen=True)
class GuildState:
    id: int
    founded: bool
    # The group is copying in its paper campaign. Nothing is dealt or posted meanwhile.
    catching_up: bool
    # It has finished doing so at least once.
    from_paper: bool
    # Its jobs here are numbered on from this.
    paper_adventures: int
    # While catching up: the opening balances that stand, by account.
    opened: dict[str, int]
    base_roster_size: int
    stipend: bool
    # In the agreed order of GMs, leavers included.
    members: tuple[MemberState, ...]
    # The living, the latest party, whoever has yet to be replaced, and anyone whom a correction
    # may concern; in order of number.
    characters: dict[int, CharacterState]
    vacancies: tuple[int, ...]
    draft: LatestDraft | None
    # The latest to be posted.
    adventure: AdventureState | None
    # Every account that is not empty.
    balances: dict[str, int]
    house: House
    rookie_tables: RookieTables
    pay: Pay
    responsibilities: Deck
    harm_tables: HarmTables
    motions: tuple[MotionState, ...]
    # How many of the dead the picture of the headquarters shows.
    graves: int

    @cached_property
    def phase(self) -> Phase:
        if self.adventure and self.adventure.phase != AdventurePhase.PAID:
            return Phase(self.adventure.phase)
        return Phase.DOWNTIME if self.founded else Phase.FOUNDING

    @property
    def adventures(self) -> int:
        """How many have been posted, with those played on paper."""
        return self.adventure.number if self.adventure else self.paper_adventures

    @property
    def downtime(self) -> int:
        """How many adventures have been paid for, which tells one downtime from the next."""
        return self.adventures - bool(self.adventure and not self.adventure.payments)

    @property
    def stipend_now(self) -> bool:
        """Whether the GM gets a stipend. A correction keeps the setting that it was paid under."""
        reopened = self.adventure if self.phase == Phase.DEBRIEFING else None
        basis = reopened.report.basis if reopened else None
        return basis.stipend if basis else self.stipend

    @cached_property
    def roster_size(self) -> int:
        return self.base_roster_size + self.house.benefits.extra_places

    @property
    def points(self) -> int:
        return self.balance(accounts.POINTS)

    @cached_property
    def rosters(self) -> dict[int, tuple[CharacterState, ...]]:
        """Each member's living characters. A leaver's are included, but screens omit them."""
        living = defaultdict(list)
        for each in self.characters.values():
            if each.alive:
                living[each.seat].append(each)
        return {member.seat: tuple(living[member.seat]) for member in self.members}

    @cached_property
    def being_dismissed(self) -> list[CharacterState]:
        return [each for each in self.characters.values() if each.dismissal and each.alive]

    def living(self, party: Party) -> list[CharacterState]:
        """The rosters of those who are at the table."""
        return [each for person in party.ring for each in self.rosters[person.seat]]

    def room(self, seat: int) -> int:
        return max(0, self.roster_size - len(self.rosters[seat]))

    @cached_property
    def with_room(self) -> frozenset[int]:
        """The seats whose rosters have a free place."""
        return frozenset(filter(self.room, self.rosters))

    @cached_property
    def recruiting(self) -> frozenset[int]:
        """Those of them that await no characters from paper."""
        return self.with_room - {m.seat for m in self.members if m.copying == Copying.AWAITED}

    @cached_property
    def _members(self) -> dict[int, MemberState]:
        return {each.seat: each for each in self.members}

    def member(self, seat: int) -> MemberState:
        return self._members[seat]

    def may_copy(self, seat: int) -> bool:
        """Whether this member can bring in characters from paper just now."""
        return self.catching_up or (self.from_paper and self.member(seat).copying != Copying.DONE)

    def balance(self, account: str) -> int:
        return self.balances.get(account, 0)

    def tokens(self, character: int) -> int:
        """What a character has at headquarters."""
        return self.balance(accounts.purse(character))

    @cached_property
    def afield(self) -> frozenset[int]:
        out = self.adventure if self.phase in (Phase.JOB, Phase.DEBRIEFING) else None
        return frozenset(each.character for each in out.party) if out else frozenset()

    def away(self, character: int) -> bool:
        """From departure until the payout, a character can do nothing at headquarters."""
        return character in self.afield

    def heirs(self, seat: int) -> tuple[int, ...]:
        return tuple(each.number for each in self.rosters[seat])

    def unreplaced(self, party: Party) -> list[CharacterState]:
        """Those whose places the next draft fills, in picking order."""
        found: list[CharacterState] = []
        for each in map(self.characters.__getitem__, self.vacancies):
            ahead = sum(other.seat == each.seat for other in found)
            if each.seat in party.seated and ahead < self.room(each.seat):
                found.append(each)
        return found

    @property
    def drafting(self) -> bool:
        return self.draft is not None and self.draft.state.turn is not None

    def waiting(self, party: Party) -> list[int]:
        """The seats in the order in which they should run adventures: longest wait first."""
        return [seat for seat in self._by_wait if seat in party.seated]

    @cached_property
    def _by_wait(self) -> list[int]:
        return [each.seat for each in sorted(self.members, key=lambda each: each.last_ran)]


def guild_of(snapshot: Snapshot) -> GuildState:
    return cast(GuildState, snapshot.campaign)
