"""Proposing an upgrade, building it, and taking it down again."""

from games.gate.desk import AlreadySo
from games.rules.people import Party
from games.rules.refusal import Refusal
from games.rules.text import listing
from guild.actions import ledger
from guild.actions.headquarters.motions import raise_motion, settle
from guild.actions.headquarters.purchase import Key
from guild.actions.office import GuildAction, Office
from guild.facts.headquarters import receipts
from guild.facts.shapes import Facts
from guild.models import Built, Character, Motion, Posting
from guild.rules import accounts
from guild.rules.accounts import Movement
from guild.rules.headquarters.house import House
from guild.rules.headquarters.motions import MotionFacts
from guild.rules.headquarters.plan import Upgrade


def out_of_reach(house: House, upgrade: Upgrade) -> str | None:
    if upgrade.key in house.built:
        return f"{upgrade.name} is already built."
    if upgrade.needs and upgrade.needs not in house.built:
        return f"Needs {house.plan.upgrade(upgrade.needs).title} first."
    return None


def proposal_for(facts: Facts, key: str) -> MotionFacts | None:
    return next((m for m in facts.motions if (m.kind, m.subject) == ("upgrade", key)), None)


def held_up(facts: Facts, party: Party, proposal: MotionFacts) -> str | None:
    """Why a proposal cannot be built yet. Saying nothing is no objection."""
    upgrade = facts.house.plan.upgrade(proposal.subject)
    if objectors := [party.name(seat) for seat in proposal.noes if seat in party.seated]:
        return f"{listing(objectors)} would rather not. Talk it over, or save the points."
    if facts.points < upgrade.points:
        return f"That takes {upgrade.points:,} UP, and the Guild has {facts.points:,}."
    return out_of_reach(facts.house, upgrade)


class Works(GuildAction):
    phases = ("founding", "downtime", "briefing")

    upgrade: Key


class Propose(Works):
    op = "hq.propose"

    def carry_out(self, office: Office) -> None:
        house, desk = office.facts.house, office.desk
        upgrade = house.plan.upgrade(self.upgrade)
        if reason := out_of_reach(house, upgrade):
            raise Refusal(reason)
        if proposal_for(office.facts, upgrade.key):
            raise AlreadySo
        raise_motion(office, "upgrade", upgrade.key, ayes=[desk.seat])
        desk.say(f"{desk.name} proposes {upgrade.title}, for {upgrade.points:,} UP.")


class Build(Works):
    op = "hq.build"

    def carry_out(self, office: Office) -> None:
        facts, upgrade = office.facts, office.facts.house.plan.upgrade(self.upgrade)
        proposal = proposal_for(facts, upgrade.key)
        if proposal is None:
            unasked = "Propose it first, so that the others have their say."
            raise Refusal(out_of_reach(facts.house, upgrade) or unasked)
        if reason := held_up(facts, office.desk.party, proposal):
            raise Refusal(reason)
        paid = Movement(accounts.POINTS, accounts.WORKS, upgrade.points)
        details = {"downtime": facts.downtime, "upgrade": upgrade.key, "price": upgrade.points}
        ledger.post(office, "upgrade", f"Built {upgrade.title}", [paid], details=details)
        Built.objects.create(guild_id=facts.id, key=upgrade.key)
        settle(office, proposal)
        office.desk.say(
            f"{upgrade.title}, for {upgrade.points:,} UP.",
            verdict="Built.",
            tone="good",
            notes=filter(None, (upgrade.text, upgrade.perk)),
        )


def _dependant(office: Office, posting: Posting, upgrade: Upgrade) -> str | None:
    """What stands in the way of taking an upgrade down. It reads the database, because one
    action may reverse many postings."""
    facts = office.facts
    built = frozenset(Built.objects.filter(guild=facts.id).values_list("key", flat=True))
    house = House(built, plan=facts.house.plan)
    for room in house.rooms:
        if room.needs == upgrade.key:
            return f"{room.title} rests on it. Reverse that first."
    for receipt in receipts(facts):
        if upgrade.key in receipt.details.get("uses", ()):
            return f"It has been used: {receipt.reason}. Reverse that first."
    now, then = house.benefits, house.without(upgrade.key).benefits
    drafting = facts.draft and facts.draft.number > posting.entry
    if drafting and (now.pool_size, now.recruit_purse) != (then.pool_size, then.recruit_purse):
        return "A draft has been dealt with its help, and rookies are never redealt."
    if now.extra_places > then.extra_places:
        living = Character.objects.filter(guild=facts.id, fate="alive")
        seats = list(living.values_list("seat", flat=True))
        crowded = max(map(seats.count, seats), default=0)
        if crowded > facts.base_roster_size + then.extra_places:
            return "A roster needs the extra place. Take back that draft pick first."
        if drafting and facts.drafting:
            return "A draft is filling its beds, and rookies are never redealt."
    return None


@ledger.undoes("upgrade")
def _take_down(office: Office, posting: Posting) -> None:
    facts = office.facts
    upgrade = facts.house.plan.upgrade(posting.details["upgrade"])
    if reason := _dependant(office, posting, upgrade):
        raise Refusal(f"{upgrade.name} has to stay. {reason}")
    Built.objects.filter(guild=facts.id, key=upgrade.key).delete()
    above = [each.key for each in facts.house.plan.upgrades.values() if each.needs == upgrade.key]
    Motion.objects.filter(guild=facts.id, kind="upgrade", subject__in=above).delete()
