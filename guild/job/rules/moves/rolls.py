"""Checks and saves: a player's own, and those that the GM calls for."""

from typing import Annotated, Literal

from pydantic import Field

from games.engine.commands import Who
from games.engine.context import MoveContext
from games.engine.refusal import Refusal
from games.engine.reports import Tone
from games.engine.text import listing
from guild.fifth_edition import checks, stress
from guild.fifth_edition.checks import Edge, Test
from guild.fifth_edition.combat import saves
from guild.fifth_edition.combat.saves import Threat
from guild.fifth_edition.combat.scene import Scene, say
from guild.fifth_edition.numbers import Numbers
from guild.fifth_edition.origins import Ability
from guild.fifth_edition.srd import ABILITIES, SKILLS, Tier
from guild.job.rules import scenes
from guild.job.rules.moves import reliance
from guild.job.rules.moves.base import CharacterMove, GroupMove, JobMove, Key, Number
from guild.job.rules.moves.falls import recording_falls
from guild.job.rules.moves.journal import alert
from guild.job.rules.resolving import Resolved
from guild.job.rules.state import Call, Job, Member, knows_dc

DC = Annotated[int, Field(ge=1, le=40, title="DC")]


def named_test(name: str, ability: Ability | Literal[""] | None) -> Test:
    """Read "medicine", "dex", "save:dex" or "stress". A skill takes any `ability`."""
    if name in SKILLS:
        return Test("check", ability or SKILLS[name].ability, name)
    if name == "stress":
        return Test("stress", "wis")
    for key in ABILITIES:
        if name in (key, f"save:{key}"):
            return Test("check" if name == key else "save", key)
    raise Refusal("Choose a skill, an ability or a save to roll.")


def _rolled(
    job: Job, context: MoveContext, scene: Scene, character: int, test: Test, threat: Threat
) -> tuple[int, list[str]]:
    """The total that counts, and the sentences that tell of it."""
    hero, told = scene.creatures[str(character)], len(scenes.notes(scene))
    reliance.on_roll(context, character, Numbers(job.members[character].sheet), test)
    line = scene.line(f"roll:{character}", hero, hero)
    rolled, passed, _ = saves.roll(scene, line, hero, test, threat)
    against = f" against DC {threat.dc}" if threat.dc and not rolled.doomed else ""
    text = f"{hero.name}'s {test.name}: {rolled.sum}{against}."
    notes = [text, *rolled.notes, *scenes.notes(scene)[told:]]
    say(line, "", text)
    if threat.dc is None:
        return rolled.total, notes
    # A ruling or a feature can decide it against the die.
    return (max(rolled.total, threat.dc) if passed else min(rolled.total, threat.dc - 1)), notes


class Check(Resolved, CharacterMove):
    op = "job.check"
    test: Key
    ability: Ability | Literal[""] | None = None
    edge: Edge = ""

    def resolve(self, job: Job, context: MoveContext, scene: Scene) -> None:
        with self.acting(job, context):
            test, threat = named_test(self.test, self.ability), Threat(None, edge=self.edge)
            total, (text, *notes) = _rolled(job, context, scene, self.character, test, threat)
            context.say(text, verdict=f"{total}.", notes=notes)


def can_roll(member: Member, test: Test) -> bool:
    """The unconscious make no checks, but they still make saves."""
    return test.kind == "save" or "unconscious" not in Numbers(member.sheet).conditions


class CallFor(GroupMove):
    op = "job.call"
    who = Who.GM
    test: Key
    ability: Ability | Literal[""] | None = None
    edge: Edge = ""
    dc: DC | None = None
    hidden: bool = False
    tier: Tier = "moderate"

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.affecting(job, context):
            test = named_test(self.test, self.ability)
            able = {n: member for n, member in job.active.items() if can_roll(member, test)}
            named = self.chosen(job, context) if self.characters else able
            members = {number: member for number, member in named.items() if number in able}
            if not members:
                raise Refusal("The unconscious make no checks. Heal someone, or tick another.")
            doomed = {
                number: reasons[0]
                for number, member in members.items()
                if (reasons := checks.modifiers_of(Numbers(member.sheet), test).doing("fail"))
                and test.kind != "stress"
            }
            if test.kind == "stress" and self.dc is None:
                raise Refusal("A stress check needs a DC. Choose one first.")
            job.call = Call.model_validate(
                test._asdict()
                | {"number": context.number, "edge": self.edge, "dc": self.dc, "tier": self.tier}
                | {
                    "asked": tuple(members),
                    "totals": dict.fromkeys(doomed, 0),
                    "keeper": context.sender if self.hidden and self.dc else None,
                }
            )
            names = listing(member.sheet.name for member in members.values())
            whom = "everyone" if members.keys() == able.keys() and len(able) > 1 else names
            against = f", DC {self.dc}" if self.dc and not self.hidden else ""
            notes = [f"{members[n].sheet.name} fails, being {why}." for n, why in doomed.items()]
            context.say(f"The GM calls on {whom}: {test.name}{against}.", notes=notes)
            alert(context, members.values())
            for number in members:
                reliance.on_sheet(context, number, "fate")
                context.rely("members", number, "woke")


