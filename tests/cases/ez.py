from games.ez.rules.resolution import resolve


def answer(given):
    outcome = resolve(**given)._asdict()
    del outcome["reason"]
    return outcome
