"""The debriefing: every screen previews every sum, and the GM pays exactly those."""

from collections.abc import Iterator
from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.people import Party, Viewer
from games.engine.regions import Layout, Leaf, Panel
from games.engine.view_context import ViewContext
from games.table.commit.snapshot import Snapshot
from guild.adventure.actions.debriefing import Judge, SetOutcome, drop_error
from guild.adventure.actions.responsibilities import responsibility_of
from guild.adventure.screens import payslips, rulings
from guild.adventure.screens.payslips import Controls, Slip, Totals, stack
from guild.adventure.selectors import differences
from guild.adventure.selectors.differences import Change
from guild.adventure.selectors.preview import Preview, preview
from guild.campaign.selectors.state import AdventureState, GuildState, guild_of
from guild.sheet.screens.parts import LastWordsView

# From this length, a job is offered a wage for each evening.
LONG_JOB = 3


class OutcomeView(NamedTuple):
    adventure: int
    totals: Totals
    rating: int
    evenings: int
    # None for a job too short to be offered it.
    wage_each_evening: bool | None
    may_edit: bool


class ObjectionView(NamedTuple):
    adventure: int
    seat: int
    player: str
    about: int
    subject: str
    why: str
    own: bool
    may_drop: bool


class Paying(NamedTuple):
    adventure: int
    fingerprint: str
    totals: Totals
    objections: int
    # For a correction: how many changes it makes, and those that write something off.
    changes: int | None
    write_offs: tuple[str, ...]


class Sums(NamedTuple):
    """Everything about the payout that is the same for every viewer."""

    preview: Preview
    slips: tuple[Slip, ...]
    totals: Totals
    changes: tuple[Change, ...]


@memoised
def _sums(guild: GuildState, adventure: AdventureState, party: Party) -> Sums:
    shown = preview(guild, adventure)
    return Sums(
        shown,
        payslips.slips(adventure, shown.payout, shown.names, party.name),
        payslips.totals(adventure, shown.payout),
        differences.changes(guild, party, shown),
    )


def _outcome(snapshot: Snapshot, viewer: Viewer, adventure: AdventureState, totals: Totals) -> Leaf:
    report = adventure.report
    long_job = report.wage_each_evening or report.evenings >= LONG_JOB
    view = OutcomeView(
        adventure.number,
        totals,
        adventure.briefing.rating,
        report.evenings,
        report.wage_each_evening if long_job else None,
        may_edit=SetOutcome.why_not(snapshot, viewer) is None,
    )
    return Leaf("guild-outcome", "guild/adventure/debriefing.html:outcome", view)


def _objections(guild: GuildState, context: ViewContext, adventure: AdventureState) -> Leaf:
    views = []
    for each in adventure.report.objections:
        subject = "the payout"
        if each.about:
            outing, responsibility = responsibility_of(adventure, each.about)
            subject = f"{guild.characters[outing.character].name} as {responsibility.name}"
        views.append(
            ObjectionView(
                adventure.number,
                each.seat,
                context.party.name(each.seat),
                each.about,
                subject,
                each.why,
                own=each.seat == context.viewer.seat,
                may_drop=drop_error(context.viewer, each.seat) is None,
            )
        )
    return Leaf("guild-objections", "guild/adventure/debriefing.html:objections", tuple(views))


def _last_words(guild: GuildState, adventure: AdventureState, seat: int) -> Iterator[Leaf]:
    """A box to finish them in: the party may have come home while they were being typed."""
    for outing in adventure.party:
        who = guild.characters[outing.character]
        if who.seat == seat and not who.alive:
            view = LastWordsView(who.number, who.name, who.last_words)
            yield Leaf(
                f"guild-last-words-{who.number}", "guild/roster/character.html:last_words", view
            )


def _pay_button(adventure: AdventureState, sums: Sums) -> Leaf:
    view = Paying(
        adventure.number,
        sums.preview.fingerprint,
        sums.totals,
        len(adventure.report.objections),
        None if sums.preview.correction is None else len(sums.changes),
        tuple(each.sentence for each in sums.changes if each.short),
    )
    return Leaf("guild-pay", "guild/adventure/debriefing.html:pay", view)


def layout(snapshot: Snapshot, context: ViewContext, adventure: AdventureState) -> Layout:
    guild, viewer = guild_of(snapshot), context.viewer
    shown, slips, totals, changes = sums = _sums(guild, adventure, context.party)
    head = _outcome(snapshot, viewer, adventure, totals)
    objections = _objections(guild, context, adventure)
    # An heir's share is on the slip of the dead, so only their own player needs theirs as well.
    common = [each for each in slips if each.fate or each.character == shown.stipend_for]
    difference = Leaf("guild-difference", "guild/adventure/debriefing.html:difference", changes)
    correction = () if shown.correction is None else (difference,)
    if viewer.seat is None:
        return Layout((head, *correction, objections, stack("guild-slips", common, None)))
    controls = Controls(adventure.number, viewer.seat, Judge.why_not(snapshot, viewer) is None)
    rules = Leaf("guild-payout-rules", "guild/adventure/debriefing.html:rules")
    if viewer.is_gm:
        loot = rulings.loot(guild, adventure, shown.basis.loot_percent, totals)
        other_rulings = rulings.regions(snapshot, context, adventure, shown)
        return Layout(
            (head, stack("guild-slips", common, controls)),
            # On the stage, a new objection would shift the buttons that the GM is about to press.
            side=(*correction, objections),
            dock=(_pay_button(adventure, sums),),
            panels=(
                Panel("guild-loot", "Loot handed in", (loot,)),
                Panel("guild-rulings", "Rulings", (*other_rulings, rules)),
            ),
        )
    own = stack("guild-own-slips", [each for each in slips if each.seat == viewer.seat], controls)
    others = stack("guild-slips", [each for each in common if each.seat != viewer.seat], controls)
    protest = Leaf("guild-protest", "guild/adventure/debriefing.html:protest", adventure.number)
    last_words = _last_words(guild, adventure, viewer.seat)
    return Layout((head, *correction, *last_words, own, objections, others, protest, rules))
