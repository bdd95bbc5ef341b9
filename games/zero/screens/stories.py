"""The tales that exercises have left: read out, listed for the GM, and under each character."""

from collections import defaultdict
from functools import partial
from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.people import Party
from games.engine.regions import Leaf, Panel, Region, Stack
from games.engine.text import listing
from games.engine.view_context import ViewContext
from games.zero.rules.exercises import Start, Tell
from games.zero.rules.papers import Late, Tale, in_order
from games.zero.rules.state import Character, Zero, by_number
from games.zero.rules.tales import reading, told
from games.zero.rules.world import Told
from games.zero.screens.character import Profile, profile
from games.zero.screens.fates import fate

_START = Leaf("exercises", "games/zero/exercises.html:start")
_UNDER_WAY = Leaf("writing", "games/zero/exercises.html:under_way")
_NOBODY = Leaf("no-cast", "games/zero/cards.html:nobody")


class Collected(NamedTuple):
    """The evening's tales and characters. It holds secrets, so it is never given to a template."""

    # By number.
    everyone: dict[int, Character]
    names: dict[int, str]
    # Oldest first, with their late words.
    tales: dict[str, Tale]
    secrets: int
    # The entry that collected the newest.
    last_exercise: int


class TaleView(NamedTuple):
    key: str
    about: str
    story: Told
    secret: bool
    may_tell: bool


class NextTale(NamedTuple):
    key: str
    about: str
    # To tell it is to reveal it.
    secret: bool


class ReadingView(NamedTuple):
    key: str
    about: str
    story: Told
    # Such as "Story 2 of 3".
    heading: str
    next: NextTale | None
    previous: NextTale | None


class StepsView(NamedTuple):
    previous: NextTale | None
    next: NextTale | None


class LifeStory(NamedTuple):
    story: Told
    secret: bool


class LifeView(NamedTuple):
    profile: Profile
    player: str
    # Their fate, in words.
    told: str


class PartingView(NamedTuple):
    last_words: str
    epilogue: str


_ordered = memoised(in_order)


@memoised
def collected(
    cast: dict[int, Character],
    past: dict[int, Character],
    tales: dict[str, Tale],
    late: dict[str, Late],
) -> Collected:
    everyone = by_number(cast, past)
    return Collected(
        everyone,
        {number: each.name for number, each in everyone.items()},
        _ordered(tales, late),
        sum([tale.secret for tale in tales.values()]),
        max([tale.exercise for tale in tales.values()], default=0),
    )


def _about(tale: Tale, names: dict[int, str]) -> str:
    return listing(names[number] for number in tale.about)


def being_read(state: Zero, party: Party) -> ReadingView | None:
    """It is never a secret, so everyone is shown the same."""
    return _being_read(state, party) if state.telling in state.tales else None


@memoised
def _being_read(state: Zero, party: Party) -> ReadingView | None:
    written = collected(state.cast, state.past, state.tales, state.late)
    names, tales = written.names, written.tales
    if (tale := tales[state.telling]).secret:
        return None
    keys = reading(state, tale.exercise)
    # A blank tale has no place in the reading.
    place = keys.index(state.telling) + 1 if state.telling in keys else 0
    # After the last that is known, a shuffle's reading goes on to its next secret.
    secrets = [key for key, each in tales.items() if each.exercise == tale.exercise and each.secret]

    def first(keys: list[str]) -> NextTale | None:
        return next((NextTale(k, _about(tales[k], names), tales[k].secret) for k in keys), None)

    total = len(keys) + len(secrets)
    return ReadingView(
        state.telling,
        _about(tale, names),
        told(tale, party, None),
        f"Story {place} of {total}" if place and total > 1 else "A story",
        first(keys[place:] + secrets),
        first(keys[: max(0, place - 1)][::-1]),
    )


def read_on(reading: ReadingView) -> Leaf:
    steps = StepsView(reading.previous, reading.next)
    return Leaf("read-on", "games/zero/stories.html:read_on", steps)


def panel(state: Zero, context: ViewContext, written: Collected) -> Panel:
    """For the GM: start an exercise, and read out what has been written, newest first."""
    viewer = context.viewer
    may_start, may_tell = not Start.state_error(state, viewer), not Tell.state_error(state, viewer)
    contents = partial(
        _listed, written.tales, written.names, context.party, viewer.reader, may_start, may_tell
    )
    return Panel("zero-stories", "Stories", (), "feather", contents)


@memoised
def _listed(
    tales: dict[str, Tale],
    names: dict[int, str],
    party: Party,
    reader: int | None,
    may_start: bool,
    may_tell: bool,
) -> tuple[Region, ...]:
    regions = [_START] if may_start else []
    for key, tale in reversed(tales.items()):
        if not tale.blank:
            story = told(tale, party, reader)
            view = TaleView(key, _about(tale, names), story, tale.secret, may_tell)
            regions.append(Leaf(f"tale-{key}", "games/zero/stories.html:tale", view))
    return tuple(regions or [_UNDER_WAY])


def cast_panel(written: Collected, party: Party, reader: int | None) -> Panel:
    return Panel("zero-cast", "Cast", (), "drama", partial(_lives, written, party, reader))


@memoised
def _lives(written: Collected, party: Party, reader: int | None) -> tuple[Region, ...]:
    stories = _stories_about(written.tales, party, reader)
    lives = [
        Stack(f"life-{number}", (head, *stories.get(number, ()), foot), "card flat")
        for number, (head, foot) in _heads_and_feet(written.everyone, party).items()
    ]
    return tuple(lives) or (_NOBODY,)


@memoised
def _heads_and_feet(everyone: dict[int, Character], party: Party) -> dict[int, tuple[Leaf, Leaf]]:
    found = {}
    for number, character in everyone.items():
        end = fate(character)
        head = LifeView(profile(character), party.name(character.seat), end.told)
        foot = PartingView(end.last_words, end.epilogue)
        found[number] = (
            Leaf(f"life-{number}-head", "games/zero/stories.html:life", head),
            Leaf(f"life-{number}-foot", "games/zero/stories.html:life_foot", foot),
        )
    return found


@memoised
def _stories_about(
    tales: dict[str, Tale], party: Party, reader: int | None
) -> dict[int, list[Region]]:
    """By character, oldest first."""
    about: dict[int, list[Region]] = defaultdict(list)
    for tale in tales.values():
        if not tale.blank:
            view = LifeStory(told(tale, party, reader), tale.secret)
            for number in tale.about:
                about[number] += _story(f"life-{number}-{len(about[number])}", view, tale)
    return about


def _story(name: str, view: LifeStory, tale: Tale) -> list[Region]:
    """A group's is under each of its subjects, so a writer's new name must not resend its text."""
    macro = "games/zero/stories.html:"
    if tale.secret or len(tale.about) == 1:
        return [Leaf(name, f"{macro}life_story", view)]
    regions: list[Region] = [Leaf(name, f"{macro}prompt", view.story.prompt)]
    for at, (text, by) in enumerate(view.story.passages):
        words = Leaf(f"{name}-{at}-text", f"{macro}words", text)
        byline = Leaf(f"{name}-{at}-by", f"{macro}byline", by)
        regions.append(Stack(f"{name}-{at}", (words, byline), "z-slip", "blockquote"))
    return regions
