"""Open proposals, requests to the Vault and disputes, for any page that wants them."""

from typing import NamedTuple

from games.engine.people import Person, Viewer
from games.engine.regions import Leaf, Region, Stack
from games.engine.text import listing
from games.engine.view_context import ViewContext
from games.table.commit.snapshot import Snapshot
from guild.campaign.selectors.state import guild_of
from guild.headquarters.actions import building, motions, services
from guild.headquarters.rules.motions import MotionKind, MotionState, judge, jury


class Voice(NamedTuple):
    person: Person
    # None until they take a side.
    stance: bool | None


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


def _has_say(snapshot: Snapshot, viewer: Viewer, motion: MotionState) -> bool:
    guild, party = guild_of(snapshot), snapshot.table.party
    return not (
        motions.TakeSide.why_not(snapshot, viewer)
        or motions.side_error(motion, viewer.seat, guild, party)
    )


def _proposal(snapshot: Snapshot, viewer: Viewer, motion: MotionState) -> MotionView:
    guild, party = guild_of(snapshot), snapshot.table.party
    upgrade = guild.house.plan.upgrade(motion.subject)
    impossible, unagreed = building.build_error(guild, upgrade), building.vote_error(party, motion)
    return MotionView(
        motion.number,
        motion.kind,
        f"{party.name(motion.seat)} proposes · {upgrade.points:,} UP",
        upgrade.title,
        f"{upgrade.text} {upgrade.perk}",
        tuple(Voice(person, motion.stance(person.seat)) for person in party.ring),
        has_say=_has_say(snapshot, viewer, motion),
        may_settle=building.Build.why_not(snapshot, viewer) is None,
        why_not_build=" ".join(filter(None, (impossible, unagreed))),
        may_overrule=viewer.is_gm and bool(unagreed) and not impossible,
        upgrade=upgrade.key,
    )


def _dispute(snapshot: Snapshot, viewer: Viewer, motion: MotionState) -> MotionView:
    guild, party = guild_of(snapshot), snapshot.table.party
    gm = motions.last_gm(guild)
    deciders, alone = jury(motion, party, gm), judge(motion, party, gm)
    if alone is not None:
        how = f"{party.name(alone)} rules on it, as the latest GM."
    elif set(deciders) & set(motion.involved):
        how = "Everyone is involved, so everyone votes. A die breaks a tie."
    else:
        how = "Those whom it does not concern vote on it. A die breaks a tie."
    names = listing(map(party.name, motion.involved))
    return MotionView(
        motion.number,
        motion.kind,
        f"A dispute · raised by {party.name(motion.seat)}",
        motion.subject,
        f"It concerns {names}. {how}" if names else how,
        tuple(Voice(party.seated[seat], motion.stance(seat)) for seat in deciders),
        has_say=_has_say(snapshot, viewer, motion),
        may_settle=motions.may_count(motion, viewer.seat, guild, party),
    )


def _loan(snapshot: Snapshot, viewer: Viewer, motion: MotionState) -> MotionView:
    borrower = guild_of(snapshot).characters.get(motion.character or 0)
    name = borrower.name if borrower else snapshot.table.party.name(motion.seat)
    return MotionView(
        motion.number,
        motion.kind,
        "A request to the Vault",
        motion.subject,
        f"{name} would like to borrow it for this job, and pays if the GM agrees.",
        may_settle=services.Lend.why_not(snapshot, viewer) is None,
    )


_VIEWS = {MotionKind.UPGRADE: _proposal, MotionKind.DISPUTE: _dispute, MotionKind.LOAN: _loan}


def motion_cards(snapshot: Snapshot, viewer: Viewer, *kinds: MotionKind) -> tuple[Region, ...]:
    cards = tuple(
        Leaf(
            f"hq-motion-{motion.number}",
            "guild/headquarters/motions.html:motion",
            _VIEWS[motion.kind](snapshot, viewer, motion)._replace(
                stance=motion.stance(viewer.seat),
                may_withdraw=motions.may_withdraw(motion, viewer.seat, snapshot.table.party),
            ),
        )
        for motion in guild_of(snapshot).motions
        if motion.kind in kinds
    )
    return (Stack("hq-motions", cards, "hq-motions"),) if cards else ()


def open_motions(snapshot: Snapshot, context: ViewContext) -> tuple[Region, ...]:
    return motion_cards(snapshot, context.viewer, *_VIEWS)
