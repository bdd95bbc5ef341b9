"""Drafts: Session Zero, newcomers, larger rosters and replacing the fallen."""

from collections.abc import Collection, Sequence

from django.db.models import Q

from games.engine.commands import Who
from games.engine.people import Party, Viewer
from games.engine.refusal import Refusal
from games.models import rows
from games.table.actions import trust
from games.table.commit.action import AlreadySo
from games.table.commit.snapshot import Snapshot
from guild.campaign.actions.context import STILL_COPYING, GuildAction, GuildContext, Number, columns
from guild.campaign.rules.copying import Copying
from guild.campaign.rules.phases import Phase
from guild.campaign.selectors.state import GuildState, LatestDraft, guild_of
from guild.fifth_edition.growth import outfitted
from guild.fifth_edition.library import homebrew_in
from guild.fifth_edition.model import Sheet
from guild.ledger.actions import ledger
from guild.ledger.rules import accounts
from guild.ledger.rules.accounts import Movement
from guild.ledger.rules.kinds import PostingKind
from guild.models import Character, Draft, Member, PartyMember, Posting, Rookie
from guild.roster.actions import estates
from guild.roster.rules import draft
from guild.roster.rules.draft import DraftKind, DraftState, Pick, Turn
from guild.roster.rules.fates import Fate
from guild.roster.rules.rookies import roll_rookie


def drafters(guild: GuildState, party: Party, dealer: int | None) -> list[int]:
    """Whose places a draft would fill.

    A job is not interrupted: a player drafts alone, and the GM deals only to those sitting out.
    The places of somebody whose characters are still on paper are kept for those.
    """
    free = [seat for seat in party.seated if seat in guild.recruiting]
    if guild.phase != Phase.JOB or guild.adventure is None:
        return free
    if dealer != party.chair:
        return [seat for seat in free if seat == dealer]
    playing = {guild.characters[outing.character].seat for outing in guild.adventure.party}
    return [seat for seat in free if seat not in {*playing, party.chair, guild.adventure.gm}]


class Drafting(GuildAction):
    phases = (Phase.FOUNDING, Phase.DOWNTIME, Phase.BRIEFING, Phase.JOB)


class Deal(Drafting):
    op = "guild.deal"

    @classmethod
    def state_error(cls, snapshot: Snapshot, viewer: Viewer) -> str | None:
        guild, party = guild_of(snapshot), snapshot.table.party
        if guild.catching_up:
            return STILL_COPYING
        if guild.drafting:
            return "The rookies are already dealt."
        if not guild.founded and len(party.ring) < 2:
            return "A guild needs at least two members. Invite somebody first."
        if not drafters(guild, party, viewer.seat):
            if guild.with_room.isdisjoint(party.seated):
                return "Every roster is full."
            if guild.phase == Phase.JOB:
                return "The other places wait until after the job."
            return "The free places are kept for characters who are still on paper."
        return super().state_error(snapshot, viewer)

    def apply(self, context: GuildContext) -> None:
        guild = context.guild
        seats = drafters(guild, context.party, context.seat)
        state = _replacements(guild, context.party, seats) or _rounds(context, seats)
        taken = {each.name.split()[0] for each in guild.characters.values()}
        if guild.draft:
            discard(guild.draft)
        row = Draft.objects.create(
            guild_id=guild.id, number=context.number, state=state.model_dump_json()
        )
        rookies, homebrew = [], homebrew_in(context.snapshot.keepsakes)
        for position in range(state.rookies_needed):
            sheet = roll_rookie(
                guild.rookie_tables, context.dice, taken, homebrew, bare=position not in state.pool
            )
            taken.add(sheet.name.split()[0])
            rookies.append(
                {"draft": row.pk, "position": position, "sheet": sheet.model_dump_json()}
            )
        rows.insert(Rookie, rookies)
        if not guild.founded:
            context.update_guild(founded=True)
            trust.establish(context, context.party.seated)
        order = ", ".join(f"{context.party.name(seat)} {roll}" for seat, roll in state.initiative)
        first = context.party.name(state.turns[0].seat)
        context.say(
            f"{state.title}: the applicants are in, and {first} picks first.",
            notes=[f"Initiative: {order}."] if order else [],
            concerns=(turn.seat for turn in state.turns),
        )


