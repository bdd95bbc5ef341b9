"""Moves that the resolver works out, and working them out again with the same dice.

Nothing waits for a reaction. Each of the last few such moves keeps its dice and what it changed.
A reaction or a ruling takes the job back to before its move, and plays that and the rest again.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar
from zlib import crc32

from pydantic import Field

from games.engine import diffs
from games.engine.commands import Move, StrictModel
from games.engine.context import MoveContext
from games.engine.refusal import Refusal
from games.engine.reports import EntryText
from guild.fifth_edition.combat.kept_dice import Kept, KeptDice
from guild.fifth_edition.combat.scene import Scene
from guild.fifth_edition.combat.stored import Amendments, Offer
from guild.job.rules import rewinding
from guild.job.rules.scenes import scene_of
from guild.job.rules.state import LINES, Job, Resolution

MOST_KEPT = 10
# Offers lapse once this many turns have ended.
OFFERED_FOR = 2
_TOO_LATE = "Too late: too much has happened since. The GM can put it right by hand."


class Memo(StrictModel):
    op: str
    arguments: dict[str, Any]
    seat: int
    sender: int
    dice: Kept = Field(default_factory=dict)
    amendments: Amendments = Field(default_factory=Amendments)
    changes: list[dict[str, Any]] = Field(default_factory=list)
    # A checksum of its entry's verdict and notes, to tell whether they come out differently.
    told: int = 0


class Resolved(Move[Job]):
    """It defines `resolve` in place of `apply`."""

    ends_a_turn: ClassVar[bool] = False
    by_op: ClassVar[dict[str, type["Resolved"]]] = {}

    def __init_subclass__(cls, **arguments: Any) -> None:
        super().__init_subclass__(**arguments)
        if "op" in vars(cls):
            Resolved.by_op[cls.op] = cls

    def resolve(self, job: Job, context: MoveContext, scene: Scene) -> None:
        raise NotImplementedError

    def apply(self, job: Job, context: MoveContext) -> None:
        arguments = self.model_dump(mode="json", exclude_defaults=True)
        memo = Memo(op=self.op, arguments=arguments, seat=context.seat, sender=context.sender)
        changes = partial(diffs.between_models, context.before, job, rewinding.PARTS)
        context.report = _play(job, context, context.number, self, memo, changes, shown=True)
        for number in sorted(job.recent)[:-MOST_KEPT]:
            del job.recent[number]


def _play(
    job: Job,
    context: MoveContext,
    number: int,
    move: Resolved,
    memo: Memo,
    changes: Callable[[], Iterable[diffs.Change]],
    *,
    shown: bool,
) -> EntryText | None:
    """`changes` says what the move has changed, once it has been played."""
    knows_all = context.sender == context.party.chair
    dice = KeptDice(context.dice, memo.dice, knows_all=knows_all, shown=shown)
    own = replace(context, seat=memo.seat, sender=memo.sender, dice=dice, number=number)
    scene = scene_of(job, own, dice)
    scene.amendments = memo.amendments
    # An effect's DC is its maker's, and the save that shows it may end the effect.
    secrets = {
        key: {each.keeper, *(held.keeper for held in each.stored.lasting.values())}
        for key, each in scene.creatures.items()
    }
    move.resolve(job, own, scene)
    report, memo.changes = own.report, [dict(change) for change in changes()]
    if report is None:
        return None
    memo.told = crc32(" ".join((report.verdict, *report.notes)).encode())
    amended = memo.amendments != Amendments()
    if memo.changes or scene.offers or amended or any(line.outcome for line in scene.lines):
        lines = tuple(line for line in scene.lines if line.working)
        named = {key for line in scene.lines for key in (line.by, line.on)}
        job.recent[number] = Resolution(
            text=report.text,
            ends_a_turn=move.ends_a_turn,
            written=LINES.dump_json(lines, exclude_defaults=True).decode(),
            offers=scene.offers,
            keepers=sorted({seat for key in named for seat in secrets.get(key, ()) if seat}),
            memo=memo.model_dump_json(exclude_defaults=True),
        )
    # Dice that nobody was shown were still rolled, so only the GM can undo them.
    return report._replace(reveals=report.reveals or dice.any_hidden)


def amend(
    job: Job, context: MoveContext, entry: int, text: str, edit: Callable[[Amendments], None]
) -> None:
    """Work an entry out again, and those after it. `text` says why."""
    if entry not in job.recent:
        raise Refusal(_TOO_LATE)
    numbers = [number for number in sorted(job.recent) if number >= entry]
    try:
        memos = [Memo.model_validate_json(job.recent[number].memo) for number in numbers]
        moves = [Resolved.by_op[memo.op].model_validate(memo.arguments) for memo in memos]
        rewinding.rewind(job, [change for memo in reversed(memos) for change in memo.changes])
    except (LookupError, TypeError, ValueError):
        # Something has overwritten them; or they are from a file, or another version's rules.
        raise Refusal(_TOO_LATE) from None
    edit(memos[0].amendments)
    del job.recent[entry]
    trail = rewinding.Trail(job, context.before)
    report = _play(job, context, entry, moves[0], memos[0], trail.changes, shown=True)
    report = report or EntryText("")
    notes, concerns = [report.text, *report.notes], set(report.concerns)
    for number, move, memo in list(zip(numbers, moves, memos, strict=True))[1:]:
        told, was = memo.told, job.recent.pop(number)
        try:
            later = _play(job, context, number, move, memo, trail.changes, shown=False)
        except Refusal:
            trail.take_back()
            notes += [] if was.ends_a_turn else [f"This no longer happens: {was.text}"]
            continue
        if later and later.audience is None and (memo.told, later.text) != (told, was.text):
            notes.append(" ".join(filter(None, ("Then:", later.text, *later.notes))))
            concerns |= later.concerns
    concerns |= {memos[0].sender}
    context.report = report._replace(text=text, notes=tuple(notes), concerns=frozenset(concerns))


def decline(job: Job, entry: int, offers: list[Offer]) -> None:
    """Withdraw offers, for good."""
    resolution = job.recent[entry]
    memo = Memo.model_validate_json(resolution.memo)
    memo.amendments.declined += [offer.id for offer in offers]
    resolution.offers = [offer for offer in resolution.offers if offer not in offers]
    resolution.memo = memo.model_dump_json(exclude_defaults=True)


def open_offers(job: Job) -> Iterator[tuple[int, Offer]]:
    """With their entries' numbers, newest first. Outside a fight, each entry counts as a turn."""
    ended = 0
    for number, resolution in sorted(job.recent.items(), reverse=True):
        if ended < OFFERED_FOR:
            yield from ((number, offer) for offer in resolution.offers)
        ended += resolution.ends_a_turn or job.fight is None
