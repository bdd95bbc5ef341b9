"""Departure, reinforcements and return: sheets and tokens go to the job, and come back."""

from collections.abc import Iterable
from textwrap import shorten
from typing import Annotated

from pydantic import Field

from games import limits
from games.engine.people import Viewer
from games.engine.refusal import NeedsConfirmation, Refusal
from games.engine.text import LINE_LIMIT, count, listing
from games.models import Entry, Game, rows
from games.table.commit.snapshot import OpenGame, Part, Snapshot
from guild import models
from guild.adventure.actions import party, responsibilities
from guild.adventure.actions.base import AdventureAction, empty_party_error, reverse_all, row_of
from guild.adventure.rules.debriefing import Report
from guild.adventure.rules.pay import Tokens
from guild.adventure.rules.phases import AdventurePhase
from guild.campaign.actions.context import GuildContext, Number
from guild.campaign.rules.phases import Phase
from guild.campaign.selectors.state import AdventureState, Outing, guild_of
from guild.headquarters.actions import outfit
from guild.job.registration import JOB
from guild.job.rules import handover
from guild.job.rules.moves.staging import StartJobScene
from guild.job.rules.state import Job, Memory, Responsibility
from guild.ledger.actions import ledger
from guild.ledger.rules import accounts
from guild.ledger.rules.accounts import TREASURY, Movement, pocket, purse
from guild.ledger.rules.kinds import PostingKind
from guild.ledger.selectors import history
from guild.models import Member, PartyMember
from guild.roster.actions import drafting
from guild.roster.rules.fates import Fate

# How many of the guild's past jobs go along, for ideas.
REMEMBERED = 3


def _set_out(
    context: GuildContext, going: dict[Outing, int], reason: str
) -> list[handover.Traveller]:
    """Move each character's tokens from purse to pocket, and describe them for the job."""
    moved = [Movement(purse(o.character), pocket(o.character), n) for o, n in going.items() if n]
    if moved:
        ledger.post(context, PostingKind.DEPARTURE, reason, moved)
    travellers = []
    for outing, tokens in going.items():
        character = context.character(outing.character)
        held = [
            Responsibility(name=d.name, paid_if=d.paid_if, bonus=d.bonus)
            for d in outing.responsibilities
        ]
        travellers.append(
            handover.Traveller(character.number, character.seat, character.sheet, tokens, held)
        )
        if not character.named:
            context.update_characters([character], named=True)
    return travellers


def _open_job(context: GuildContext) -> OpenGame:
    if context.snapshot.game is None:
        raise Refusal("There is no job under way.")
    return context.snapshot.game


def _reorder_party(context: GuildContext, adventure: AdventureState) -> None:
    """List it clockwise from the GM's left again: the seating or the GM may have changed."""
    seats = party.from_the_left(context.party, adventure.gm)
    places = {o.id: seats.index(context.character(o.character).seat) for o in adventure.party}
    if list(places.values()) != sorted(places.values()):
        rows.update(PartyMember, {pk: {"position": place} for pk, place in places.items()})


def _memories(guild_id: int, adventure: int) -> tuple[Memory, ...]:
    """Newest first."""
    return tuple(
        Memory(
            title=each.briefing.title,
            client=each.briefing.client,
            succeeded=each.report.succeeded,
            dead=next((who.name for who in each.party if who.fate == Fate.DEAD), ""),
        )
        for each in reversed(history.episodes(guild_id, adventure - REMEMBERED, adventure - 1))
    )


def _scenes_played(context: GuildContext) -> tuple[str, ...]:
    since = Entry.objects.filter(table=context.table_id, number__gt=_open_job(context).number)
    started = since.filter(op=StartJobScene.op, undone=False).order_by("number")
    return tuple(
        shorten(text, LINE_LIMIT) for text in started.values_list("text", flat=True) if text
    )