def discard(old: LatestDraft) -> None:
    rows.delete(Rookie, [{"draft": old.id}])
    rows.delete(Draft, [{"id": old.id}])


def _replacements(guild: GuildState, party: Party, seats: Collection[int]) -> DraftState | None:
    fallen = (each for each in guild.unreplaced(party) if each.seat in seats)
    turns = tuple(Turn(seat=each.seat, replaces=each.number) for each in fallen)
    if not turns:
        return None
    size = guild.house.benefits.pool_size
    return DraftState(title=DraftKind.REPLACING, pool_size=size, refills=False, turns=turns)


def _rounds(context: GuildContext, seats: Collection[int]) -> DraftState:
    guild = context.guild
    places = {seat: guild.room(seat) for seat in seats}
    names = {seat: context.party.name(seat) for seat in places}
    initiative = draft.roll_initiative(names, context.dice) if len(places) > 1 else []
    return DraftState(
        title=DraftKind.RECRUITING if guild.founded else DraftKind.SESSION_ZERO,
        pool_size=guild.house.benefits.pool_size,
        refills=True,
        initiative=tuple(initiative),
        turns=draft.snake([seat for seat, _ in initiative] or list(places), places),
    )


def record(current: LatestDraft, picks: Sequence[Pick], party: Party) -> list[int]:
    """Store the picks, passing the turns of anyone who has left. Returns who is next, if anyone."""
    state = current.state.with_picks(picks)
    while state.turn and state.turn.seat not in party.seated:
        state = state.with_picks([*state.picks, Pick()])
    rows.update(Draft, {current.id: {"state": state.model_dump_json()}})
    _outfit(current.id, {*state.pool} - current.pool.keys())
    return [state.turn.seat] if state.turn else []


def _outfit(draft_id: int, positions: Collection[int]) -> None:
    """Choosing gear takes no dice and most of the time, so it waits until a rookie is shown."""
    dealt = Rookie.objects.filter(draft=draft_id, position__in=positions)
    for pk, text in dealt.values_list("pk", "sheet") if positions else ():
        if not (sheet := Sheet.model_validate_json(text)).items:
            rows.update(Rookie, {pk: {"sheet": outfitted(sheet).model_dump_json()}})


def close(context: GuildContext) -> list[int]:
    """Skip whatever picks are left. Returns whose they were."""
    current = context.guild.draft
    if current is None or not context.guild.drafting:
        return []
    left = current.state.turns[len(current.state.picks) :]
    record(current, [*current.state.picks, *(Pick() for _ in left)], context.party)
    return list(dict.fromkeys(turn.seat for turn in left))


class OnTurn(Drafting):
    # The draft's number, and the turn's place in it.
    draft: Number
    turn: Number

    def current(self, guild: GuildState) -> LatestDraft:
        if guild.draft is None or guild.draft.number != self.draft:
            raise Refusal("That draft is over. Nothing was changed.")
        return guild.draft

    def due(self, guild: GuildState) -> tuple[LatestDraft, Turn]:
        current = self.current(guild)
        if current.state.turn is None or self.turn != len(current.state.picks):
            raise Refusal("The draft has moved on from that pick. Look at the cards again.")
        return current, current.state.turn


class TakeRookie(OnTurn):
    op = "guild.pick"

    rookie: Number

    def apply(self, context: GuildContext) -> None:
        guild = context.guild
        current, turn = self.due(guild)
        if turn.seat != context.seat:
            raise Refusal(f"It is {context.party.name(turn.seat)}’s pick. Wait for your turn.")
        if self.rookie not in current.pool:
            raise Refusal("That rookie is not on the table. Pick one who is.")
        if not guild.room(turn.seat):
            raise Refusal(f"{context.name}’s roster is full. The GM can skip this pick.")
        sheet, number = current.pool[self.rookie], context.next_character_number()
        Character.objects.create(
            guild_id=guild.id,
            number=number,
            seat=turn.seat,
            joined=guild.downtime,
            **columns(sheet),
        )
        if guild.may_copy(turn.seat):
            Member.objects.filter(guild=guild.id, seat=turn.seat).update(copying=Copying.DONE)
        pick = Pick(rookie=self.rookie, character=number)
        wanted = record(current, [*current.state.picks, pick], context.party)
        if current.state.title == DraftKind.SESSION_ZERO:
            # If a newcomer dealt, that established nobody. An established member's pick does.
            trust.establish(context, (each.seat for each in current.state.turns))
        notes = estates.release_trust(context, turn.seat, number, sheet.name)
        if turn.replaces is not None:
            context.update_guild(vacancies=[n for n in guild.vacancies if n != turn.replaces])
            notes += _signing_purse(context, turn.replaces, number, sheet.name)
        what = f"{sheet.ancestry} {sheet.careers[0].facts.name}"
        context.say(f"{context.name} drafted {sheet.name}, {what}.", notes=notes, concerns=wanted)


