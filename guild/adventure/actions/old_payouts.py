"""Reconstruct the `Basis` of a payout made by version 1, which did not store one."""

from dataclasses import replace

from games.models import Game
from guild.adventure.rules.debriefing import Basis, Estate
from guild.adventure.rules.payout import Payout
from guild.adventure.selectors.preview import basis_now
from guild.campaign.actions.context import GuildContext
from guild.campaign.selectors.state import AdventureState
from guild.headquarters.selectors.lookups import receipts
from guild.job.rules import handover
from guild.job.rules.state import Job
from guild.ledger.rules.kinds import PostingKind
from guild.roster.rules.fates import Fate


def basis_of(context: GuildContext, adventure: AdventureState) -> Basis:
    """For an adventure that has been paid for at least once."""
    if adventure.report.basis:
        return adventure.report.basis.copied()
    guild = context.guild
    basis = basis_now(guild, adventure)
    if paid := adventure.standing:
        since = {each.details["upgrade"] for each in receipts(guild, kind=PostingKind.UPGRADE)}
        house = replace(guild.house, built=guild.house.built - since)
        basis.loot_percent = house.benefits.loot_percent
        basis.stipend = any(line.kind == "stipend" for line in paid.payout.lines)
        for number, estate in basis.estates.items():
            _estate_from_lines(paid.payout, number, estate)
    _trace_gear(context, adventure, basis)
    return basis


def _estate_from_lines(payout: Payout, character: int, estate: Estate) -> None:
    own = [line for line in payout.lines if line.character == character]
    shares = [line for line in payout.lines if (line.kind, line.origin) == ("estate", character)]
    left = [line for line in own if line.kind in ("lost", "trust")]
    earned = sum(line.amount for line in own if line not in left)
    estate.savings = sum(line.amount for line in (*shares, *left)) - earned
    if any(line.kind == "trust" for line in left):
        estate.heirs = ()
    elif shares:
        estate.heirs = tuple(line.character for line in shares)


def _trace_gear(context: GuildContext, adventure: AdventureState, basis: Basis) -> None:
    """What the dead came home with, and no longer have, went to the first heir."""
    dead = [each.character for each in adventure.party if each.fate == Fate.DEAD]
    game = Game.objects.filter(table=context.table_id, number=adventure.game or 0).first()
    if not (dead and game):
        return
    sheets = handover.homecoming(Job.model_validate_json(game.state)).sheets
    for number in dead:
        estate, has = basis.estates[number], context.character(number).sheet.items
        gear = tuple(item for key, item in sheets[number].items.items() if key not in has)
        if gear and estate.heirs:
            estate.gear_to, estate.gear = estate.heirs[0], gear
