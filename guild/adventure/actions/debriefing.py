"""What the GM records at the debriefing, and what the players have to say about it."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from pydantic import Field, StringConstraints

from games.engine.commands import Who
from games.engine.refusal import Refusal
from games.engine.text import OptionalLine, OptionalName
from games.table.commit.action import AlreadySo
from guild.adventure.actions import old_payouts
from guild.adventure.actions.briefing import AdventureAction, outing_of, row_of
from guild.adventure.actions.responsibilities import change_duty, duty_of
from guild.adventure.rules.debriefing import Loot, Objection, Report
from guild.adventure.rules.pay import Gold, Tokens
from guild.adventure.selectors.preview import estate_of, stipend_for
from guild.campaign.actions.context import GuildContext, Number
from guild.campaign.selectors.state import AdventureFacts, Phase, facts_of

MOST_LOOT = 200

Worth = Annotated[Gold, Field(title="The worth in gold")]


def _report(context: GuildContext) -> Report:
    adventure = facts_of(context.snapshot).adventure
    return adventure.report if adventure else Report()


class Recording(AdventureAction):
    phases: ClassVar[tuple[Phase, ...]] = ("debriefing",)

    def act(self, context: GuildContext, adventure: AdventureFacts) -> None:
        report = adventure.report.copied()
        sentence = self.record(report, context, adventure)
        if report == adventure.report:
            raise AlreadySo
        row_of(adventure).update(report=report.model_dump_json())
        context.say(sentence, concerns=self.concerns(context))

    def concerns(self, context: GuildContext) -> list[int]:
        return []

    def record(self, report: Report, context: GuildContext, adventure: AdventureFacts) -> str:
        """Change the report in place, and say what changed."""
        raise NotImplementedError


_OUTCOMES = {
    "succeeded": ("The job failed.", "The job succeeded."),
    "client_pays": ("The client will not pay.", "The client pays."),
    "wage_each_evening": ("The job pays one wage.", "The job pays one wage for each evening."),
}


class Outcome(Recording):
    op = "guild.outcome"

    succeeded: bool | None = None
    client_pays: bool | None = None
    wage_each_evening: bool | None = None

    def record(self, report: Report, context: GuildContext, adventure: AdventureFacts) -> str:
        given = self.model_dump(include=set(_OUTCOMES), exclude_none=True)
        for question, answer in given.items():
            setattr(report, question, answer)
        return " ".join(_OUTCOMES[question][answer] for question, answer in given.items())


class ChooseStipend(Recording):
    op = "guild.stipend_for"

    character: Number

    def stored(self, context: GuildContext) -> Mapping[str, object]:
        facts = facts_of(context.snapshot)
        chosen = stipend_for(facts, facts.adventure) if facts.adventure else None
        return {"character": chosen} if chosen else {}

    def record(self, report: Report, context: GuildContext, adventure: AdventureFacts) -> str:
        character = context.character(self.character)
        if not character.alive:
            raise Refusal(f"{character.name} is no longer on a roster. Choose somebody who is.")
        report.stipend_for = character.number
        return f"The GM’s stipend goes to {character.name}."


class AddLoot(Recording):
    op = "guild.add_loot"

    name: OptionalName = ""
    gold: Worth

    def record(self, report: Report, context: GuildContext, adventure: AdventureFacts) -> str:
        if len(report.loot) >= MOST_LOOT:
            raise Refusal(f"A debriefing lists {MOST_LOOT} valuables. Add this to one of them.")
        loot = Loot(name=self.name or "Valuables", gold=self.gold)
        report.loot[f"added-{context.number}"] = loot
        return f"Handed in: {loot.name}, worth {loot.gold:,} gold."


class Appraise(Recording):
    op = "guild.appraise"

    loot: Annotated[str, StringConstraints(max_length=40)]
    gold: Worth | None = None
    handed_in: bool | None = None

    def stored(self, context: GuildContext) -> Mapping[str, object]:
        loot = _report(context).loot.get(self.loot)
        return {"gold": loot.gold} if loot else {}

    def record(self, report: Report, context: GuildContext, adventure: AdventureFacts) -> str:
        if self.loot not in report.loot:
            raise Refusal("That is not among the valuables. Add it first.")
        loot = report.loot[self.loot]
        loot.gold = loot.gold if self.gold is None else self.gold
        loot.handed_in = loot.handed_in if self.handed_in is None else self.handed_in
        how = "Handed in" if loot.handed_in else "Not handed in"
        return f"{how}: {loot.name}, worth {loot.gold:,} gold."


class SettleRemains(Recording):
    op = "guild.remains"

    character: Number
    lost: Annotated[Tokens, Field(title="The tokens lost")] = 0
    gear_recovered: bool = True

    def stored(self, context: GuildContext) -> Mapping[str, object]:
        remains = _report(context).remains_of(self.character)
        return remains.model_dump(include={"lost", "gear_recovered"})

    def record(self, report: Report, context: GuildContext, adventure: AdventureFacts) -> str:
        name, remains = context.character(self.character).name, report.remains_of(self.character)
        if outing_of(context, adventure, self.character).fate != "dead":
            raise Refusal(f"{name} is not dead.")
        if adventure.payments:
            report.basis = old_payouts.basis_of(context, adventure)
        saved = estate_of(context.facts, adventure, self.character).savings
        if self.lost > saved:
            raise Refusal(f"{name} had only {saved:,} RT to lose.")
        remains.lost, remains.gear_recovered = self.lost, self.gear_recovered
        report.remains[self.character] = remains
        gear = "was recovered" if self.gear_recovered else "is gone"
        return f"Lost with {name}’s body: {self.lost:,} RT. The gear {gear}."


class LetEstateStand(Recording):
    """For somebody who came back after the payout that is being corrected."""

    op = "guild.estate_stands"

    character: Number
    stands: bool

    def record(self, report: Report, context: GuildContext, adventure: AdventureFacts) -> str:
        character, remains = context.character(self.character), report.remains_of(self.character)
        if not (character.alive and report.basis and self.character in report.basis.estates):
            raise Refusal(f"{character.name} has not come back since this job was paid for.")
        remains.estate_stands = self.stands
        report.remains[self.character] = remains
        if self.stands:
            return f"{character.name} came back after the debriefing, so the estate stands."
        return f"{character.name} is paid as living, and the estate comes back."


class Object(Recording):
    op = "guild.object"
    who = Who.ANYONE
    phases = ("debriefing", "downtime")
    timeless = True

    # A Responsibility's number, or 0 for anything else.
    about: Number = 0
    why: OptionalLine = ""

    def act(self, context: GuildContext, adventure: AdventureFacts) -> None:
        if adventure.paid is None:
            return super().act(context, adventure)
        # Words that the payout overtook are still heard.
        sentence = self.record(adventure.report.copied(), context, adventure)
        late = "The job is already paid for. The GM’s chair can correct it from the payslips."
        return context.say(sentence, notes=[late], concerns=self.concerns(context))

    def concerns(self, context: GuildContext) -> list[int]:
        return [context.party.chair]

    def record(self, report: Report, context: GuildContext, adventure: AdventureFacts) -> str:
        seat = context.seat
        others = [o for o in report.objections if (o.seat, o.about) != (seat, self.about)]
        report.objections = [*others, Objection(seat=seat, about=self.about, why=self.why)]
        what = "the payout"
        if self.about:
            outing, duty = duty_of(adventure, self.about)
            what = f"the verdict on {context.character(outing.character).name} as {duty.name}"
        return f"{context.name} objects to {what}{': ' + self.why if self.why else '.'}"


class DropObjection(Recording):
    """Its author withdraws it, or the GM overrules it."""

    op = "guild.drop_objection"
    who = Who.ANYONE

    seat: Number
    about: Number

    def concerns(self, context: GuildContext) -> list[int]:
        return [self.seat]

    def record(self, report: Report, context: GuildContext, adventure: AdventureFacts) -> str:
        target = (self.seat, self.about)
        if self.seat != context.seat and not context.viewer.is_gm:
            raise Refusal("Only the GM can overrule somebody else’s objection.")
        if all((each.seat, each.about) != target for each in report.objections):
            raise AlreadySo
        report.objections = [o for o in report.objections if (o.seat, o.about) != target]
        if self.seat == context.seat:
            return f"{context.name} withdrew an objection."
        return f"{context.name} overruled {context.party.name(self.seat)}’s objection."


class Judge(AdventureAction):
    op = "guild.judge"
    phases = ("debriefing",)

    duty: Number
    done: bool

    def act(self, context: GuildContext, adventure: AdventureFacts) -> None:
        outing, duty = duty_of(adventure, self.duty)
        name, report = context.character(outing.character).name, adventure.report
        if outing.fate == "dead":
            raise Refusal(f"{name} is dead, and the dead have always done their duty.")
        if duty.done == self.done:
            raise AlreadySo
        change_duty(outing, duty, done=self.done)
        open_still = [each for each in report.objections if each.about != duty.number]
        upheld = [each.seat for each in report.objections if each.about == duty.number]
        if upheld:
            settled = report.model_copy(update={"objections": open_still})
            row_of(adventure).update(report=settled.model_dump_json())
        context.say(
            f"{name} {'did the job' if self.done else 'failed'} as {duty.name}.",
            notes=["The objection is upheld."] if upheld else [],
            concerns=[context.character(outing.character).seat, *upheld],
        )


ACTIONS = (
    *(Outcome, ChooseStipend, AddLoot, Appraise, SettleRemains, LetEstateStand),
    *(Object, DropObjection, Judge),
)
