"""The initiative order, and whose turn it is."""

from collections.abc import Iterable

from pydantic import Field

from games.engine.commands import Who
from games.engine.context import MoveContext
from games.engine.people import Viewer
from games.engine.refusal import Refusal
from guild.fifth_edition import checks
from guild.fifth_edition.numbers import Numbers
from guild.job.rules.moves import reliance
from guild.job.rules.moves.base import JobMove, Key, Number
from guild.job.rules.moves.foes import chosen_foes
from guild.job.rules.state import Fight, Fighter, Job, order

INITIATIVE = checks.Test("check", "dex")


def _announce(
    context: MoveContext, fighter: Fighter, before: str = "", notes: Iterable[str] = ()
) -> None:
    wanted = [] if fighter.seat is None else [fighter.seat]
    context.say(f"{before}{fighter.public_name}'s turn.", notes=notes, concerns=wanted)


def _rely_on(context: MoveContext, fighter: Fighter) -> None:
    """Whoever has the turn must not be undone out of the fight."""
    context.rely("foes" if fighter.seat is None else "members", fighter.key, "initiative")


def _advance(job: Job, context: MoveContext, fight: Fight) -> Fighter | None:
    fighters = order(job)
    at = [fighter.key for fighter in fighters].index(fight.turn)
    for step in range(at + 1, at + 1 + len(fighters)):
        if (fighter := fighters[step % len(fighters)]).standing:
            fight.turn = fighter.key
            fight.round += step >= len(fighters)
            _rely_on(context, fighter)
            return fighter
        # Passed over for being down.
        if fighter.seat is None:
            context.rely("foes", fighter.key, "hp")
        else:
            reliance.on_sheet(context, int(fighter.key), "fate")
    return None


class StartFight(JobMove):
    op = "job.start_fight"

    @classmethod
    def state_error(cls, state: Job, viewer: Viewer) -> str | None:
        if state.fight:
            return "A fight is already on. End it first."
        return None if state.active else "Nobody is left to fight."

    def apply(self, job: Job, context: MoveContext) -> None:
        notes = []
        for number, member in job.active.items():
            numbers, name = Numbers(member.sheet), member.sheet.name
            reliance.on_roll(context, number, numbers, INITIATIVE)
            lean = checks.leaning(numbers, INITIATIVE)
            rolled = checks.d20(context.dice, f"initiative: {name}", numbers.initiative, lean)
            member.initiative, member.rest = rolled.total, ""
            notes.append(" ".join([f"{name}: {rolled.sum}.", *rolled.notes]))
        first = next(fighter for fighter in order(job) if fighter.standing)
        job.fight = Fight(turn=first.key)
        _rely_on(context, first)
        _announce(context, first, "Initiative is rolled. ", notes)


class FightMove(JobMove):
    @classmethod
    def state_error(cls, state: Job, viewer: Viewer) -> str | None:
        return None if state.fight else "There is no fight on. The GM starts one."


class EndTurn(FightMove):
    op = "job.end_turn"
    who = Who.ANYONE
    turn: Key
    round: Number

    def apply(self, job: Job, context: MoveContext) -> None:
        fight = job.fight
        if fight is None or (self.turn, self.round) != (fight.turn, fight.round):
            raise Refusal("That turn has already ended.")
        current = next(fighter for fighter in order(job) if fighter.key == fight.turn)
        if context.seat not in (current.seat, context.party.chair):
            raise Refusal("It is not your turn.")
        fighter = _advance(job, context, fight)
        if fighter is None:
            raise Refusal("Nobody is left standing. End the fight.")
        _announce(context, fighter, f"Round {fight.round}. " if fight.round != self.round else "")


class SetInitiative(FightMove):
    op = "job.set_initiative"
    fighter: Key
    initiative: int = Field(ge=-20, le=60)

    def apply(self, job: Job, context: MoveContext) -> None:
        context.rely("fight", "round")
        member = next((m for n, m in job.members.items() if str(n) == self.fighter), None)
        if member:
            member.initiative = self.initiative
            context.say(f"{member.sheet.name}'s initiative is {self.initiative}.")
            return
        [foe] = chosen_foes(job, context, [self.fighter])
        foe.initiative = self.initiative
        audience = [context.sender] if foe.hidden else None
        context.say(f"{foe.in_the_journal}'s initiative is {self.initiative}.", audience=audience)


class RemoveFoe(JobMove):
    op = "job.remove_foe"
    foe: Key

    def apply(self, job: Job, context: MoveContext) -> None:
        [foe] = chosen_foes(job, context, [self.foe])
        # Or undoing an earlier turn could hand it back to a foe who is gone.
        context.rely("fight")
        foe.hp = 0
        if job.fight and job.fight.turn == self.foe and not _advance(job, context, job.fight):
            job.fight = None
        del job.foes[self.foe]
        context.say(
            f"{foe.in_the_journal} is gone.", audience=[context.sender] if foe.hidden else None
        )


class EndFight(FightMove):
    op = "job.end_fight"

    def apply(self, job: Job, context: MoveContext) -> None:
        job.fight, job.foes = None, {}
        for member in job.members.values():
            member.initiative = member.dealt = None
        context.say("The fight is over.")


MOVES = (StartFight, EndTurn, SetInitiative, RemoveFoe, EndFight)
