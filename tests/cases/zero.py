"""One Zero Commitment roll."""

from games.zero.rules.resolution import resolve


def answer(given):
    outcome = resolve(given["faces"], given["power_points"])
    success = outcome.beats(given["difficulty"])
    return {"stars": outcome.stars, "success": success, "twist": outcome.twist}
