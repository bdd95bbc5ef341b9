"""What the headquarters sends along with a party."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from games.engine.refusal import Refusal
from guild.campaign.actions.context import GuildContext
from guild.campaign.selectors.loading import departed
from guild.fifth_edition import inventory, library, loot
from guild.fifth_edition.model import Item
from guild.headquarters.rules.motions import MotionKind
from guild.headquarters.selectors.lookups import Receipt, receipts
from guild.job.rules.handover import Traveller
from guild.job.rules.state import Perk
from guild.ledger.actions import ledger
from guild.ledger.actions.records import mark_milestone
from guild.ledger.rules.kinds import PostingKind
from guild.models import Motion, Posting
from guild.roster.rules.fates import Fate

ON_LOAN = " (on loan)"
MOST_LEGENDS = 20


def _refund_those_who_stay(context: GuildContext, services: Sequence[Receipt]) -> None:
    """A charm or a loan is no use to a character who was swapped out of the party."""
    guild = context.guild
    for each in services:
        personal = "perk" not in each.details
        if personal and guild.adventure and not guild.adventure.outing(each.character or 0):
            ledger.reverse(context, Posting.objects.get(guild=guild.id, number=each.number))


def _lent(name: str, homebrew: Mapping[str, str]) -> Item:
    """The magic item of that name. Anything else is the table's to describe."""
    item = Item(name=name)
    with suppress(Refusal):
        item = next((each for each in loot.read(name, homebrew=homebrew).items if each.magic), item)
    # A plus is shown after the name, so it must not be in it as well.
    name = item.name if item.bonus else name
    # Having a worth makes it Guild property, which is handed in on the party's return.
    return item.model_copy(update={"name": name + ON_LOAN, "count": 1, "worth": 0})


def _equipped(
    plain: Traveller, services: Sequence[Receipt], homebrew: Mapping[str, str]
) -> Traveller:
    """The same traveller, with whatever they bought from the Study or borrowed from the Vault."""
    own = [each.details for each in services if each.character == plain.character]
    loans = [details["loan"] for details in own if "loan" in details]
    sheet = plain.sheet.copied() if loans else plain.sheet
    for name in loans:
        inventory.put(sheet, _lent(name, homebrew))
    bought = [details["once"] for details in own]
    return plain._replace(
        sheet=sheet, charms=bought.count("charm"), observatory_rests=bought.count("observatory")
    )


def outfit(context: GuildContext, party: Sequence[Traveller]) -> dict[str, Any]:
    """Settle open loans and services, and return the headquarters' arguments to `depart`."""
    guild, house = context.guild, context.guild.house
    services = receipts(guild, kind=PostingKind.SERVICE)[::-1]
    mark_milestone(context)
    if any(each.kind == MotionKind.LOAN for each in guild.motions):
        Motion.objects.filter(guild=guild.id, kind=MotionKind.LOAN).delete()
    _refund_those_who_stay(context, services)
    arranged = [each.details for each in services]
    perks = [Perk(name=room.name, text=room.perk) for room in house.rooms if room.perk]
    perks += [Perk(**details["perk"]) for details in arranged if "perk" in details]
    homebrew = library.homebrew_in(context.snapshot.keepsakes)
    rerolls = house.benefits.legend_rerolls
    dead = departed(guild.id, [Fate.DEAD], MOST_LEGENDS) if rerolls else []
    return {
        "party": [_equipped(each, services, homebrew) for each in party],
        "gold_rate": house.gold_rate,
        "perks": perks,
        "containers": dict(each["container"] for each in arranged if "container" in each),
        "legend_rerolls": rerolls,
        "legends": [each.name for each in dead],
        "tables": guild.harm_tables,
    }
