"""What a player is being asked for, in the dock under their thumb."""

from collections.abc import Iterator
from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.people import Viewer
from games.engine.regions import Leaf
from guild.fifth_edition import checks, rests
from guild.fifth_edition.checks import Edge, Leaning, Test
from guild.fifth_edition.numbers import Numbers
from guild.job.rules.moves.dying import death_save_error, legend_error
from guild.job.rules.moves.evenings import Consent
from guild.job.rules.moves.resting import stargazing_error
from guild.job.rules.state import Call, Member, knows_dc
from guild.job.screens import latest
from guild.job.screens.board import Board
from guild.job.screens.character import Character
from guild.job.screens.health import hurts_view
from guild.sheet.screens import parts


class TabsView(NamedTuple):
    character: int
    tokens: int


class LegendView(NamedTuple):
    character: int
    legends: tuple[str, ...]


class AnswerView(NamedTuple):
    character: int
    call: int
    name: str
    bonus: int
    why: str
    dc: int | None
    chance: int


class CampView(NamedTuple):
    character: int
    hit_dice: tuple[parts.Pool, ...]
    stargazing: bool
    # There are wounds to roll for, or afflictions to shed.
    care: bool


class EndTurnView(NamedTuple):
    turn: str
    round: int
    # There is still something to do.
    quiet: bool


def tabs(character: Character) -> Leaf:
    view = TabsView(character.number, character.sheet.tokens_carried)
    return Leaf(f"c{character.number}-tabs", "guild/job/prompts.html:tabs", view)


def death_save_due(board: Board, number: int) -> bool:
    """In a fight, there is one on each of their turns. Outside one, the table says when."""
    job = board.job
    if death_save_error(job.members[number].sheet):
        return False
    if job.fight is None:
        return True
    this_turn = latest.lines_since(job, latest.turn_began(job))
    made = any(line.id == "death" and line.on == str(number) for line in this_turn)
    return board.has_turn(number) and not made


def prompts(board: Board, character: Character, viewer: Viewer) -> Iterator[Leaf]:
    job, number = board.job, character.number
    member = job.members[number]
    if Consent.state_error(job, viewer) is None:
        yield Leaf("job-consent", "guild/job/prompts.html:consent", job.consent.get(member.seat))
    if member.excused:
        yield Leaf(f"c{number}-excused", "guild/job/prompts.html:excused")
    if legend_error(job, member) is None:
        legend = LegendView(number, job.legends)
        yield Leaf(f"c{number}-legend", "guild/job/prompts.html:legend", legend)
    if death_save_error(member.sheet) is None:
        macro = "death_save" if death_save_due(board, number) else "dying"
        yield Leaf(f"c{number}-{macro}", f"guild/job/prompts.html:{macro}", number)
    if job.call and number in board.waiting:
        yield Leaf("job-answer", "guild/job/prompts.html:answer", _answer(job.call, character))
    if member.rest and character.in_play:
        yield from _camp(number, character, member)


def end_turn(board: Board, character: Character, *, has_more: bool) -> Iterator[Leaf]:
    fight, number = board.job.fight, character.number
    if fight and board.has_turn(number):
        due = has_more or number in board.waiting or death_save_due(board, number)
        view = EndTurnView(fight.turn, fight.round, quiet=due)
        yield Leaf(f"c{number}-end_turn", "guild/job/prompts.html:end_turn", view)


@memoised
def _camp(number: int, character: Character, member: Member) -> tuple[Leaf, ...]:
    """What the rest just taken leaves to do, if anything. Hit dice need `member`'s hit points."""
    numbers, hurts = Numbers(member.sheet), hurts_view(character)
    dice = tuple(
        die for die in parts.hit_dice(numbers) if not rests.hit_die_error(numbers, die.key)
    )
    stargazing = stargazing_error(member) is None
    curable = bool(member.sheet.afflictions) and hurts.may_attempt_cure
    care = member.rest == "long" and (curable or bool(hurts.rolls_due))
    if not (dice or stargazing or care):
        return ()
    view = CampView(number, dice, stargazing, care)
    return (Leaf("job-camp", "guild/job/prompts.html:camp", view),)


@memoised
def _prospects(number: int, numbers: Numbers, asked: tuple[Test, Edge]) -> tuple[int, Leaning]:
    return checks.bonus(numbers, asked[0]), checks.leaning(numbers, *asked)


def _answer(call: Call, character: Character) -> AnswerView:
    bonus, lean = _prospects(character.number, character.settled, (call.test, call.edge))
    dc = call.dc if knows_dc(call, None) else None
    chance = checks.percent(bonus, dc, lean.edge) if dc else 0
    return AnswerView(character.number, call.number, call.test.name, bonus, lean.why, dc, chance)
