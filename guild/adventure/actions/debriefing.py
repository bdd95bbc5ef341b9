"""What the GM records at the debriefing, and what the players have to say about it."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from pydantic import Field, StringConstraints

from games.engine.commands import Who
from games.engine.people import Viewer
from games.engine.refusal import Refusal
from games.engine.text import OptionalLine, OptionalName
from games.table.commit.action import AlreadySo
from guild.adventure.actions import old_payouts
from guild.adventure.actions.base import AdventureAction, outing_of, row_of
from guild.adventure.actions.responsibilities import change_responsibility, responsibility_of
from guild.adventure.rules.debriefing import Loot, Objection, Report
from guild.adventure.rules.pay import Gold, Tokens
from guild.adventure.selectors.preview import estate_of, stipend_for
from guild.campaign.actions.context import GuildContext, Number
from guild.campaign.rules.phases import Phase
from guild.campaign.selectors.state import AdventureState
from guild.roster.rules.fates import Fate

MOST_LOOT = 200

Worth = Annotated[Gold, Field(title="The worth in gold")]


class AtDebriefing(AdventureAction):
    phases: ClassVar[tuple[Phase, ...]] = (Phase.DEBRIEFING,)


def _stored_report(context: GuildContext) -> Report:
    adventure = context.guild.adventure
    return adventure.report if adventure else Report()


def _save(adventure: AdventureState, report: Report) -> None:
    """Store an edited copy of the report, or raise `AlreadySo` if it is no different."""
    if report == adventure.report:
        raise AlreadySo
    row_of(adventure).update(report=report.model_dump_json())


_OUTCOMES = {
    "succeeded": ("The job failed.", "The job succeeded."),
    "client_pays": ("The client will not pay.", "The client pays."),
    "wage_each_evening": ("The job pays one wage.", "The job pays one wage for each evening."),
}


class SetOutcome(AtDebriefing):
    op = "guild.outcome"

    succeeded: bool | None = None
    client_pays: bool | None = None
    wage_each_evening: bool | None = None

    def apply(self, context: GuildContext) -> None:
        adventure = self.current(context)
        report = adventure.report.copied()
        given = self.model_dump(include=set(_OUTCOMES), exclude_none=True)
        for question, answer in given.items():
            setattr(report, question, answer)
        _save(adventure, report)
        context.say(" ".join(_OUTCOMES[question][answer] for question, answer in given.items()))


class ChooseStipend(AtDebriefing):
    op = "guild.stipend_for"

    character: Number

    def stored(self, context: GuildContext) -> Mapping[str, object]:
        guild = context.guild
        chosen = stipend_for(guild, guild.adventure) if guild.adventure else None
        return {"character": chosen} if chosen else {}

    def apply(self, context: GuildContext) -> None:
        adventure = self.current(context)
        report = adventure.report.copied()
        character = context.character(self.character)
        if not character.alive:
            raise Refusal(f"{character.name} is no longer on a roster. Choose somebody who is.")
        report.stipend_for = character.number
        _save(adventure, report)
        context.say(f"The GM’s stipend goes to {character.name}.")


class AddLoot(AtDebriefing):
    op = "guild.add_loot"

    name: OptionalName = ""
    gold: Worth

    def apply(self, context: GuildContext) -> None:
        adventure = self.current(context)
        report = adventure.report.copied()
        if len(report.loot) >= MOST_LOOT:
            raise Refusal(f"A debriefing lists {MOST_LOOT} valuables. Add this to one of them.")
        loot = Loot(name=self.name or "Valuables", gold=self.gold)
        report.loot[f"added-{context.number}"] = loot
        _save(adventure, report)
        context.say(f"Handed in: {loot.name}, worth {loot.gold:,} gold.")


class Appraise(AtDebriefing):
    op = "guild.appraise"

    loot: Annotated[str, StringConstraints(max_length=40)]
    gold: Worth | None = None
    handed_in: bool | None = None

    def stored(self, context: GuildContext) -> Mapping[str, object]:
        loot = _stored_report(context).loot.get(self.loot)
        return {"gold": loot.gold} if loot else {}

    def apply(self, context: GuildContext) -> None:
        adventure = self.current(context)
        report = adventure.report.copied()
        if self.loot not in report.loot:
            raise Refusal("That is not among the valuables. Add it first.")
        loot = report.loot[self.loot]
        loot.gold = loot.gold if self.gold is None else self.gold
        loot.handed_in = loot.handed_in if self.handed_in is None else self.handed_in
        how = "Handed in" if loot.handed_in else "Not handed in"
        _save(adventure, report)
        context.say(f"{how}: {loot.name}, worth {loot.gold:,} gold.")


class SettleRemains(AtDebriefing):
    op = "guild.remains"

    character: Number
    lost: Annotated[Tokens, Field(title="The tokens lost")] = 0
    gear_recovered: bool = True

    def stored(self, context: GuildContext) -> Mapping[str, object]:
        remains = _stored_report(context).remains_of(self.character)
        return remains.model_dump(include={"lost", "gear_recovered"})

    def apply(self, context: GuildContext) -> None:
        adventure = self.current(context)
        report = adventure.report.copied()
        name, remains = context.character(self.character).name, report.remains_of(self.character)
        if outing_of(context, adventure, self.character).fate != Fate.DEAD:
            raise Refusal(f"{name} is not dead.")
        if adventure.payments:
            report.basis = old_payouts.basis_of(context, adventure)
        saved = estate_of(context.guild, adventure, self.character).savings
        if self.lost > saved:
            raise Refusal(f"{name} had only {saved:,} RT to lose.")
        remains.lost, remains.gear_recovered = self.lost, self.gear_recovered
        report.remains[self.character] = remains
        gear = "was recovered" if self.gear_recovered else "is gone"
        _save(adventure, report)
        context.say(f"Lost with {name}’s body: {self.lost:,} RT. The gear {gear}.")


class LetEstateStand(AtDebriefing):
    """For somebody who came back after the payout that is being corrected."""

    op = "guild.estate_stands"

    character: Number
    stands: bool

    def apply(self, context: GuildContext) -> None:
        adventure = self.current(context)
        report = adventure.report.copied()
        character, remains = context.character(self.character), report.remains_of(self.character)
        if not (character.alive and report.basis and self.character in report.basis.estates):
            raise Refusal(f"{character.name} has not come back since this job was paid for.")
        remains.estate_stands = self.stands
        report.remains[self.character] = remains
        _save(adventure, report)
        if self.stands:
            context.say(f"{character.name} came back after the debriefing, so the estate stands.")
        else:
            context.say(f"{character.name} is paid as living, and the estate comes back.")


class Object(AtDebriefing):
    op = "guild.object"
    who = Who.ANYONE
    phases = (Phase.DEBRIEFING, Phase.DOWNTIME)
    timeless = True

    # A Responsibility's number, or 0 for anything else.
    about: Number = 0
    why: OptionalLine = ""

    def apply(self, context: GuildContext) -> None:
        adventure = self.current(context)
        what = "the payout"
        if self.about:
            outing, responsibility = responsibility_of(adventure, self.about)
            holder = context.character(outing.character)
            what = f"the verdict on {holder.name} as {responsibility.name}"
        notes = []
        if adventure.paid:
            # The payout got there first. Nothing is stored, but the GM is still told.
            notes = [
                "The job is already paid for. The GM’s chair can correct it from the payslips."
            ]
        else:
            report, seat = adventure.report.copied(), context.seat
            others = [o for o in report.objections if (o.seat, o.about) != (seat, self.about)]
            report.objections = [*others, Objection(seat=seat, about=self.about, why=self.why)]
            _save(adventure, report)
        sentence = f"{context.name} objects to {what}{': ' + self.why if self.why else '.'}"
        context.say(sentence, notes=notes, concerns=[context.party.chair])


def drop_error(viewer: Viewer, objector: int) -> str | None:
    """Why this viewer cannot drop that seat's objection, if they cannot."""
    if viewer.seat != objector and not viewer.is_gm:
        return "Only the GM can overrule somebody else’s objection."
    return None


