"""What every viewer of one state has in common, worked out once for all of them."""

from functools import cached_property
from itertools import starmap
from typing import NamedTuple, cast

from games.engine.memo import Identity, memoised
from games.engine.people import Party, Person
from games.engine.regions import Leaf
from guild.fifth_edition.combat.stored import Foe, Offer, knows_numbers
from guild.job.rules.moves import evenings
from guild.job.rules.moves.rolls import waiting_on
from guild.job.rules.resolving import open_offers
from guild.job.rules.state import Fighter, Job, have_acted, knows_foe, mobs_of, order
from guild.job.screens import latest
from guild.job.screens.brief import BriefView, brief_of
from guild.job.screens.character import Character, Companion, Surroundings, with_vitals
from guild.job.screens.fighters import FoeView, FoeViews, every_foe, marks
from guild.job.screens.health import Patient, as_patient
from guild.sheet.screens.parts import Vitals


class CardView(NamedTuple):
    character: int
    player: Person
    online: bool
    vitals: Vitals
    responsibilities: tuple[str, ...]
    tokens: int
    has_turn: bool
    # Their player has no phone, so the GM opens their screen.
    by_proxy: bool


class IntervalView(NamedTuple):
    evening: int
    note: str
    reminder: str
    # The players who have yet to agree to another evening.
    waiting: tuple[str, ...]


class OrderRow(NamedTuple):
    name: str
    initiative: int
    standing: bool
    has_turn: bool
    # Empty for a character.
    foes: tuple[FoeView, ...]


class UpNextView(NamedTuple):
    round: int
    whose: str
    following: str


class Board:
    def __init__(self, job: Job, party: Party, online: frozenset[int]) -> None:
        self.job, self.party, self.online = job, party, online
        self.surroundings = _surroundings(
            [(number, member.sheet.name) for number, member in job.active.items()],
            job.containers,
            (job.home_in_reach, job.rate, job.gold_rate),
        )
        self.characters: dict[int, Character] = {}
        self.vitals: dict[int, Vitals] = {}
        for number, member in sorted(job.members.items()):
            shown = with_vitals(number, member, self.surroundings)
            self.characters[number], self.vitals[number] = shown.character, shown.vitals
        self.foes = every_foe(job.foes)
        self.keepers = {foe.keeper for foe in job.foes.values()}
        self.fighters = order(job, _mobs(job.foes))
        turn = job.fight and job.fight.turn
        self.turn = next(each for each in self.fighters if turn in each.keys) if turn else None
        # The characters who have yet to make the roll that the GM called for.
        self.waiting = waiting_on(job, job.call) if job.call else []
        self._known: dict[int | None, list[Fighter]] = {}

    @cached_property
    def brief(self) -> BriefView:
        return brief_of(self.job, self.characters.values())

    @cached_property
    def played(self) -> dict[int, Character]:
        """By seat, the character on its screen: one in play, or else the last to fall."""
        by_fate = sorted(self.characters.values(), key=lambda c: (not c.member.fell, c.member.fell))
        return {character.member.seat: character for character in by_fate}

    @cached_property
    def offers(self) -> dict[str, list[tuple[int, Offer]]]:
        """The open ones with their entries, newest first, by the key of whoever could take them."""
        found: dict[str, list[tuple[int, Offer]]] = {}
        for entry, offer in open_offers(self.job):
            found.setdefault(offer.by, []).append((entry, offer))
        return found

    @cached_property
    def offered_to(self) -> dict[int | None, list[str]]:
        """The keys of `offers`, by their player's seat."""
        seats = {str(number): member.seat for number, member in self.job.members.items()}
        found: dict[int | None, list[str]] = {}
        for key in self.offers:
            found.setdefault(seats.get(key), []).append(key)
        return found

    @cached_property
    def blows(self) -> dict[int, tuple[latest.BlowsRow, ...]]:
        return latest.blows(self.job)

    @cached_property
    def anyone_down(self) -> bool:
        return any(each.in_play and not each.hp for each in self.vitals.values())

    def has_turn(self, character: int) -> bool:
        return self.turn is not None and self.turn.key == str(character)

    @cached_property
    def cast(self) -> dict[int, Leaf]:
        party, online = self.party, self.online
        return {
            n: _card(n, self.has_turn(n), each, self.vitals[n], party, online)
            for n, each in self.characters.items()
        }

    @cached_property
    def cards(self) -> tuple[CardView, ...]:
        return tuple(cast(CardView, leaf.view) for leaf in self.cast.values())

    @cached_property
    def interval(self) -> tuple[Leaf, ...]:
        """Where we left off, between evenings."""
        job = self.job
        if not job.between_evenings:
            return ()
        waiting = tuple(map(self.party.name, evenings.yet_to_consent(job, self.party)))
        note = job.left_off.get(job.evening, "")
        view = IntervalView(job.evening, note, evenings.reminder(job), waiting)
        return (Leaf("job-interval", "guild/job/table.html:interval", view),)

    def foe(self, key: str, reader: int | None) -> FoeView:
        views = self.foes[key]
        return views.keepers if knows_numbers(self.job.foes[key], reader) else views.public

    def known_to(self, reader: int | None) -> list[Fighter]:
        """The foes that the reader knows of and, once the fight has started, the party."""
        if reader not in self._known:
            foes = self.job.foes
            self._known[reader] = [
                each
                for each in self.fighters
                if (knows_foe(foes[each.key], reader) if each.seat is None else self.turn)
            ]
        return self._known[reader]

    def following(self, reader: int | None) -> Fighter | None:
        """Whose turn is next, as far as the reader knows."""
        standing = [each for each in self.known_to(reader) if each.standing]
        done = {*have_acted(self.job), *(self.turn.keys if self.turn else ())}
        waiting = [each for each in standing if not done.issuperset(each.keys)]
        return next(iter(waiting or standing), None)

    @cached_property
    def order(self) -> tuple[Leaf, ...]:
        """The initiative order as players know it: no hidden foe, and no foe's numbers."""
        return _order(self.known_to(None), self.turn, self.foes)

    @cached_property
    def up_next(self) -> tuple[Leaf, ...]:
        """Whose turn it is, and whose is next."""
        turn, fight, following = self.turn, self.job.fight, self.following(None)
        if turn is None or fight is None:
            return ()
        then = following.name if following and following is not turn else ""
        view = UpNextView(fight.round, turn.public_name, then)
        return (Leaf("job-up-next", "guild/job/order.html:up_next", view),)

    @cached_property
    def patients(self) -> tuple[Patient, ...]:
        """Everyone whom a companion could help."""
        found = (as_patient(number, each) for number, each in self.characters.items())
        return tuple(filter(None, found))


