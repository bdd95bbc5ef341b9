"""Who came round during a move, and who left play, in what order."""

from collections.abc import Iterator
from contextlib import contextmanager

from games.engine.context import MoveContext
from games.engine.dice import Dice
from guild.fifth_edition.combat import lasting
from guild.job.rules import scenes
from guild.job.rules.moves.journal import add_notes
from guild.job.rules.state import Job, Member


@contextmanager
def recording_falls(job: Job, context: MoveContext) -> Iterator[None]:
    """Wrap anything that can change hit points or a fate. It sets `Member.woke` and `.fell`.

    It also ends the effects that anybody who is now incapacitated was keeping up.
    """
    before = [(m, m.sheet.hp) for m in job.members.values()]
    yield
    for member, hp in before:
        sheet = member.sheet
        if sheet.hp and not hp:
            member.woke = context.number
        if sheet.hp < hp:
            member.rest = ""
        if sheet.hp != hp:
            member.failures_before = None
    if any(m.sheet.lasting for m, _ in before) or any(foe.lasting for foe in job.foes.values()):
        scene = scenes.scene_of(job, context)
        lasting.sweep(scene)
        add_notes(context, *scenes.notes(scene))
    _record_falls(job, context)


def _record_falls(job: Job, context: MoveContext) -> None:
    for member in job.active.values():
        member.fell = None
    gone = [m for m in job.members.values() if m.sheet.fate != "alive" and m.fell is None]
    order = _by_d20(gone, context.dice)
    for place, member in enumerate(order):
        member.fell = (context.number, place)
    if len(order) > 1:
        add_notes(context, f"Order of falling, by d20: {', '.join(m.sheet.name for m in order)}.")


def _by_d20(members: list[Member], dice: Dice) -> list[Member]:
    """Highest first, with ties rolled again."""
    if len(members) < 2:
        return members
    rolls = [(dice.one(20, f"order of falling: {m.sheet.name}").value, m) for m in members]
    faces = sorted({face for face, _ in rolls}, reverse=True)
    return [m for face in faces for m in _by_d20([m for f, m in rolls if f == face], dice)]
