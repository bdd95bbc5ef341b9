"""The story and its cast, for the recap."""

from games.engine.people import Party
from games.engine.recap import RecapAnswer, RecapSection
from games.engine.text import count
from games.ez.rules.state import Ez
from games.ez.rules.wording import questions_for


def recap(state: Ez, party: Party) -> list[RecapSection]:
    if state.premise is None:
        return []
    told = (state.premise.setting, state.premise.premise, state.problem)
    sections = [RecapSection(state.premise.title, tuple(filter(None, told)))]
    for seat, character in sorted(state.cast.items()):
        if not (character.dealt or character.answers):
            continue
        name, player = state.character_name(seat, party), party.name(seat)
        answers = [
            RecapAnswer(question.text, question.answer)
            for question in questions_for(state, party, seat)
            if question.answer and not question.is_name
        ]
        heading = name if name == player else f"{name}, played by {player}"
        sections.append(
            RecapSection(heading, (*answers, f"{count(character.tokens, 'token')} left."))
        )
    return sections