def _signing_purse(context: GuildContext, replaced: int, rookie: int, name: str) -> list[str]:
    tokens = context.guild.house.benefits.recruit_purse
    if not tokens or context.character(replaced).sheet.fate != "dead":
        return []
    paid = [Movement(accounts.TREASURY, accounts.purse(rookie), tokens)]
    ledger.post(context, PostingKind.RECRUIT, f"{name}’s signing purse", paid, character=rookie)
    return [f"The Recruiting Office pays {name} {tokens:,} RT."]


class SkipTurn(OnTurn):
    op = "guild.skip"
    who = Who.GM

    def apply(self, context: GuildContext) -> None:
        current, turn = self.due(context.guild)
        wanted = record(current, [*current.state.picks, Pick()], context.party)
        name = context.party.name(turn.seat)
        context.say(
            f"{name}’s pick was skipped. The place stays open for a later draft.",
            concerns=[turn.seat, *wanted],
        )


def last_pick(state: DraftState, party: Party) -> int | None:
    """The turn that can be undone: the latest, not counting those of people who have left."""
    for at in reversed(range(len(state.picks))):
        if state.turns[at].seat in party.seated:
            return at
        if state.picks[at].character:
            break
    return None


def undo_error(viewer: Viewer, turn: Turn) -> str | None:
    if turn.seat != viewer.seat and not viewer.is_gm:
        return "Only the GM can undo somebody else’s pick."
    return None


class UndoPick(OnTurn):
    op = "guild.unpick"

    def apply(self, context: GuildContext) -> None:
        guild = context.guild
        current = self.current(guild)
        state = current.state
        if self.turn >= len(state.picks):
            raise AlreadySo
        if self.turn != last_pick(state, context.party):
            raise Refusal("Somebody has picked since. Undo their pick first.")
        turn, pick = state.turns[self.turn], state.picks[self.turn]
        if reason := undo_error(context.viewer, turn):
            raise Refusal(reason)
        if pick.character is not None:
            _undraft(context, current, pick.character)
            if turn.replaces is not None and not context.character(turn.replaces).alive:
                context.update_guild(vacancies=[turn.replaces, *guild.vacancies])
        record(current, state.picks[: self.turn], context.party)
        whose = context.party.name(turn.seat)
        context.say(
            f"{context.name} undid {whose}’s pick. The same cards are back on the table.",
            concerns=[turn.seat],
        )


def _undraft(context: GuildContext, current: LatestDraft, number: int) -> None:
    rookie, purse = context.character(number), accounts.purse(number)
    if not rookie.alive:
        raise Refusal(f"{rookie.name} has already left the roster, so that pick stands.")
    if PartyMember.objects.filter(character=rookie.id).exists():
        raise Refusal(f"{rookie.name} has joined a party. Take them out of it first.")
    since = Posting.objects.filter(
        guild=context.guild.id, adventure__gte=rookie.joined, entry__gt=current.number
    )
    theirs = since.filter(Q(character=number) | Q(transfers__target=purse)).distinct()
    for posting in theirs.standing().newest_first():
        if posting.kind == PostingKind.PAYOUT:
            raise Refusal(f"{rookie.name} has been paid since, so that pick stands.")
        if posting.kind not in (PostingKind.RECRUIT, PostingKind.TRUST):
            raise Refusal(f"That pick stands until this is reversed: “{posting.reason}”.")
        ledger.reverse(context, posting)
    row = context.character_row(number)
    if theirs.exists():
        retired = rookie.sheet.model_copy(update={"fate": "retired"})
        row.update(**columns(retired) | {"fate": Fate.UNDRAFTED})
    else:
        row.delete()


ACTIONS = (Deal, TakeRookie, SkipTurn, UndoPick)
