"""From format 1 to format 2: an EZ game in play records which questions its answers reply to."""

from collections.abc import Mapping, Sequence
from typing import Any

Row = Mapping[str, Any]


def record_questions(state: dict[str, Any], chair: int, seats: Sequence[Row]) -> None:
    """Format 1 worded each question afresh from the seats, so today's wording is the one kept."""
    premise, cast = state["premise"], state["cast"]
    if not premise or state["phase"] == "ended":
        return
    first = [premise["name_question"], premise["specialty_question"], *premise["alone"]]
    rounds = ((1, first), (2, premise["together"]))
    questions = [
        (number, f"{number}.{at}", text)
        for number, texts in rounds
        for at, text in enumerate(texts)
    ]
    for each in cast.values():
        each["replies_to"] = {key: text for _, key, text in questions if key in each["answers"]}
    ring = [
        (character, character["answers"].get("1.0") or seat["name"])
        for seat in sorted(seats, key=lambda seat: (seat["position"], seat["number"]))
        if not seat["removed"] and seat["number"] != chair
        if (character := cast.get(str(seat["number"])))
    ]
    for at, (character, _) in enumerate(ring if len(ring) > 1 else ()):
        left, right = ring[(at + 1) % len(ring)][1], ring[at - 1][1]
        character["asked"] = {
            key: left.join(part.replace("{right}", right) for part in text.split("{left}"))
            for number, key, text in questions
            if "{left}" in text or "{right}" in text
            if character["answers"].get(key) or character["rounds_done"] >= number
        }


def upgrade(sections: dict[str, Any]) -> None:
    tables, seats, games = (
        [dict(zip(section["columns"], row, strict=True)) for row in section["rows"]]
        for section in (sections[f"games.{name}"] for name in ("table", "seat", "game"))
    )
    for game in games:
        if game["kind"] == "ez" and game["closed"] is None:
            record_questions(game["state"], tables[0]["chair"], seats)
