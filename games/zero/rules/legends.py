"""What the world keeps of each character, and of their evening."""

from collections.abc import Iterable
from dataclasses import replace

from games.engine.context import MoveContext
from games.engine.keepsakes import Keepsake
from games.engine.people import Party, Person
from games.engine.text import listing
from games.zero.rules import ideas, tales, world
from games.zero.rules.state import Character, Zero

UNDECIDED = "unknown"


def fate_of(character: Character) -> str:
    return ideas.people().fates[character.fate] if character.fate else ""


def legend(state: Zero, party: Party, character: Character) -> world.Legend:
    return world.Legend(
        name=character.name,
        player=party.name(character.seat),
        description=character.description,
        bonus=character.bonus,
        fate=fate_of(character),
        last_words=character.parting_words,
        epilogue=character.epilogue,
        stories=tales.public_stories(state, party, character.number),
    )


def send_off(state: Zero) -> None:
    """Give every character a final fate, as the game ends."""
    for character in state.everyone().values():
        character.last_words = character.parting_words
        character.fate, character.role = character.fate or UNDECIDED, ""


def remembered(state: Zero, party: Party) -> list[Keepsake]:
    """Everything that a game which has ended adds to the chronicle."""
    everyone = state.everyone()
    kept = [
        Keepsake(world.LEGEND, str(number), legend(state, party, character).model_dump_json())
        for number, character in everyone.items()
    ]
    if state.played and state.storyline.stage:
        evening = world.Evening(
            name=listing(each.name for each in everyone.values()),
            scenes=tuple(world.Chapter(s.title, s.gist) for _, s in sorted(state.played.items())),
        )
        key = str(state.storyline.stage.number)
        kept.append(Keepsake(world.EVENING, key, evening.model_dump_json()))
    return kept


def salvage(state: Zero, party: Party) -> list[Keepsake]:
    """A game that is put away unfinished still leaves its characters and stories to the world."""
    over = state.copied()
    send_off(over)
    if over.exercise:
        tales.collect(over, over.exercise, over.exercise.number)
    return remembered(over, party)


def amend(state: Zero, context: MoveContext, character: int, **parts: object) -> None:
    """Carry words that arrive after the game has ended into a legend, unless it is struck out."""
    if state.phase != "ended":
        return
    for kept in context.keepsakes_of(world.LEGEND):
        if kept.key == str(character):
            was = world.Legend.model_validate_json(kept.json)
            context.keep(world.LEGEND, kept.key, was.model_copy(update=parts))


def retell(state: Zero, context: MoveContext, characters: Iterable[int]) -> None:
    """Update the stories in these characters' legends, under the names that the game ended with."""

    def as_then(people: tuple[Person, ...]) -> tuple[Person, ...]:
        return tuple(each._replace(name=state.credits.get(each.seat, each.name)) for each in people)

    party = replace(
        context.party, ring=as_then(context.party.ring), departed=as_then(context.party.departed)
    )
    for number in characters:
        amend(state, context, number, stories=tales.public_stories(state, party, number))
