"""The initiative order, and whose turn it is."""

from collections.abc import Iterable

from pydantic import Field

from games.engine.commands import Who
from games.engine.context import MoveContext
from games.engine.people import Viewer
from games.engine.refusal import Refusal
from guild.fifth_edition import checks
from guild.fifth_edition.combat import lasting, turns
from guild.fifth_edition.combat.scene import Scene
from guild.fifth_edition.numbers import Numbers
from guild.fifth_edition.vocabulary.durations import MINUTE
from guild.job.rules import scenes
from guild.job.rules.moves import reliance
from guild.job.rules.moves.acting import member_of
from guild.job.rules.moves.base import JobMove, Key, Number
from guild.job.rules.moves.effects import pass_time
from guild.job.rules.moves.falls import recording_falls
from guild.job.rules.moves.foes import chosen_foes
from guild.job.rules.resolving import Resolved
from guild.job.rules.state import Fight, Fighter, Job, have_acted, order, whose_turn, yet_to_act

INITIATIVE = checks.Test("check", "dex")


def _announce(
    job: Job, context: MoveContext, scene: Scene, before: str = "", notes: Iterable[str] = ()
) -> None:
    fighter = whose_turn(job)
    assert fighter
    wanted = scenes.concerned(job, scene) | ({fighter.seat} if fighter.seat is not None else set())
    text = f"{before}{fighter.public_name}'s turn."
    context.say(text, notes=[*notes, *scenes.notes(scene)], concerns=wanted)


def _start_turn(context: MoveContext, scene: Scene, fight: Fight, fighter: Fighter) -> None:
    fight.turn, scene.turn = fighter.key, fighter.keys
    # Whoever has the turn must not be undone out of the fight.
    context.rely("foes" if fighter.seat is None else "members", fighter.key, "initiative")
    turns.start(scene, [scene.creatures[key] for key in fighter.keys])


def _advance(job: Job, context: MoveContext, scene: Scene, fight: Fight) -> bool:
    """Give the turn to the first who has yet to act. False if nobody is standing."""
    current = whose_turn(job)
    assert current
    fight.acted = [*have_acted(job), *current.keys]
    turns.end(scene, [scene.creatures[key] for key in current.keys])
    while any(fighter.standing for fighter in order(job)):
        if not (waiting := yet_to_act(job)):
            fight.round, fight.acted = fight.round + 1, []
            job.clock = scene.clock = job.clock + 1
            continue
        _start_turn(context, scene, fight, fighter := waiting[0])
        if fighter.standing:
            return True
        # Passed over for being down.
        fight.acted += fighter.keys
        turns.end(scene, [scene.creatures[key] for key in fighter.keys])
        for key in fighter.keys:
            context.rely(*(("foes", key, "hp") if key in job.foes else ("members", key, "fell")))
    return False


class StartFight(JobMove):
    op = "job.start_fight"

    @classmethod
    def state_error(cls, state: Job, viewer: Viewer) -> str | None:
        if state.fight:
            return "A fight is already on. End it first."
        return None if state.active else "Nobody is left to fight."

    def apply(self, job: Job, context: MoveContext) -> None:
        notes = pass_time(job, context, 0)
        for number, member in job.active.items():
            numbers, name = Numbers(member.sheet), member.sheet.name
            reliance.on_roll(context, number, numbers, INITIATIVE)
            found = checks.modifiers_of(numbers, INITIATIVE, {"initiative"})
            lean = checks.leaning(numbers, INITIATIVE, words={"initiative"})
            bare = numbers.initiative - found.flat
            rolled = checks.modified(context.dice, f"initiative: {name}", bare, lean, found)
            member.initiative, member.rest = rolled.total, ""
            notes.append(" ".join([f"{name}: {rolled.sum}.", *rolled.notes]))
        first = next(fighter for fighter in order(job) if fighter.standing)
        job.fight = Fight(turn=first.key, acted=[])
        with recording_falls(job, context):
            scene = scenes.scene_of(job, context)
            _start_turn(context, scene, job.fight, first)
            _announce(job, context, scene, "Initiative is rolled. ", notes)


class FightMove(JobMove):
    @classmethod
    def state_error(cls, state: Job, viewer: Viewer) -> str | None:
        return None if state.fight else "There is no fight on. The GM starts one."


class EndTurn(Resolved, FightMove):
    op = "job.end_turn"
    who = Who.ANYONE
    ends_a_turn = True
    turn: Key
    round: Number

    def resolve(self, job: Job, context: MoveContext, scene: Scene) -> None:
        fight, current = job.fight, whose_turn(job)
        if not (fight and current and self.turn in current.keys and self.round == fight.round):
            raise Refusal("That turn has already ended.")
        if context.seat not in (current.seat, context.party.chair):
            raise Refusal("It is not your turn.")
        with recording_falls(job, context):
            if not _advance(job, context, scene, fight):
                raise Refusal("Nobody is left standing. End the fight.")
            new_round = f"Round {fight.round}. " if fight.round != self.round else ""
            _announce(job, context, scene, new_round)


class SetInitiative(FightMove):
    """A foe's whole mob moves with it. Whoever has yet to act this round still does."""

    op = "job.set_initiative"
    fighter: Key
    initiative: int = Field(ge=-20, le=60)

    def apply(self, job: Job, context: MoveContext) -> None:
        assert job.fight
        context.rely("fight", "round")
        job.fight.acted = have_acted(job)
        if member := member_of(job, self.fighter):
            member.initiative = self.initiative
            context.say(f"{member.sheet.name}'s initiative is {self.initiative}.")
            return
        chosen_foes(job, context, [self.fighter])
        fighter = next(each for each in order(job) if self.fighter in each.keys)
        for key in fighter.keys:
            job.foes[key].initiative = self.initiative
        name = "A hidden foe" if fighter.hidden else fighter.name
        audience = [context.sender] if fighter.hidden else None
        context.say(f"{name}'s initiative is {self.initiative}.", audience=audience)


class RemoveFoe(JobMove):
    op = "job.remove_foe"
    foe: Key

    def apply(self, job: Job, context: MoveContext) -> None:
        [foe] = chosen_foes(job, context, [self.foe])
        # Or undoing an earlier turn could hand it back to a foe who is gone.
        context.rely("fight")
        foe.hp = 0
        with recording_falls(job, context):
            scene, current = scenes.scene_of(job, context), whose_turn(job)
            lasting.sweep(scene)
            if job.fight and current and self.foe in current.keys:
                if rest := [key for key in current.keys if job.foes[key].hp]:
                    job.fight.turn = rest[0]
                elif not _advance(job, context, scene, job.fight):
                    job.fight = None
            del job.foes[self.foe]
            context.say(
                f"{foe.in_the_journal} is gone.",
                notes=scenes.notes(scene),
                audience=[context.sender] if foe.hidden else None,
            )


def end_fight(job: Job, context: MoveContext) -> list[str]:
    """A minute passes. A hidden foe that is still standing is kept for later."""
    job.fight = None
    job.foes = {key: foe for key, foe in job.foes.items() if foe.hidden and foe.hp}
    for member in job.members.values():
        member.initiative = member.dealt = None
        if member.sheet.hp:
            member.sheet.conditions.pop("prone", None)
    return pass_time(job, context, MINUTE)


class EndFight(FightMove):
    op = "job.end_fight"

    def apply(self, job: Job, context: MoveContext) -> None:
        context.say("The fight is over.", notes=end_fight(job, context))


MOVES = (StartFight, EndTurn, SetInitiative, RemoveFoe, EndFight)
