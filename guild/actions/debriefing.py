"""What the GM records at the debriefing, and what the players have to say about it."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from pydantic import Field, StringConstraints

from games.gate.desk import AlreadySo, Desk
from games.rules.commands import Who
from games.rules.refusal import Refusal
from games.rules.text import OptionalLine, OptionalName
from guild.actions import old_payouts
from guild.actions.briefing import AdventureAction, outing_of, row_of
from guild.actions.duties import change_duty, duty_of
from guild.actions.office import Number, Office
from guild.facts.preview import estate_of, stipend_for
from guild.facts.shapes import AdventureFacts, Phase, facts_of
from guild.rules.debriefing import Loot, Objection, Report
from guild.rules.pay import Gold, Tokens

MOST_LOOT = 200

Worth = Annotated[Gold, Field(title="The worth in gold")]


def _report(desk: Desk) -> Report:
    adventure = facts_of(desk.snapshot).adventure
    return adventure.report if adventure else Report()


class Recording(AdventureAction):
    phases: ClassVar[tuple[Phase, ...]] = ("debriefing",)

    def act(self, office: Office, adventure: AdventureFacts) -> None:
        report = adventure.report.copied()
        sentence = self.record(report, office, adventure)
        if report == adventure.report:
            raise AlreadySo
        row_of(adventure).update(report=report.model_dump_json())
        office.desk.say(sentence, concerns=self.concerns(office))

    def concerns(self, office: Office) -> list[int]:
        return []

    def record(self, report: Report, office: Office, adventure: AdventureFacts) -> str:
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

    def record(self, report: Report, office: Office, adventure: AdventureFacts) -> str:
        given = self.model_dump(include=set(_OUTCOMES), exclude_none=True)
        for question, answer in given.items():
            setattr(report, question, answer)
        return " ".join(_OUTCOMES[question][answer] for question, answer in given.items())


class ChooseStipend(Recording):
    op = "guild.stipend_for"

    character: Number

    def stored(self, desk: Desk) -> Mapping[str, object]:
        facts = facts_of(desk.snapshot)
        chosen = stipend_for(facts, facts.adventure) if facts.adventure else None
        return {"character": chosen} if chosen else {}

    def record(self, report: Report, office: Office, adventure: AdventureFacts) -> str:
        character = office.character(self.character)
        if not character.alive:
            raise Refusal(f"{character.name} is no longer on a roster. Choose somebody who is.")
        report.stipend_for = character.number
        return f"The GM’s stipend goes to {character.name}."


class AddLoot(Recording):
    op = "guild.add_loot"

    name: OptionalName = ""
    gold: Worth

    def record(self, report: Report, office: Office, adventure: AdventureFacts) -> str:
        if len(report.loot) >= MOST_LOOT:
            raise Refusal(f"A debriefing lists {MOST_LOOT} valuables. Add this to one of them.")
        loot = Loot(name=self.name or "Valuables", gold=self.gold)
        report.loot[f"added-{office.desk.number}"] = loot
        return f"Handed in: {loot.name}, worth {loot.gold:,} gold."


class Appraise(Recording):
    op = "guild.appraise"

    loot: Annotated[str, StringConstraints(max_length=40)]
    gold: Worth | None = None
    handed_in: bool | None = None

    def stored(self, desk: Desk) -> Mapping[str, object]:
        loot = _report(desk).loot.get(self.loot)
        return {"gold": loot.gold} if loot else {}

    def record(self, report: Report, office: Office, adventure: AdventureFacts) -> str:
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

    def stored(self, desk: Desk) -> Mapping[str, object]:
        remains = _report(desk).remains_of(self.character)
        return remains.model_dump(include={"lost", "gear_recovered"})

    def record(self, report: Report, office: Office, adventure: AdventureFacts) -> str:
        name, remains = office.character(self.character).name, report.remains_of(self.character)
        if outing_of(office, adventure, self.character).fate != "dead":
            raise Refusal(f"{name} is not dead.")
        if adventure.payments:
            report.basis = old_payouts.basis_of(office, adventure)
        saved = estate_of(office.facts, adventure, self.character).savings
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

    def record(self, report: Report, office: Office, adventure: AdventureFacts) -> str:
        character, remains = office.character(self.character), report.remains_of(self.character)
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

    def act(self, office: Office, adventure: AdventureFacts) -> None:
        if adventure.paid is None:
            return super().act(office, adventure)
        # Words that the payout overtook are still heard.
        sentence = self.record(adventure.report.copied(), office, adventure)
        late = "The job is already paid for. The GM’s chair can correct it from the payslips."
        return office.desk.say(sentence, notes=[late], concerns=self.concerns(office))

    def concerns(self, office: Office) -> list[int]:
        return [office.desk.party.chair]

    def record(self, report: Report, office: Office, adventure: AdventureFacts) -> str:
        seat = office.desk.seat
        others = [o for o in report.objections if (o.seat, o.about) != (seat, self.about)]
        report.objections = [*others, Objection(seat=seat, about=self.about, why=self.why)]
        what = "the payout"
        if self.about:
            outing, duty = duty_of(adventure, self.about)
            what = f"the verdict on {office.character(outing.character).name} as {duty.name}"
        return f"{office.desk.name} objects to {what}{': ' + self.why if self.why else '.'}"


class DropObjection(Recording):
    """Its author withdraws it, or the GM overrules it."""

    op = "guild.drop_objection"
    who = Who.ANYONE

    seat: Number
    about: Number

    def concerns(self, office: Office) -> list[int]:
        return [self.seat]

    def record(self, report: Report, office: Office, adventure: AdventureFacts) -> str:
        desk, target = office.desk, (self.seat, self.about)
        if self.seat != desk.seat and not desk.viewer.is_gm:
            raise Refusal("Only the GM can overrule somebody else’s objection.")
        if all((each.seat, each.about) != target for each in report.objections):
            raise AlreadySo
        report.objections = [o for o in report.objections if (o.seat, o.about) != target]
        if self.seat == desk.seat:
            return f"{desk.name} withdrew an objection."
        return f"{desk.name} overruled {desk.party.name(self.seat)}’s objection."


class Judge(AdventureAction):
    op = "guild.judge"
    phases = ("debriefing",)

    duty: Number
    done: bool

    def act(self, office: Office, adventure: AdventureFacts) -> None:
        outing, duty = duty_of(adventure, self.duty)
        name, report = office.character(outing.character).name, adventure.report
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
        office.desk.say(
            f"{name} {'did the job' if self.done else 'failed'} as {duty.name}.",
            notes=["The objection is upheld."] if upheld else [],
            concerns=[office.character(outing.character).seat, *upheld],
        )


ACTIONS = (
    *(Outcome, ChooseStipend, AddLoot, Appraise, SettleRemains, LetEstateStand),
    *(Object, DropObjection, Judge),
)
