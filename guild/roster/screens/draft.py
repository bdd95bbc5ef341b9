"""The draft: whose pick it is, and rookies laid side by side."""

from typing import Literal, NamedTuple

from games.engine.memo import memoised
from games.engine.people import Person
from games.engine.regions import Layout, Leaf, Region, Stack
from games.engine.text import count, listing
from games.engine.view_context import ViewContext
from games.table.commit.registry import Page
from games.table.commit.snapshot import Snapshot
from guild import KEY
from guild.campaign.rules.phases import Phase
from guild.campaign.selectors.state import GuildState, LatestDraft, guild_of
from guild.fifth_edition import growth
from guild.fifth_edition.model import Sheet
from guild.fifth_edition.numbers import Numbers
from guild.fifth_edition.srd import ABILITIES
from guild.roster.actions.drafting import Deal, SkipTurn, UndoPick, drafters, last_pick, undo_error
from guild.roster.rules.draft import Turn
from guild.roster.screens import badges


class Score(NamedTuple):
    key: str
    name: str
    rolled: int
    score: int
    # Nobody else on the table has it as high.
    best: bool
    # The class needs it.
    key_ability: bool


class RookieView(NamedTuple):
    position: int
    name: str
    ancestry: str
    calling: str
    archetype: str
    scores: tuple[Score, ...]
    hp: int
    armour_class: int
    total: int


class Choice(NamedTuple):
    """A pick that the viewer can make: their own, or as the chair, one for somebody else."""

    draft: int
    turn: int
    acting_for: int | None
    picker: str


class RookieCard(NamedTuple):
    rookie: RookieView
    choice: Choice | None


class UndoView(NamedTuple):
    draft: int
    turn: int
    # "my" or "Mara’s".
    whose: str


class DealView(NamedTuple):
    label: str
    detail: str


class Place(NamedTuple):
    person: Person
    initiative: int | None
    state: Literal["done", "now", "waiting"]


class TurnView(NamedTuple):
    title: str
    round: int
    rounds: int
    picker: str
    mine: bool
    replaces: str
    order: tuple[Place, ...]
    refills: bool


@memoised
def _rookies(sheets: dict[int, Sheet], order: tuple[int, ...]) -> tuple[RookieView, ...]:
    pool = {position: Numbers(sheets[position]) for position in order}
    cards = []
    for position, numbers in pool.items():
        sheet, career = numbers.sheet, numbers.sheet.careers[0]
        rivals = [other.scores for other in pool.values() if other is not numbers]
        needs = growth.needs(career.facts, numbers.scores)
        scores = tuple(
            Score(
                key,
                name,
                sheet.rolled[key],
                numbers.scores[key],
                bool(rivals) and all(numbers.scores[key] > rival[key] for rival in rivals),
                key in needs,
            )
            for key, name in ABILITIES.items()
        )
        archetype = career.archetype.name if career.archetype else ""
        names = (sheet.name, sheet.ancestry, career.facts.name, archetype)
        sums = (numbers.max_hp, numbers.armour_class, sum(numbers.scores.values()))
        cards.append(RookieView(position, *names, scores, *sums))
    return tuple(cards)


def _turn_view(guild: GuildState, context: ViewContext, draft: LatestDraft, turn: Turn) -> TurnView:
    state, seated = draft.state, context.party.seated
    now, rolls = len(state.picks), dict(state.initiative)
    order = tuple(
        Place(
            seated[each.seat],
            rolls.get(each.seat),
            "done" if at < now else "now" if at == now else "waiting",
        )
        for at, each in enumerate(state.turns)
        if each.round == turn.round and each.seat in seated
    )
    fallen = guild.characters.get(turn.replaces or 0)
    return TurnView(
        state.title,
        turn.round,
        state.turns[-1].round,
        context.party.name(turn.seat),
        turn.seat == context.viewer.seat,
        fallen.name if fallen else "",
        order,
        state.refills,
    )


def undo(snapshot: Snapshot, context: ViewContext) -> tuple[Region, ...]:
    draft, viewer = guild_of(snapshot).draft, context.viewer
    at = last_pick(draft.state, context.party) if draft else None
    if draft is None or at is None or UndoPick.why_not(snapshot, viewer):
        return ()
    seat = draft.state.turns[at].seat
    if undo_error(viewer, draft.state.turns[at]):
        return ()
    whose = "my" if seat == viewer.seat else f"{context.party.name(seat)}’s"
    return (
        Leaf("guild-unpick", "guild/roster/draft.html:undo", UndoView(draft.number, at, whose)),
    )


def offer(snapshot: Snapshot, context: ViewContext) -> tuple[Region, ...]:
    """The button that deals a draft, if there are places to fill."""
    if Deal.why_not(snapshot, context.viewer):
        return ()
    guild, party = guild_of(snapshot), context.party
    seats = drafters(guild, party, context.viewer.seat)
    if fallen := [each for each in guild.unreplaced(party) if each.seat in seats]:
        view = DealView("Replace the fallen", listing(each.name for each in fallen))
    else:
        view = DealView("Recruit rookies", count(sum(map(guild.room, seats)), "place") + " to fill")
    return (Leaf("guild-deal", "guild/roster/draft.html:deal", view),)


def layout(snapshot: Snapshot, context: ViewContext) -> Layout:
    guild, viewer = guild_of(snapshot), context.viewer
    draft = guild.draft
    if draft is None or (turn := draft.state.turn) is None or guild.phase == Phase.DEBRIEFING:
        idle = Leaf("guild-no-draft", "guild/roster/draft.html:idle", badges.link_base(context))
        stage = (*badges.naming(guild, context), idle, *undo(snapshot, context))
        return Layout(
            stage, badges.cast(guild, context.party, context.online), offer(snapshot, context)
        )
    mine, choice = turn.seat == viewer.seat, None
    if mine or viewer.is_gm:
        picker = context.party.name(turn.seat)
        choice = Choice(draft.number, len(draft.state.picks), None if mine else turn.seat, picker)
    cards = tuple(
        Leaf(
            f"guild-rookie-{draft.number}-{card.position}",
            "guild/roster/draft.html:rookie",
            RookieCard(card, choice),
        )
        for card in _rookies(draft.pool, draft.state.pool)
    )
    head = Leaf(
        "guild-turn", "guild/roster/draft.html:turn", _turn_view(guild, context, draft, turn)
    )
    pool = Stack("guild-pool", cards, "guild-pool")
    if viewer.is_screen:
        return Layout((head, pool), badges.cast(guild, context.party, context.online))
    naming = badges.naming(guild, context)
    may_skip = SkipTurn.why_not(snapshot, viewer) is None
    skip = (Leaf("guild-skip", "guild/roster/draft.html:skip", choice),) if may_skip else ()
    tools = Stack("guild-draft-tools", (*undo(snapshot, context), *skip), "row even")
    rule = Leaf("guild-draft-rule", "guild/roster/draft.html:rule", draft.state.refills)
    stage = (head, pool, tools, *naming, rule) if choice else (head, *naming, pool, tools, rule)
    return Layout(stage, my_turn=mine)


DRAFT = Page("draft", "Draft", lambda snapshot, context, _: layout(snapshot, context), kind=KEY)
