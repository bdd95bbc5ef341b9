"""The debriefing: every screen previews every sum, and the GM pays exactly those."""

from typing import NamedTuple

from games.gate.snapshot import Snapshot
from games.rules.regions import Layout, Leaf, Panel, Region, Stack
from games.rules.sight import Sight
from guild.actions.duties import duty_of
from guild.facts.preview import Preview, preview
from guild.facts.shapes import AdventureFacts, Facts, facts_of
from guild.rules.debriefing import Remains
from guild.screens import briefing, payslips
from guild.screens.payslips import Slip, Totals

# From this length, a job is offered a wage for each evening.
LONG_JOB = 3


class Controls(NamedTuple):
    """What a viewer can do with a verdict: the GM judges it, and a player objects."""

    adventure: int
    seat: int
    judges: bool


class Outcome(NamedTuple):
    adventure: int
    totals: Totals
    rating: int
    evenings: int
    # None for a job too short to be offered it.
    wage_each_evening: bool | None


class Dispute(NamedTuple):
    seat: int
    player: str
    about: int
    subject: str
    why: str


class LootView(NamedTuple):
    adventure: int
    # Each one's key, name, worth in gold, and whether it is handed in.
    items: tuple[tuple[str, str, int, bool], ...]
    percent: int
    cap: int
    totals: Totals


class Body(NamedTuple):
    character: int
    name: str
    dead: bool
    savings: int
    lost: int
    gear_recovered: bool


def _disputes(facts: Facts, sight: Sight, adventure: AdventureFacts) -> tuple[Dispute, ...]:
    found = []
    for each in adventure.report.objections:
        subject = "the payout"
        if each.about:
            outing, duty = duty_of(adventure, each.about)
            subject = f"{facts.characters[outing.character].name} as {duty.name}"
        found.append(Dispute(each.seat, sight.party.name(each.seat), each.about, subject, each.why))
    return tuple(found)


def _loot(facts: Facts, adventure: AdventureFacts, totals: Totals) -> Region:
    items = tuple((k, v.name, v.gold, v.handed_in) for k, v in adventure.report.loot.items())
    cap = adventure.briefing.rate(facts.pay).bonus * len(adventure.party)
    view = LootView(adventure.number, items, facts.house.benefits.loot_percent, cap, totals)
    return Leaf("guild-loot-list", "guild/rulings.html:loot", view)


def _rulings(facts: Facts, sight: Sight, adventure: AdventureFacts, shown: Preview) -> list[Region]:
    bodies = []
    for payee in shown.party:
        if payee.dead or payee.retiring:
            remains = adventure.report.remains.get(payee.character, Remains())
            who = (payee.character, shown.names[payee.character].name, payee.dead)
            bodies.append(Body(*who, payee.savings, remains.lost, remains.gear_recovered))
    number = adventure.number
    regions: list[Region] = [
        Leaf(
            "guild-fallen", "guild/rulings.html:fallen", (number, tuple(bodies), adventure.payments)
        )
    ]
    if facts.stipend:
        options = tuple((each.number, each.name) for each in facts.living(sight.party))
        view = (number, options, shown.stipend_for)
        regions.append(Leaf("guild-stipend", "guild/rulings.html:stipend", view))
    regions.append(briefing.amending(facts, adventure))
    if not adventure.payments:
        regions.append(Leaf("guild-resume", "guild/rulings.html:resume", number))
    return regions


def stack(name: str, slips: list[Slip], controls: Controls | None) -> Stack:
    leaves = (
        Leaf(f"guild-slip-{each.character}", "guild/payslips.html:slip", (each, controls))
        for each in slips
    )
    return Stack(name, tuple(leaves), "guild-slips")


def layout(snapshot: Snapshot, sight: Sight, adventure: AdventureFacts) -> Layout:
    facts, viewer, report = facts_of(snapshot), sight.viewer, adventure.report

    def work_out() -> tuple[Preview, tuple[Slip, ...], Totals]:
        shown = preview(facts, adventure)
        slips = payslips.slips(adventure, shown.payout, shown.names, sight.party)
        return shown, slips, payslips.totals(adventure, shown.payout)

    shown, slips, totals = sight.once("guild-preview", (facts, sight.party), work_out)
    controls = (
        None if viewer.seat is None else Controls(adventure.number, viewer.seat, viewer.is_gm)
    )
    long_job = report.wage_each_evening or report.evenings >= LONG_JOB
    per_evening = report.wage_each_evening if long_job else None
    outcome = Outcome(
        adventure.number, totals, adventure.briefing.rating, report.evenings, per_evening
    )
    head = Leaf("guild-outcome", "guild/debriefing.html:outcome", (outcome, viewer.is_gm))
    disputes = (_disputes(facts, sight, adventure), controls)
    objections = Leaf("guild-objections", "guild/debriefing.html:objections", disputes)
    # An heir's share is on the slip of the dead, so only their own player needs theirs as well.
    common = [each for each in slips if each.fate or each.character == shown.stipend_for]
    rules = Leaf("guild-payout-rules", "guild/debriefing.html:rules")
    if viewer.is_screen:
        return Layout((head, objections, stack("guild-slips", common, None)))
    if viewer.is_gm:
        paying = (adventure.number, shown.fingerprint, totals, len(report.objections))
        return Layout(
            (head, stack("guild-slips", common, controls)),
            # On the stage, an objection would move the verdicts from under the GM's hand.
            side=(objections,),
            dock=(Leaf("guild-pay", "guild/debriefing.html:pay", paying),),
            panels=(
                Panel("guild-loot", "Loot handed in", (_loot(facts, adventure, totals),)),
                Panel(
                    "guild-rulings", "Rulings", (*_rulings(facts, sight, adventure, shown), rules)
                ),
            ),
        )
    own = stack("guild-own-slips", [each for each in slips if each.seat == viewer.seat], controls)
    others = stack("guild-slips", [each for each in common if each.seat != viewer.seat], controls)
    protest = Leaf("guild-protest", "guild/debriefing.html:protest", adventure.number)
    return Layout((head, own, objections, others, protest, rules))
