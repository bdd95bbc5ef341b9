"""One use of an ammunition, flask or burnout die."""

from games.rules.dice import Dice, FacesNeeded
from games.rules.refusal import Refusal
from guild.rules.sheet import usage


def answer(given):
    dice = Dice(chance=None, entered=[] if given.get("face") is None else [given["face"]])
    try:
        return {"state": usage.use(given["kind"], given["state"], dice).after}
    except (Refusal, FacesNeeded):
        return {"refused": True}
