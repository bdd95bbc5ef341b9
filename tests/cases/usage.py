"""One use of an ammunition, flask or burnout die."""

from games.engine.dice import Dice, FacesNeeded
from games.engine.refusal import Refusal
from guild.fifth_edition import usage


def answer(given):
    dice = Dice(chance=None, entered=[] if given.get("face") is None else [given["face"]])
    try:
        return {"state": usage.use(given["kind"], given["state"], dice).after}
    except (Refusal, FacesNeeded):
        return {"refused": True}