def _open_call(job: Job, context: MoveContext, number: int) -> Call:
    if job.call is None or job.call.number != number:
        raise Refusal("Too late: the GM has moved on from that roll.")
    context.rely("call", "number")
    return job.call


def waiting_on(job: Job, call: Call) -> list[int]:
    due = (n for n in call.asked if n not in call.totals and n in job.active)
    return [number for number in due if can_roll(job.members[number], call.test)]


def _answer(
    job: Job, context: MoveContext, scene: Scene, call: Call, characters: list[int], edge: Edge = ""
) -> list[str]:
    """Roll every d20 first, and then apply the consequences.

    Under a hidden DC the app rolls the consequences: asking for real dice would reveal a failure.
    """
    context.rely("call", "dc")
    context.rely("call", "keeper")
    both = checks.joined_edges(call.edge, edge)
    threat, notes = Threat(call.dc if knows_dc(call, None) else None, edge=both), {}
    for number in characters:
        call.totals[number], notes[number] = _rolled(job, context, scene, number, call.test, threat)
    if call.keeper is not None:
        context.dice.stop_asking()
    return [note for n in characters for note in notes[n] + _consequences(job, context, call, n)]


def _consequences(job: Job, context: MoveContext, call: Call, character: int) -> list[str]:
    if call.kind != "stress" or call.totals[character] >= (call.dc or 0):
        return []
    sheet, amount = job.members[character].sheet, stress.amount_of(call.tier)
    reliance.on_sheet(context, character, *reliance.STRESS)
    return [
        f"{sheet.name} gains {amount} stress.",
        *stress.gain(sheet, amount, context.dice, job.tables),
    ]


class Answer(Resolved, CharacterMove):
    op = "job.answer"
    needs = "alive"
    call: Number
    edge: Edge = ""

    def resolve(self, job: Job, context: MoveContext, scene: Scene) -> None:
        with self.acting(job, context) as actor:
            call = _open_call(job, context, self.call)
            if self.character not in call.asked:
                raise Refusal(f"The GM did not call on {actor.name} for this roll.")
            if self.character in call.totals:
                raise Refusal(f"{actor.name} has already rolled this one.")
            if not can_roll(actor.member, call.test):
                actor.forbid(f"{actor.name} is unconscious, and makes no checks.")
            text, *notes = _answer(job, context, scene, call, [self.character], self.edge)
            total = call.totals[self.character]
            outcome: tuple[str, Tone] = (f"{total}.", "plain")
            if call.dc and knows_dc(call, None):
                outcome = ("Success.", "good") if total >= call.dc else ("Failure.", "bad")
            context.say(text, verdict=outcome[0], tone=outcome[1], notes=notes)


def _tally(call: Call) -> str:
    if call.dc is None or not knows_dc(call, None) or not call.totals:
        return "Rolled."
    return f"{sum(total >= call.dc for total in call.totals.values())} of {len(call.totals)} pass."


class RollTheRest(Resolved, JobMove):
    op = "job.roll_the_rest"
    call: Number

    def resolve(self, job: Job, context: MoveContext, scene: Scene) -> None:
        with recording_falls(job, context):
            call = _open_call(job, context, self.call)
            if rest := waiting_on(job, call):
                notes = _answer(job, context, scene, call, rest)
                context.rely("call", "totals")
                context.say("The GM rolls for the rest.", verdict=_tally(call), notes=notes)
                alert(context, map(job.member, rest))


class JudgeCall(JobMove):
    """Reveal a hidden DC or, given one, correct it. The dice stay as they fell."""

    op = "job.judge_call"
    call: Number
    dc: DC | None = None

    def apply(self, job: Job, context: MoveContext) -> None:
        call = _open_call(job, context, self.call)
        if self.dc is None and call.keeper != context.sender:
            raise Refusal("You have no hidden DC to reveal. Enter a DC instead.")
        if self.dc and call.kind == "stress" and call.totals:
            raise Refusal("That stress is already taken. Undo the rolls before changing the DC.")
        context.rely("call", "totals")
        reveals = call.keeper is not None
        dc = call.dc = self.dc or call.dc or 0
        call.keeper = None
        notes = [
            f"{job.members[n].sheet.name}: {total}, {'success' if total >= dc else 'failure'}."
            for n, total in call.totals.items()
        ]
        verdict = _tally(call) if notes else ""
        context.say(
            f"{call.test.name}: the DC is {dc}.", verdict=verdict, notes=notes, reveals=reveals
        )
        alert(context, map(job.member, call.totals))


class CloseCall(JobMove):
    op = "job.close_call"
    call: Number

    def apply(self, job: Job, context: MoveContext) -> None:
        context.say(f"The GM moves on from the {_open_call(job, context, self.call).test.name}.")
        job.call = None


MOVES = (Check, CallFor, Answer, RollTheRest, JudgeCall, CloseCall)