@memoised
def _surroundings(
    in_play: list[tuple[int, str]], containers: dict[str, int], terms: tuple[bool, int, int]
) -> Surroundings:
    """The same object from tap to tap, which makes it quick to compare."""
    return Surroundings(tuple(starmap(Companion, in_play)), tuple(sorted(containers)), *terms)


@memoised
def _mobs(foes: dict[str, Foe]) -> list[Fighter]:
    return list(mobs_of(foes))


@memoised
def _order(
    known: list[Fighter], turn: Fighter | None, foes: dict[str, FoeViews]
) -> tuple[Leaf, ...]:
    rows = []
    for each in known:
        shown = tuple(foes[key].public for key in each.keys if key in foes)
        rows.append(OrderRow(each.name, each.initiative, each.standing, each == turn, shown))
    return (Leaf("job-order", "guild/job/order.html:public", tuple(rows)),) if rows else ()


@memoised
def _card(
    number: int,
    has_turn: bool,
    character: Character,
    vitals: Vitals,
    party: Party,
    online: frozenset[int],
) -> Leaf:
    member, more = character.member, marks(character.sheet) if character.in_play else ()
    seated = party.seated.get(member.seat)
    view = CardView(
        number,
        seated or Person(member.seat, member.player(party), False),
        member.seat in online,
        vitals._replace(troubles=tuple(dict.fromkeys(vitals.troubles + more))),
        tuple(responsibility.name for responsibility in member.duties),
        character.sheet.tokens_carried,
        has_turn,
        any(each.seat == member.seat and not each.has_device for each in party.players),
    )
    return Leaf(f"cast-{number}", "guild/job/party.html:card", view)


def board_of(job: Job, party: Party, online: frozenset[int]) -> Board:
    return _board(Identity(job), party, online)


@memoised
def _board(state: Identity[Job], party: Party, online: frozenset[int]) -> Board:
    return Board(state.value, party, online)
