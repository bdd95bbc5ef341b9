"""The debriefing: every screen previews every sum, and the GM pays exactly those."""

from collections.abc import Iterator
from typing import NamedTuple

from games.engine.regions import Layout, Leaf, Panel, Region, Stack
from games.engine.view_context import ViewContext
from games.table.commit.snapshot import Snapshot
from guild.adventure.actions.responsibilities import duty_of
from guild.adventure.screens import briefing, payslips
from guild.adventure.screens.payslips import Slip, Totals
from guild.adventure.selectors import differences
from guild.adventure.selectors.differences import Change
from guild.adventure.selectors.preview import Preview, preview
from guild.campaign.selectors.state import AdventureFacts, Facts, facts_of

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
    # For somebody who has come back since the payout: whether their estate stays where it went.
    estate_stands: bool | None


class Paying(NamedTuple):
    adventure: int
    fingerprint: str
    totals: Totals
    objections: int
    # For a correction: how many changes it makes, and those that write something off.
    changes: int | None
    write_offs: tuple[str, ...]


def _disputes(facts: Facts, context: ViewContext, adventure: AdventureFacts) -> tuple[Dispute, ...]:
    found = []
    for each in adventure.report.objections:
        subject = "the payout"
        if each.about:
            outing, duty = duty_of(adventure, each.about)
            subject = f"{facts.characters[outing.character].name} as {duty.name}"
        found.append(
            Dispute(each.seat, context.party.name(each.seat), each.about, subject, each.why)
        )
    return tuple(found)


def _loot(facts: Facts, adventure: AdventureFacts, percent: int, totals: Totals) -> Region:
    items = tuple((k, v.name, v.gold, v.handed_in) for k, v in adventure.report.loot.items())
    cap = adventure.briefing.rate(facts.pay).bonus * len(adventure.party)
    view = LootView(adventure.number, items, percent, cap, totals)
    return Leaf("guild-loot-list", "guild/adventure/rulings.html:loot", view)


def _bodies(facts: Facts, adventure: AdventureFacts, shown: Preview) -> Iterator[Body]:
    for payee in shown.party:
        who, remains = (
            facts.characters[payee.character],
            adventure.report.remains_of(payee.character),
        )
        if estate := shown.basis.estates.get(who.number):
            stands = remains.estate_stands if who.alive else None
            things = (estate.savings, remains.lost, remains.gear_recovered)
            yield Body(who.number, who.name, payee.dead, *things, stands)


def _rulings(
    facts: Facts, context: ViewContext, adventure: AdventureFacts, shown: Preview
) -> list[Region]:
    number = adventure.number
    bodies = (number, tuple(_bodies(facts, adventure, shown)))
    regions: list[Region] = [Leaf("guild-fallen", "guild/adventure/rulings.html:fallen", bodies)]
    if facts.stipend_now:
        options = {each.number: each.name for each in facts.living(context.party)}
        if shown.stipend_for:
            options[shown.stipend_for] = facts.characters[shown.stipend_for].name
        view = (number, tuple(options.items()), shown.stipend_for)
        regions.append(Leaf("guild-stipend", "guild/adventure/rulings.html:stipend", view))
    regions.append(briefing.amending(facts, adventure))
    if not adventure.payments:
        regions.append(Leaf("guild-resume", "guild/adventure/rulings.html:resume", number))
    return regions


def stack(name: str, slips: list[Slip], controls: Controls | None) -> Stack:
    leaves = (
        Leaf(f"guild-slip-{each.character}", "guild/adventure/payslips.html:slip", (each, controls))
        for each in slips
    )
    return Stack(name, tuple(leaves), "guild-slips")


def _last_words(facts: Facts, adventure: AdventureFacts, seat: int | None) -> Iterator[Leaf]:
    """The party may have come home in the middle of a sentence."""
    for outing in adventure.party:
        who = facts.characters[outing.character]
        if who.seat == seat and not who.alive:
            view = (who.number, who.name, who.last_words)
            yield Leaf(
                f"guild-last-words-{who.number}", "guild/roster/character.html:last_words", view
            )


def layout(snapshot: Snapshot, context: ViewContext, adventure: AdventureFacts) -> Layout:
    facts, viewer, report = facts_of(snapshot), context.viewer, adventure.report

    def work_out() -> tuple[Preview, tuple[Slip, ...], Totals, tuple[Change, ...]]:
        shown = preview(facts, adventure)
        slips = payslips.slips(adventure, shown.payout, shown.names, context.party.name)
        changes = differences.changes(facts, context.party, shown)
        return shown, slips, payslips.totals(adventure, shown.payout), changes

    shown, slips, totals, changes = context.once("guild-preview", (facts, context.party), work_out)
    controls = (
        None if viewer.seat is None else Controls(adventure.number, viewer.seat, viewer.is_gm)
    )
    long_job = report.wage_each_evening or report.evenings >= LONG_JOB
    per_evening = report.wage_each_evening if long_job else None
    outcome = Outcome(
        adventure.number, totals, adventure.briefing.rating, report.evenings, per_evening
    )
    head = Leaf("guild-outcome", "guild/adventure/debriefing.html:outcome", (outcome, viewer.is_gm))
    disputes = (_disputes(facts, context, adventure), controls)
    objections = Leaf("guild-objections", "guild/adventure/debriefing.html:objections", disputes)
    # An heir's share is on the slip of the dead, so only their own player needs theirs as well.
    common = [each for each in slips if each.fate or each.character == shown.stipend_for]
    rules = Leaf("guild-payout-rules", "guild/adventure/debriefing.html:rules")
    correcting = shown.correction is not None
    difference = Leaf("guild-difference", "guild/adventure/debriefing.html:difference", changes)
    told = (difference,) if correcting else ()
    if viewer.is_screen:
        return Layout((head, *told, objections, stack("guild-slips", common, None)))
    if viewer.is_gm:
        paying = Paying(
            adventure.number,
            shown.fingerprint,
            totals,
            len(report.objections),
            len(changes) if correcting else None,
            tuple(each.sentence for each in changes if each.short),
        )
        loot = _loot(facts, adventure, shown.basis.loot_percent, totals)
        return Layout(
            (head, stack("guild-slips", common, controls)),
            # On the stage, an objection would move the verdicts from under the GM's hand.
            side=(*told, objections),
            dock=(Leaf("guild-pay", "guild/adventure/debriefing.html:pay", paying),),
            panels=(
                Panel("guild-loot", "Loot handed in", (loot,)),
                Panel(
                    "guild-rulings", "Rulings", (*_rulings(facts, context, adventure, shown), rules)
                ),
            ),
        )
    own = stack("guild-own-slips", [each for each in slips if each.seat == viewer.seat], controls)
    others = stack("guild-slips", [each for each in common if each.seat != viewer.seat], controls)
    protest = Leaf("guild-protest", "guild/adventure/debriefing.html:protest", adventure.number)
    epitaphs = _last_words(facts, adventure, viewer.seat)
    return Layout((head, *told, *epitaphs, own, objections, others, protest, rules))
