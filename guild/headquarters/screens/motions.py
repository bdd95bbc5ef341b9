"""Open proposals, requests to the Vault and disputes, for any page that wants them."""

from functools import partial
from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.people import Party, Person, Viewer
from games.engine.regions import Layout, Leaf, Panel, Region, Stack
from games.engine.text import listing
from games.engine.view_context import ViewContext
from games.table.commit.snapshot import Snapshot
from guild.campaign.selectors.state import GuildState, guild_of
from guild.headquarters.actions import building, motions, services
from guild.headquarters.rules.motions import MotionKind, MotionState, judge

# The stack that holds them on the shared screen.
HALL = "guild-hall"
MOST_ON_SHOW = 3


class Voice(NamedTuple):
    person: Person
    # None until they take a side.
    stance: bool | None


class Heading(NamedTuple):
    eyebrow: str
    title: str


class MotionView(NamedTuple):
    number: int
    kind: MotionKind
    eyebrow: str
    title: str
    text: str
    # Everyone with a vote.
    voices: tuple[Voice, ...] = ()
    has_say: bool = False
    stance: bool | None = None
    may_withdraw: bool = False
    # Build it, lend it or count the votes.
    may_settle: bool = False
    why_not_build: str = ""
    # Only votes are lacking, and the viewer holds the chair.
    may_overrule: bool = False
    upgrade: str = ""


class Older(NamedTuple):
    number: int
    may_open: bool


class _Powers(NamedTuple):
    """What a viewer may do about any motion."""

    seat: int | None
    is_gm: bool
    votes: bool
    builds: bool
    lends: bool


class _Shared(NamedTuple):
    """A motion as an onlooker has it, and the seats for which it differs."""

    view: MotionView
    voters: frozenset[int] = frozenset()
    counters: frozenset[int] = frozenset()
    lacks_only_votes: bool = False


def _proposal(guild: GuildState, party: Party, motion: MotionState) -> _Shared:
    upgrade = guild.house.plan.upgrade(motion.subject)
    impossible, unagreed = building.build_error(guild, upgrade), building.vote_error(party, motion)
    view = MotionView(
        motion.number,
        motion.kind,
        f"{party.name(motion.seat)} proposes · {upgrade.points:,} UP",
        upgrade.title,
        f"{upgrade.text} {upgrade.perk}",
        tuple(Voice(person, motion.stance(person.seat)) for person in party.ring),
        why_not_build=" ".join(filter(None, (impossible, unagreed))),
        upgrade=upgrade.key,
    )
    voters = frozenset(motions.voters(motion, guild, party))
    return _Shared(view, voters, lacks_only_votes=bool(unagreed) and not impossible)


def _dispute(guild: GuildState, party: Party, motion: MotionState) -> _Shared:
    deciders = motions.voters(motion, guild, party)
    if (alone := judge(motion, party, motions.last_gm(guild))) is not None:
        how = f"{party.name(alone)} rules on it, as the latest GM."
    elif set(deciders) & set(motion.involved):
        how = "Everyone is involved, so everyone votes. A die breaks a tie."
    else:
        how = "Those whom it does not concern vote on it. A die breaks a tie."
    names = listing(map(party.name, motion.involved))
    view = MotionView(
        motion.number,
        motion.kind,
        f"A dispute · raised by {party.name(motion.seat)}",
        motion.subject,
        f"It concerns {names}. {how}" if names else how,
        tuple(Voice(party.seated[seat], motion.stance(seat)) for seat in deciders),
    )
    return _Shared(view, frozenset(deciders), frozenset(motions.counters(motion, guild, party)))


def _loan(guild: GuildState, party: Party, motion: MotionState) -> _Shared:
    borrower = guild.characters.get(motion.character or 0)
    name = borrower.name if borrower else party.name(motion.seat)
    text = f"{name} would like to borrow it for this job, and pays if the GM agrees."
    heading = "A request to the Vault"
    return _Shared(MotionView(motion.number, motion.kind, heading, motion.subject, text))


_VIEWS = {MotionKind.UPGRADE: _proposal, MotionKind.DISPUTE: _dispute, MotionKind.LOAN: _loan}


@memoised
def _shared(
    name: str, guild: GuildState, party: Party, raised: tuple[MotionState, ...]
) -> tuple[_Shared, ...]:
    return tuple(_VIEWS[motion.kind](guild, party, motion) for motion in raised)


def _card(motion: MotionState, shared: _Shared, party: Party, powers: _Powers) -> Stack:
    settles = {MotionKind.UPGRADE: powers.builds, MotionKind.LOAN: powers.lends}
    view = shared.view._replace(
        has_say=powers.votes and powers.seat in shared.voters,
        stance=motion.stance(powers.seat),
        may_withdraw=motions.may_withdraw(motion, powers.seat, party),
        may_settle=settles.get(motion.kind, powers.seat in shared.counters),
        may_overrule=powers.is_gm and shared.lacks_only_votes,
    )
    # Its words are apart from its votes, which change for every motion when the GM does.
    name, macro = f"hq-motion-{motion.number}", "guild/headquarters/motions.html:"
    heading = Leaf(f"{name}-heading", f"{macro}heading", Heading(view.eyebrow, view.title))
    # A new jury is a new leaf, which is deflated against the motion before it and not its old self.
    parts = (heading, Leaf(f"{name}-votes-{len(view.voices)}", f"{macro}motion", view))
    return Stack(name, parts, "card lit hq-card", "section", (("aria-label", view.title),))


@memoised
def _cards(
    name: str,
    viewer: Viewer,
    powers: _Powers,
    raised: tuple[MotionState, ...],
    shared: tuple[_Shared, ...],
    party: Party,
) -> Stack:
    """`viewer` gives each a result of their own in the cache."""
    pairs = zip(raised, shared, strict=True)
    return Stack(name, tuple(_card(*each, party, powers) for each in pairs), "hq-motions")


def _listed(
    snapshot: Snapshot, viewer: Viewer, raised: tuple[MotionState, ...], name: str = "hq-motions"
) -> tuple[Region, ...]:
    if not raised:
        return ()
    party, commands = snapshot.table.party, (motions.TakeSide, building.Build, services.Lend)
    votes, builds, lends = [each.why_not(snapshot, viewer) is None for each in commands]
    powers = _Powers(viewer.seat, viewer.is_gm, votes, builds, lends)
    shared = _shared(name, guild_of(snapshot), party, raised)
    return (_cards(name, viewer, powers, raised, shared, party),)


def motion_cards(snapshot: Snapshot, viewer: Viewer, kind: MotionKind) -> tuple[Region, ...]:
    raised = tuple(each for each in guild_of(snapshot).motions if each.kind == kind)
    return _listed(snapshot, viewer, raised)


def open_motions(snapshot: Snapshot, context: ViewContext) -> Layout:
    """The latest few, and a panel with the others, so that they never bury the main page."""
    raised, viewer = guild_of(snapshot).motions, context.viewer
    older, latest = raised[:-MOST_ON_SHOW], _listed(snapshot, viewer, raised[-MOST_ON_SHOW:])
    if not older:
        return Layout(latest)
    view = Older(len(older), not viewer.is_screen)
    more = Leaf("hq-more-motions", "guild/headquarters/motions.html:older", view)
    rest = partial(_listed, snapshot, viewer, older, "hq-older-motions")
    panel = Panel("hq-older", "Older questions", (), deferred=rest)
    return Layout((*latest, more), panels=(panel,) if view.may_open else ())
