"""A typed roll, with the faces that its dice show."""

from games.engine.dice import Dice, FacesNeeded
from games.engine.refusal import Refusal
from games.tools.rules import notation


def answer(given):
    dice = Dice(chance=None, entered=given.get("faces", []))
    try:
        formula = notation.read(given["text"])
        return {"total": notation.total(formula, dice), "label": formula.label}
    except (Refusal, FacesNeeded):
        return {"refused": True}
