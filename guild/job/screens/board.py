"""What every viewer of one state has in common, worked out once for all of them."""

from functools import cached_property, partial
from typing import NamedTuple

from games.engine.people import Person
from games.engine.regions import Leaf
from games.engine.view_context import ViewContext
from guild.job.rules.moves import evenings
from guild.job.rules.moves.fight import Fighter, order
from guild.job.rules.moves.rolls import waiting_on
from guild.job.rules.state import Job
from guild.job.screens.brief import brief_of
from guild.job.screens.character import CharacterRegions, Setting, figure_of
from guild.sheet.screens.parts import Hurt, Vitals, vitals


class CardView(NamedTuple):
    character: int
    player: Person
    online: bool
    vitals: Vitals
    duties: tuple[str, ...]
    tokens: int
    has_turn: bool
    # Their player has no phone, so the GM opens their screen.
    by_proxy: bool


class CallView(NamedTuple):
    number: int
    name: str
    dc: int | None
    hidden: bool
    # Each character's name, their total, and whether it passed if the viewer may know.
    rolls: tuple[tuple[str, int | None, bool | None], ...]
    waiting: bool


class Patient(NamedTuple):
    character: int
    name: str
    dying: bool
    wounds: tuple[Hurt, ...]
    injuries: tuple[Hurt, ...]


def board_of(job: Job, context: ViewContext) -> "Board":
    # Comparing two states costs more than drawing one. A board keeps its job, so the id is safe.
    inputs = (id(job), context.party, context.online)
    return context.once("job-board", inputs, lambda: Board(job, context))


class Board:
    def __init__(self, job: Job, context: ViewContext) -> None:
        self.job, self.party, self.online = job, context.party, context.online
        self.players = {person.seat for person in self.party.players}
        setting = Setting(
            tuple((number, member.sheet.name) for number, member in job.active.items()),
            tuple(sorted(job.containers)),
            job.evening == 1,
            job.rate,
            job.gold_rate,
        )
        self.figures = {
            number: figure_of(number, member, setting, context)
            for number, member in sorted(job.members.items())
        }
        self.brief = brief_of(job, context)
        self.vitals = {
            number: context.once(
                ("job-vitals", number),
                (self.figures[number], m.sheet.hp, m.sheet.temporary_hp, m.sheet.stress),
                partial(vitals, self.figures[number].numbers, m.sheet),
            )
            for number, m in job.members.items()
        }

    @cached_property
    def played(self) -> dict[int, CharacterRegions]:
        """By seat, the character on its screen: one in play, or else the last to fall."""
        by_fate = sorted(self.figures.values(), key=lambda f: (not f.member.fell, f.member.fell))
        return {figure.member.seat: figure for figure in by_fate}

    @cached_property
    def fighters(self) -> list[Fighter]:
        return order(self.job)

    @cached_property
    def turn(self) -> Fighter | None:
        fight = self.job.fight
        return next(each for each in self.fighters if each.key == fight.turn) if fight else None

    @cached_property
    def cards(self) -> tuple[CardView, ...]:
        seated = self.party.seated
        return tuple(
            CardView(
                number,
                seated.get(seat := figure.member.seat)
                or Person(seat, figure.member.player(self.party), False),
                seat in self.online,
                self.vitals[number],
                tuple(duty.name for duty in figure.member.duties),
                figure.member.sheet.tokens_carried,
                self.turn is not None and self.turn.key == str(number),
                seat in self.players and not seated[seat].has_device,
            )
            for number, figure in self.figures.items()
        )

    @cached_property
    def cast(self) -> dict[int, Leaf]:
        return {
            c.character: Leaf(f"cast-{c.character}", "guild/job/party.html:card", c)
            for c in self.cards
        }

    @cached_property
    def interval(self) -> tuple[Leaf, ...]:
        """Where we left off, between evenings."""
        job = self.job
        if not job.between_evenings:
            return ()
        waiting = tuple(map(self.party.name, evenings.yet_to_consent(job, self.party)))
        view = (job.evening, job.left_off.get(job.evening, ""), evenings.reminder(job), waiting)
        return (Leaf("job-interval", "guild/job/table.html:interval", view),)

    @cached_property
    def order(self) -> tuple[Leaf, ...]:
        """The initiative order as players know it: no hidden foe, and no foe's hit points."""
        job, turn = self.job, self.turn
        known = tuple(
            (each.name, each.initiative, each.standing, each.seat is None, each is turn)
            for each in self.fighters
            if not each.hidden and (turn or each.seat is None)
        )
        if not (known or turn):
            return ()
        view = (job.fight.round if job.fight else 0, turn.public_name if turn else "", known)
        return (Leaf("job-order", "guild/job/table.html:order", view),)

    @cached_property
    def up_next(self) -> tuple[Leaf, ...]:
        """Whose turn it is, in the one line that a phone can spare."""
        turn, fight = self.turn, self.job.fight
        if turn is None or fight is None:
            return ()
        at = self.fighters.index(turn)
        rest = self.fighters[at + 1 :] + self.fighters[:at]
        following = next((each.name for each in rest if each.standing and not each.hidden), "")
        view = (fight.round, turn.public_name, following)
        return (Leaf("job-up-next", "guild/job/table.html:up_next", view),)

    @cached_property
    def waiting(self) -> list[int]:
        return waiting_on(self.job, self.job.call) if self.job.call else []

    def call(self, reader: int | None) -> CallView | None:
        call = self.job.call
        if call is None:
            return None
        dc = call.dc if call.keeper in (None, reader) else None
        passed = {number: total >= dc for number, total in call.totals.items()} if dc else {}
        rolls = (
            (self.job.members[number].sheet.name, call.totals.get(number), passed.get(number))
            for number in call.asked
        )
        hidden = call.keeper is not None
        return CallView(call.number, call.test.name, dc, hidden, tuple(rolls), bool(self.waiting))

    @cached_property
    def patients(self) -> tuple[Patient, ...]:
        """Everyone whom a companion could help."""
        found = (
            Patient(
                number,
                figure.view.vitals.name,
                figure.view.vitals.death_saves is not None,
                tuple(each for each in figure.view.harm.wounds if not each.treated),
                tuple(each for each in figure.view.harm.injuries if each.dc and not each.treated),
            )
            for number, figure in self.figures.items()
            if figure.member.sheet.fate != "dead"
        )
        return tuple(each for each in found if each.dying or each.wounds or each.injuries)
