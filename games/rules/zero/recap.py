"""The evening's characters, for the recap."""

from games.rules.people import Party
from games.rules.ruleset import Section
from games.rules.zero.characters import summary
from games.rules.zero.ending import legend
from games.rules.zero.state import Zero


def recap(state: Zero, party: Party) -> list[Section]:
    sections = []
    for character in state.everyone().values():
        life = legend(state, party, character)
        levels = f"Health {character.most_health}. Power Points {character.most_power}."
        paragraphs = [life.description, summary(character), levels]
        for story in life.stories:
            paragraphs += [story.prompt, *(f"{text} ({by})" for text, by in story.passages)]
        paragraphs += [
            life.fate and f"{life.name} {life.fate}.",
            life.last_words and f"Last words: “{life.last_words}”",
            life.epilogue,
        ]
        heading = f"{life.name}, played by {life.player}"
        sections.append(Section(heading, tuple(filter(None, paragraphs))))
    return sections
