"""Departure, reinforcements and return: sheets and tokens go to the job, and come back."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from games import limits
from games.gate.snapshot import Part, Run
from games.models import Entry, Game
from games.rules.refusal import Question, Refusal
from games.rules.text import count, listing
from guild.actions import drafting, duties, ledger, party
from guild.actions.briefing import AdventureAction, reverse_all, row_of
from guild.actions.headquarters import outfit
from guild.actions.office import Number, Office
from guild.facts.shapes import AdventureFacts, Facts, Outing
from guild.models import Draft, Member, PartyMember, Responsibility
from guild.rules import accounts
from guild.rules.accounts import TREASURY, Movement, pocket, purse
from guild.rules.debriefing import Report
from guild.rules.job import seam
from guild.rules.job.ruleset import JOB
from guild.rules.job.state import Duty, Job
from guild.rules.pay import Tokens


def unready(facts: Facts, adventure: AdventureFacts) -> str | None:
    """Why the party cannot leave yet."""
    if not adventure.party:
        return "Nobody has picked a character yet."
    for outing in adventure.party:
        character = facts.characters[outing.character]
        barred = adventure.briefing.objections_to(character.sheet)
        if barred and not outing.waived:
            return f"The briefing rules out {character.name}. Waive that, or have them swapped."
        if not outing.duties:
            return f"{character.name} has no Responsibility. Everyone needs at least one."
    return None


def _set_out(office: Office, going: dict[Outing, int], reason: str) -> list[seam.Traveller]:
    """Move each one's tokens to their pocket."""
    moved = [Movement(purse(o.character), pocket(o.character), n) for o, n in going.items() if n]
    if moved:
        ledger.post(office, "departure", reason, moved)
    travellers = []
    for outing, tokens in going.items():
        character = office.character(outing.character)
        held = [Duty(name=d.name, paid_if=d.paid_if, bonus=d.bonus) for d in outing.duties]
        travellers.append(
            seam.Traveller(character.number, character.seat, character.sheet, tokens, held)
        )
        if not character.named:
            office.character_row(character.number).update(named=True)
    return travellers


def _running(office: Office) -> Run:
    if office.desk.snapshot.game is None:
        raise Refusal("There is no job under way.")
    return office.desk.snapshot.game


def _list_from_the_left(office: Office, adventure: AdventureFacts) -> None:
    """People may have changed seats, or the GM, since they picked."""
    seats = party.from_the_left(office.desk.party, adventure.gm)
    places = {o.id: seats.index(office.character(o.character).seat) for o in adventure.party}
    if list(places.values()) != sorted(places.values()):
        for outing, position in places.items():
            PartyMember.objects.filter(pk=outing).update(position=position)


class Depart(AdventureAction):
    op = "guild.depart"
    phases = ("briefing",)

    def act(self, office: Office, adventure: AdventureFacts) -> None:
        facts, desk, briefing = office.facts, office.desk, adventure.briefing
        if obstacle := unready(facts, adventure):
            raise Refusal(obstacle)
        going = {outing: party.carried(facts, outing) for outing in adventure.party}
        travellers = _set_out(office, going, f"Taken along on {briefing.title}")
        terms = outfit.outfit(office, travellers) | briefing.model_dump(
            include={"client", "summary"}
        )
        desk.begin(JOB, seam.depart(briefing.title, **terms))
        row_of(adventure).update(phase="job", game=desk.number)
        _list_from_the_left(office, adventure)
        if facts.draft and not facts.drafting:
            Draft.objects.filter(pk=facts.draft.id).delete()
        names = listing(traveller.sheet.name for traveller in travellers)
        desk.say(f"{names} set out: {briefing.title}.", concerns=[each.seat for each in travellers])


class TurnBack(AdventureAction):
    """Undo a departure."""

    op = "guild.turn_back"
    phases = ("job",)

    anyway: bool = False

    def act(self, office: Office, adventure: AdventureFacts) -> None:
        desk, began = office.desk, _running(office).number
        since = Entry.objects.filter(table=desk.table_id, number__gt=began, undone=False)
        if since.filter(op__startswith=f"{JOB.key}.").exists():
            raise Refusal("The job has begun. Undo what has happened in it, or finish it.")
        failed = [duty.number for duty in adventure.duties.values() if not duty.done]
        recorded = bool(failed) or adventure.report != Report()
        dropped = "What the debriefing recorded is dropped."
        if recorded and not self.anyway:
            raise Question(f"{dropped} Turn back anyway?", "Back to the briefing", anyway=True)
        if failed:
            Responsibility.objects.filter(holder__adventure=adventure.id).update(done=True)
        reverse_all(office, adventure, "departure")
        desk.close_game()
        row_of(adventure).update(phase="briefing", game=None, report="")
        party.follow_the_seats(office, adventure, desk.party, handed_over=False)
        back = f"{desk.name} called the party back to the briefing."
        desk.say(back, notes=[dropped] if recorded else [])


def short_handed(job: Job, seats: Iterable[int]) -> list[int]:
    """The players who have nobody left in play."""
    playing = {member.seat for member in job.active.values()}
    return [seat for seat in seats if seat not in playing]