class Depart(AdventureAction):
    op = "guild.depart"
    phases = (Phase.BRIEFING,)

    @classmethod
    def state_error(cls, snapshot: Snapshot, viewer: Viewer) -> str | None:
        guild = guild_of(snapshot)
        if reason := super().state_error(snapshot, viewer) or empty_party_error(guild):
            return reason
        adventure = guild.adventure
        assert adventure is not None
        for outing in adventure.party:
            character = guild.characters[outing.character]
            if adventure.briefing.objections_to(character.sheet) and not outing.waived:
                return f"The briefing rules out {character.name}. Waive that, or have them swapped."
            if not outing.responsibilities:
                return f"{character.name} has no Responsibility. Everyone needs at least one."
        return None

    def apply(self, context: GuildContext) -> None:
        adventure = self.current(context)
        guild, briefing = context.guild, adventure.briefing
        going = {outing: party.carried(guild, outing) for outing in adventure.party}
        travellers = _set_out(context, going, f"Taken along on {briefing.title}")
        terms = outfit.outfit(context, travellers)
        # A deadline or a prototype matters most in the field.
        summary = "\n\n".join(filter(None, (briefing.summary, briefing.terms)))
        job = handover.depart(briefing.title, client=briefing.client, summary=summary, **terms)
        job.memories = _memories(guild.id, adventure.number)
        job.storyline.follow(context.sender, adventure.outline_for(context.sender))
        context.begin(JOB, job)
        row_of(adventure).update(phase=AdventurePhase.JOB, game=context.number)
        _reorder_party(context, adventure)
        if guild.draft and not guild.drafting:
            drafting.discard(guild.draft)
        names = listing(traveller.sheet.name for traveller in travellers)
        context.say(
            f"{names} set out: {briefing.title}.", concerns=[each.seat for each in travellers]
        )


class TurnBack(AdventureAction):
    """Undo a departure."""

    op = "guild.turn_back"
    phases = (Phase.JOB,)

    anyway: bool = False

    def apply(self, context: GuildContext) -> None:
        adventure = self.current(context)
        began = _open_job(context).number
        since = Entry.objects.filter(table=context.table_id, number__gt=began, undone=False)
        if since.filter(op__startswith=f"{JOB.key}.").exists():
            raise Refusal("The job has begun. Undo what has happened in it, or finish it.")
        failed = [
            responsibility.number
            for responsibility in adventure.responsibilities.values()
            if not responsibility.done
        ]
        recorded = bool(failed) or adventure.report != Report()
        dropped = "What the debriefing recorded is dropped."
        if recorded and not self.anyway:
            raise NeedsConfirmation(
                f"{dropped} Turn back anyway?", "Back to the briefing", anyway=True
            )
        if failed:
            models.Responsibility.objects.filter(holder__adventure=adventure.id).update(done=True)
        reverse_all(context, adventure, PostingKind.DEPARTURE)
        context.close_game()
        row_of(adventure).update(phase=AdventurePhase.BRIEFING, game=None, report="")
        party.follow_the_seats(context, adventure, context.party, handed_over=False)
        back = f"{context.name} called the party back to the briefing."
        context.say(back, notes=[dropped] if recorded else [])


def short_handed(job: Job, seats: Iterable[int]) -> list[int]:
    """The players who have nobody left in play."""
    playing = {member.seat for member in job.active.values()}
    return [seat for seat in seats if seat not in playing]


class Reinforce(AdventureAction):
    op = "guild.reinforce"
    phases = (Phase.JOB,)

    character: Number
    # Without one, a card that clashes with the party's.
    card: Number | None = None
    advance: Annotated[Tokens | None, Field(title="The advance")] = None

    def apply(self, context: GuildContext) -> None:
        adventure = self.current(context)
        guild = context.guild
        character = context.at_home(context.character(self.character))
        job = context.edit_game(_open_job(context))
        players = party.from_the_left(context.party, adventure.gm)
        if character.seat not in short_handed(job, players):
            raise Refusal(f"{character.name} can only join for a player who has nobody in play.")
        row = PartyMember.objects.create(
            adventure_id=adventure.id,
            character_id=character.id,
            position=limits.SEATS,
            waived=True,
        )
        if self.card:
            responsibility = responsibilities.chosen(context, adventure, self.card)
        else:
            (responsibility,) = responsibilities.dealt(context, adventure, 1)
        outing = Outing(row.pk, character.number, None, None, True, Fate.ALIVE, (responsibility,))
        usual = adventure.briefing.rate(guild.pay).advance
        advance = usual if self.advance is None else self.advance
        notes = responsibilities.give(context, adventure, [(outing, responsibility)])
        party.set_advances(context, {outing: advance})
        reason = f"Taken along on {adventure.briefing.title}"
        handover.reinforce(job, *_set_out(context, {outing: advance}, reason))
        joins = f"{character.name} joins the party, with {advance:,} RT."
        context.say(joins, notes=notes, concerns=[character.seat])


