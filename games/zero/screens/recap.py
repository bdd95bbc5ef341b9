"""The evening's characters, for the recap and for printing."""

from games.engine.people import Party
from games.engine.recap import RecapAnswer, RecapSection
from games.engine.text import listing
from games.zero.rules.characters import summary
from games.zero.rules.legends import legend
from games.zero.rules.state import Character, Zero


def recap(state: Zero, party: Party) -> list[RecapSection]:
    sections = []
    for character in state.everyone().values():
        life = legend(state, party, character)
        levels = f"Health {character.most_health}. Power Points {character.most_power}."
        stories = [
            RecapAnswer(story.prompt, "\n".join(f"{text} ({by})" for text, by in story.passages))
            for story in life.stories
        ]
        paragraphs: list[str | RecapAnswer] = [
            life.description,
            summary(character),
            levels,
            _spells(character),
            *stories,
            life.fate and f"{life.name} {life.fate}.",
            life.last_words and f"Last words: “{life.last_words}”",
            life.epilogue,
        ]
        heading = f"{life.name}, played by {life.player}"
        sections.append(RecapSection(heading, tuple(filter(None, paragraphs)), life.name))
    return sections


def _spells(character: Character) -> str:
    known = listing(
        f"{spell.name} ({'complex' if spell.complex else 'simple'})"
        for _, spell in sorted(character.spells.items())
    )
    return known and f"Spells: {known}."