class Reinforce(AdventureAction):
    op = "guild.reinforce"
    phases = ("job",)

    character: Number
    # Without one, a card that clashes with the party's.
    card: Number | None = None
    advance: Annotated[Tokens | None, Field(title="The advance")] = None

    def act(self, office: Office, adventure: AdventureFacts) -> None:
        facts, desk = office.facts, office.desk
        character, job = (
            office.at_home(office.character(self.character)),
            desk.edit(_running(office)),
        )
        if character.seat not in short_handed(job, party.from_the_left(desk.party, adventure.gm)):
            raise Refusal(f"{character.name} can only join for a player who has nobody in play.")
        row = PartyMember.objects.create(
            adventure_id=adventure.id,
            character_id=character.id,
            position=limits.SEATS,
            waived=True,
        )
        if self.card:
            duty = duties.chosen(office, adventure, self.card)
        else:
            (duty,) = duties.dealt(office, adventure, 1)
        outing = Outing(row.pk, character.number, None, None, True, "alive", (duty,))
        usual = adventure.briefing.rate(facts.pay).advance
        advance = usual if self.advance is None else self.advance
        notes = duties.give(office, adventure, [(outing, duty)])
        party.set_advances(office, {outing: advance})
        reason = f"Taken along on {adventure.briefing.title}"
        seam.reinforce(job, *_set_out(office, {outing: advance}, reason))
        joins = f"{character.name} joins the party, with {advance:,} RT."
        desk.say(joins, notes=notes, concerns=[character.seat])


class Return(AdventureAction):
    op = "guild.return"
    phases = ("job",)

    def act(self, office: Office, adventure: AdventureFacts) -> None:
        home = seam.homecoming(_running(office).state)
        _empty_pockets(office, adventure, home)
        fallen = [*home.deaths, *home.breakdowns, *home.retirements]
        for outing in adventure.party:
            sheet = home.sheets[outing.character]
            office.replace(outing.character, sheet)
            if outing.character in fallen:
                # Words finished at an earlier debriefing outlast a trip back to the field.
                at_home = office.character(outing.character).last_words
                in_field = home.last_words.get(outing.character, "")
                words = at_home if at_home.startswith(in_field) else in_field
                office.character_row(outing.character).update(
                    left=adventure.number, last_words=words, dismissal=[]
                )
                PartyMember.objects.filter(pk=outing.id).update(fate=sheet.fate)
            elif office.character(outing.character).last_words:
                office.character_row(outing.character).update(last_words="")
        valuables = ((each.name, each.gold) for each in home.valuables)
        wiped_out = len(home.deaths) == len(adventure.party)
        report = adventure.report.on_return(home.evenings, valuables, fallen, wiped_out)
        row_of(adventure).update(phase="debriefing", report=report.model_dump_json())
        ran = Member.objects.filter(guild=office.facts.id, seat=adventure.gm)
        ran.update(last_ran=adventure.number)
        office.desk.close_game()
        after = count(home.evenings, "evening")
        # Nobody can pick at a debriefing, and afterwards the draft would cover the payout.
        waiting = drafting.close(office)
        names = listing(map(office.desk.party.name, waiting))
        office.desk.say(
            f"{adventure.briefing.title} is over, after {after}. Time for the debriefing.",
            notes=[f"{names} can finish drafting after the payout."] if waiting else [],
            concerns=[*(office.character(o.character).seat for o in adventure.party), *waiting],
        )


def _empty_pockets(office: Office, adventure: AdventureFacts, home: seam.Homecoming) -> None:
    moved = [
        Movement(pocket(who), TREASURY if to is None else pocket(to), tokens, what)
        for who, tokens, what, to in home.spends
    ]
    gains = accounts.net(moved)
    for outing in adventure.party:
        own = pocket(outing.character)
        if left := office.facts.balance(own) + gains[own]:
            moved.append(Movement(own, purse(outing.character), left, "Brought home"))
    if moved:
        ledger.post(office, "field", f"Expenses on {adventure.briefing.title}", moved)


class Resume(AdventureAction):
    """Undo a return. What the debriefing has recorded waits for the next one."""

    op = "guild.resume"
    phases = ("debriefing",)
    writes = Part.CAMPAIGN | Part.GAMES

    anyway: bool = False

    def act(self, office: Office, adventure: AdventureFacts) -> None:
        desk = office.desk
        if adventure.payments:
            raise Refusal("This job has been paid for once, so the party cannot go back to it.")
        raised = listing(c.name for c in map(office.character, adventure.report.fallen) if c.alive)
        undone = f"In the field, {raised} will be out of play again."
        if raised and not self.anyway:
            raise Question(f"{undone} Go back anyway?", "Back to the field", anyway=True)
        reverse_all(office, adventure, "field")
        for outing in adventure.party:
            # Until the next return, the job's own sheets say who is dead.
            office.edit(outing.character).fate = "alive"
            office.character_row(outing.character).update(left=None)
        PartyMember.objects.filter(adventure=adventure.id).update(fate="alive")
        Game.objects.filter(table=desk.table_id, number=adventure.game or 0).update(closed=None)
        row_of(adventure).update(phase="job")
        desk.say(f"{desk.name} sent the party back to the job.", notes=[undone] if raised else [])


ACTIONS = (Depart, TurnBack, Reinforce, Return, Resume)