class Return(AdventureAction):
    op = "guild.return"
    phases = (Phase.JOB,)

    def apply(self, context: GuildContext) -> None:
        adventure = self.current(context)
        home = handover.homecoming(_open_job(context).state)
        _empty_pockets(context, adventure, home)
        fallen = [*home.deaths, *home.breakdowns, *home.retirements]
        for outing in adventure.party:
            sheet = home.sheets[outing.character]
            context.replace_sheet(outing.character, sheet)
            if outing.character in fallen:
                # Words finished at an earlier debriefing outlast a trip back to the field.
                at_home = context.character(outing.character).last_words
                in_field = home.last_words.get(outing.character, "")
                words = at_home if at_home.startswith(in_field) else in_field
                context.character_row(outing.character).update(
                    left=adventure.number, last_words=words, dismissal=[]
                )
                PartyMember.objects.filter(pk=outing.id).update(fate=sheet.fate)
            elif context.character(outing.character).last_words:
                context.character_row(outing.character).update(last_words="")
        valuables = ((each.name, each.gold) for each in home.valuables)
        wiped_out = len(home.deaths) == len(adventure.party)
        report = adventure.report.on_return(home.evenings, valuables, fallen, wiped_out)
        report.scenes = _scenes_played(context)
        row_of(adventure).update(phase=AdventurePhase.DEBRIEFING, report=report.model_dump_json())
        ran = Member.objects.filter(guild=context.guild.id, seat=adventure.gm)
        ran.update(last_ran=adventure.number)
        context.close_game()
        after = count(home.evenings, "evening")
        # Nobody can pick at a debriefing, and afterwards the draft would cover the payout.
        waiting = drafting.close(context)
        names = listing(map(context.party.name, waiting))
        context.say(
            f"{adventure.briefing.title} is over, after {after}. Time for the debriefing.",
            notes=[f"{names} can finish drafting after the payout."] if waiting else [],
            concerns=[*(context.character(o.character).seat for o in adventure.party), *waiting],
        )


def _empty_pockets(
    context: GuildContext, adventure: AdventureState, home: handover.Homecoming
) -> None:
    moved = [
        Movement(pocket(who), TREASURY if to is None else pocket(to), tokens, what)
        for who, tokens, what, to in home.spends
    ]
    gains = accounts.net(moved)
    for outing in adventure.party:
        own = pocket(outing.character)
        if left := context.guild.balance(own) + gains[own]:
            moved.append(Movement(own, purse(outing.character), left, "Brought home"))
    if moved:
        ledger.post(context, PostingKind.FIELD, f"Expenses on {adventure.briefing.title}", moved)


class Resume(AdventureAction):
    """Undo a return. What the debriefing has recorded is kept for the next return."""

    op = "guild.resume"
    phases = (Phase.DEBRIEFING,)
    writes = Part.CAMPAIGN | Part.GAMES

    anyway: bool = False

    @classmethod
    def state_error(cls, snapshot: Snapshot, viewer: Viewer) -> str | None:
        if reason := super().state_error(snapshot, viewer):
            return reason
        adventure = guild_of(snapshot).adventure
        if adventure and adventure.payments:
            return "This job has been paid for once, so the party cannot go back to it."
        return None

    def apply(self, context: GuildContext) -> None:
        adventure = self.current(context)
        raised = listing(c.name for c in map(context.character, adventure.report.fallen) if c.alive)
        undone = f"In the field, {raised} will be out of play again."
        if raised and not self.anyway:
            raise NeedsConfirmation(f"{undone} Go back anyway?", "Back to the field", anyway=True)
        reverse_all(context, adventure, PostingKind.FIELD)
        for outing in adventure.party:
            # Until the next return, the job's own sheets say who is dead.
            context.edit_sheet(outing.character).fate = "alive"
            context.character_row(outing.character).update(left=None)
        PartyMember.objects.filter(adventure=adventure.id).update(fate=Fate.ALIVE)
        Game.objects.filter(table=context.table_id, number=adventure.game or 0).update(closed=None)
        row_of(adventure).update(phase=AdventurePhase.JOB)
        context.say(
            f"{context.name} sent the party back to the job.", notes=[undone] if raised else []
        )


ACTIONS = (Depart, TurnBack, Reinforce, Return, Resume)