class DropObjection(AtDebriefing):
    """Its author withdraws it, or the GM overrules it."""

    op = "guild.drop_objection"
    who = Who.ANYONE

    seat: Number
    about: Number

    def apply(self, context: GuildContext) -> None:
        adventure = self.current(context)
        if reason := drop_error(context.viewer, self.seat):
            raise Refusal(reason)
        report, target = adventure.report.copied(), (self.seat, self.about)
        report.objections = [o for o in report.objections if (o.seat, o.about) != target]
        _save(adventure, report)
        if self.seat == context.seat:
            sentence = f"{context.name} withdrew an objection."
        else:
            sentence = f"{context.name} overruled {context.party.name(self.seat)}’s objection."
        context.say(sentence, concerns=[self.seat])


class Judge(AtDebriefing):
    op = "guild.judge"

    responsibility: Number
    done: bool

    def apply(self, context: GuildContext) -> None:
        adventure = self.current(context)
        outing, responsibility = responsibility_of(adventure, self.responsibility)
        name, report = context.character(outing.character).name, adventure.report
        if outing.fate == Fate.DEAD:
            raise Refusal(f"{name} is dead, and the dead have always done their duty.")
        if responsibility.done == self.done:
            raise AlreadySo
        change_responsibility(outing, responsibility, done=self.done)
        open_still = [each for each in report.objections if each.about != responsibility.number]
        upheld = [each.seat for each in report.objections if each.about == responsibility.number]
        if upheld:
            settled = report.model_copy(update={"objections": open_still})
            row_of(adventure).update(report=settled.model_dump_json())
        context.say(
            f"{name} {'did the job' if self.done else 'failed'} as {responsibility.name}.",
            notes=["The objection is upheld."] if upheld else [],
            concerns=[context.character(outing.character).seat, *upheld],
        )


ACTIONS = (
    *(SetOutcome, ChooseStipend, AddLoot, Appraise, SettleRemains, LetEstateStand),
    *(Object, DropObjection, Judge),
)
