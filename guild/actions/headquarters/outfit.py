"""What the headquarters sends along with a party."""

from typing import Any

from guild.actions import ledger
from guild.actions.office import Office
from guild.actions.records import mark_milestone
from guild.facts.headquarters import receipts
from guild.models import Character, Motion, Posting
from guild.rules.job.seam import Traveller
from guild.rules.job.state import Perk
from guild.rules.sheet import inventory
from guild.rules.sheet.model import Item

ON_LOAN = " (on loan)"
MOST_LEGENDS = 20


def _arranged(office: Office) -> list[tuple[int | None, dict[str, Any]]]:
    found = reversed(receipts(office.facts))
    return [(each.character, each.details) for each in found if each.kind == "service"]


def _refund_those_who_stay(office: Office) -> None:
    """A charm or a loan is no use to a character who was swapped out of the party."""
    facts = office.facts
    for each in receipts(facts):
        personal = each.kind == "service" and "perk" not in each.details
        if personal and facts.adventure and not facts.adventure.outing(each.character or 0):
            ledger.reverse(office, Posting.objects.get(guild=facts.id, number=each.number))


def outfit(office: Office) -> dict[str, Any]:
    """Close the counters for a departure, and return the headquarters' arguments to `depart`."""
    facts, house = office.facts, office.facts.house
    mark_milestone(office)
    Motion.objects.filter(guild=facts.id, kind="loan").delete()
    _refund_those_who_stay(office)
    arranged = [details for _, details in _arranged(office)]
    perks = [Perk(name=room.name, text=room.perk) for room in house.rooms if room.perk]
    perks += [Perk(**details["perk"]) for details in arranged if "perk" in details]
    rerolls = house.benefits.legend_rerolls
    dead = Character.objects.filter(guild=facts.id, fate="dead").order_by("-left", "-number")
    return {
        "gold_rate": house.gold_rate,
        "perks": perks,
        "containers": dict(each["container"] for each in arranged if "container" in each),
        "legend_rerolls": rerolls,
        "legends": list(dead.values_list("name", flat=True)[:MOST_LEGENDS]) if rerolls else [],
        "tables": facts.harm_tables,
    }


def traveller(office: Office, plain: Traveller) -> Traveller:
    """The same traveller, with whatever they bought from the Study or borrowed from the Vault."""
    own = [details for character, details in _arranged(office) if character == plain.character]
    sheet = plain.sheet.model_copy(deep=True)
    for details in own:
        if "loan" in details:
            # Having a worth makes it Guild property, which is handed in on the party's return.
            inventory.put(sheet, Item(name=details["loan"] + ON_LOAN, worth=0))
    bought = [details.get("once") for details in own]
    return plain._replace(
        sheet=sheet, charms=bought.count("charm"), observatory_rests=bought.count("observatory")
    )
