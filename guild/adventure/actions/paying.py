"""Paying out, and correcting a payout by its difference."""

from typing import Annotated

from pydantic import StringConstraints

from games.engine.refusal import Refusal
from games.engine.text import count
from games.table.actions import trust
from games.table.commit.action import AlreadySo
from guild.adventure.actions import old_payouts
from guild.adventure.actions.base import AdventureAction, row_of
from guild.adventure.rules import heirlooms
from guild.adventure.rules.debriefing import Basis, Paid
from guild.adventure.rules.phases import AdventurePhase
from guild.adventure.selectors import differences
from guild.adventure.selectors.preview import Preview, preview
from guild.campaign.actions.context import GuildContext
from guild.campaign.rules.phases import Phase
from guild.campaign.selectors.state import AdventureState
from guild.fifth_edition import rests
from guild.ledger.actions import ledger
from guild.ledger.rules.kinds import PostingKind
from guild.models import PartyMember
from guild.roster.rules.fates import Fate


class PayOut(AdventureAction):
    op = "guild.pay_out"
    phases = (Phase.DEBRIEFING, Phase.DOWNTIME)

    # The fingerprint of the preview that the GM was looking at.
    preview: Annotated[str, StringConstraints(max_length=32)]

    def apply(self, context: GuildContext) -> None:
        adventure = self.current(context)
        if adventure.paid:
            if adventure.paid.preview == self.preview:
                raise AlreadySo
            raise Refusal("This job has already been paid for. Reopen it to change anything.")
        shown = preview(context.guild, adventure)
        if shown.fingerprint != self.preview:
            raise Refusal(
                "The sums changed just now, so nothing was paid. Check them, and pay again."
            )
        if shown.correction is None:
            _pay(context, adventure, shown)
        else:
            _correct(context, adventure, shown)


def _pay(context: GuildContext, adventure: AdventureState, shown: Preview) -> None:
    title = adventure.briefing.title
    _post_payout(context, adventure, shown, shown.basis.copied(), f"Payout for {title}")
    _begin_downtime(context, adventure)
    trust.establish(context, [adventure.gm, *(payee.seat for payee in shown.party)])
    earned = count(shown.payout.points, "Upgrade Point")
    context.say(
        f"{title}: the treasury pays {shown.payout.tokens:,} RT, and the Guild earns {earned}.",
        verdict="Paid.",
        tone="good" if shown.payout.points else "mixed",
        concerns=[each.seat for each in shown.names.values()],
    )


def _correct(context: GuildContext, adventure: AdventureState, shown: Preview) -> None:
    title, basis = adventure.briefing.title, old_payouts.basis_of(context, adventure)
    changes = differences.changes(context.guild, context.party, shown)
    told = tuple(each.sentence for each in changes)
    # They were told of the reopening, and this replaces that alert.
    paid_before = [each.seat for each in shown.names.values()]
    _post_payout(context, adventure, shown, basis, f"Correction for {title}", told)
    context.say(
        f"{title}: {'the difference is posted' if told else 'no purse changes'}.",
        verdict="Corrected.",
        tone="mixed",
        notes=told,
        concerns=[each.seat for each in changes if each.seat] + paid_before,
    )


def _post_payout(
    context: GuildContext,
    adventure: AdventureState,
    shown: Preview,
    basis: Basis,
    reason: str,
    told: tuple[str, ...] = (),
) -> None:
    before, payments = adventure.standing, adventure.payments + 1
    key = f"payout:{adventure.number}:{payments}"
    paid = Paid(
        payout=shown.payout,
        names=shown.names,
        preview=shown.fingerprint,
        posting=ledger.post(context, PostingKind.PAYOUT, reason, shown.movements, key=key).number,
        entry=context.number,
        guild=(before.guild if before else "") or context.snapshot.table.name,
        first_entry=before.made if before else None,
        corrections=(*before.corrections, *told) if before else (),
        written_off=shown.correction.written_off if shown.correction else {},
    )
    _move_gear(context, shown, basis)
    raised = [
        o
        for o in adventure.party
        if o.fate == Fate.ALIVE and o.character in adventure.report.fallen
    ]
    if raised:
        PartyMember.objects.filter(pk__in=[outing.id for outing in raised]).update(fate=Fate.ALIVE)
    for outing in raised:
        basis.estates.pop(outing.character, None)
    report = adventure.report.model_copy(update={"basis": basis, "stipend_for": shown.stipend_for})
    row_of(adventure).update(
        phase=AdventurePhase.PAID,
        payout=paid.model_dump_json(),
        report=report.model_dump_json(),
        payments=payments,
    )


def _move_gear(context: GuildContext, shown: Preview, basis: Basis) -> None:
    """Move the gear of the dead to or from their heirs, and record in `basis` where it is."""
    for owner, heir, back in shown.bequests:
        estate = basis.estates[owner]
        if back:
            heirlooms.take_back(context.edit_sheet(owner), context.edit_sheet(heir), estate.gear)
            estate.gear_to, estate.gear = None, ()
        else:
            estate.gear_to = heir
            estate.gear += tuple(
                heirlooms.hand_down(context.edit_sheet(owner), context.edit_sheet(heir))
            )


def _begin_downtime(context: GuildContext, adventure: AdventureState) -> None:
    guild = context.guild
    for character in guild.living(context.party):
        if context.has_edited(character.number) or not rests.is_rested(character.numbers):
            rests.long_rest(context.edit_sheet(character.number))
    if fallen := [n for n in adventure.report.fallen if not guild.characters[n].alive]:
        dead_first = sorted(
            [*guild.vacancies, *fallen], key=lambda n: guild.characters[n].sheet.fate != "dead"
        )
        context.update_guild(vacancies=dead_first)


class Reopen(AdventureAction):
    """Bring back the debriefing. No token moves until the correction is paid."""

    op = "guild.reopen"
    phases = (Phase.DOWNTIME, Phase.DEBRIEFING)

    def apply(self, context: GuildContext) -> None:
        adventure = self.current(context)
        if adventure.paid is None:
            raise AlreadySo
        report = adventure.report.copied()
        report.basis, report.objections = old_payouts.basis_of(context, adventure), []
        lines = adventure.paid.payout.lines
        report.stipend_for = next(
            (each.character for each in lines if each.kind == "stipend"), None
        )
        row_of(adventure).update(phase=AdventurePhase.DEBRIEFING, report=report.model_dump_json())
        context.say(
            f"{context.name} reopened the debriefing. Only the difference will be paid.",
            concerns=[each.seat for each in adventure.paid.names.values()],
        )


ACTIONS = (PayOut, Reopen)
