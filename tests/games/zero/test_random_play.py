import random

import pytest

from games.engine.refusal import Refusal
from games.table.commit import applying
from games.zero.rules.state import TRAITS

CARDS = ("opening", "road", "offer", "finale")
PARTS = ("goal", "opponent", "road", "complications")


def random_tap(game, rng):
    state, party = game.state, game.snapshot.table.party
    gm, seat = party.name(party.chair), rng.choice(list(state.cast) or [2])
    player, other = party.name(seat), rng.randint(1, 4)
    undo = (gm, "table.undo", {"entry": rng.choice(game.snapshot.journal[:6]).number})
    seating = rng.choice(["remove_seat", "restore_seat", "restore_seat", "hand_over"])
    options = [
        *[undo] * 5,
        (gm, f"table.{seating}", {"seat": other}),
        (gm, "zero.new_scene", {"scene": state.scene + 1}),
        (gm, "zero.new_scene", {"scene": state.scene + 1, "card": rng.choice(CARDS)}),
        (gm, "zero.complicate", {"text": rng.choice(["Frogs", "Rain"])}),
        (gm, "zero.spotlight", {"seat": other}),
        (gm, "zero.summon", {"hits": 2}),
        (gm, "zero.contest", {"seats": [seat, other]}),
        (gm, "zero.start_exercise", {"kind": rng.choice(["wheel", "grouping", "shuffle"])}),
        *[(gm, "zero.twist", {"roll": each.roll, "effect": "perk", "text": "Odd"})
          for each in state.twists.values()],
        *[(gm, "zero.tell", {"tale": key}) for key in list(state.tales)[:1]],
    ]  # fmt: skip
    if state.exercise:
        on = {"exercise": state.exercise.number}
        options += [(player, "zero.write", on | {"text": "Once"})]
        options += [(gm, "zero.pass_slips", on), (gm, "zero.close_exercise", on)]
    rounds = [each.round for tale in state.tales.values() for each in tale.passages]
    options += [(player, "zero.write", {"exercise": each, "text": "Late"}) for each in rounds[-2:]]
    if character := state.cast.get(seat):
        on = {"character": character.number}
        plan = {"after": state.after(seat), "trait": rng.choice(TRAITS), "at_boss": True}
        plan |= {"power": rng.randint(0, 1), "perks": list(character.perks)}
        plan |= {"spell": rng.choice([0, *character.spells])}
        options += [
            *[(player, "zero.roll", plan)] * 4,
            (player, "zero.prepare", plan),
            (player, "zero.last_words", on | {"words": "Oh", "aloud": rng.random() < 0.5}),
            (player, "zero.improvise", {"follows": character.number}),
            (player, "zero.learn", on | {"name": "Zap", "complex": rng.random() < 0.5}),
            (player, "zero.play_on", on | {"role": rng.choice(["ghost", "enemy"])}),
            (gm, "zero.set_health", on | {"health": rng.randint(0, 2)}),
            (gm, "zero.correct", {"roll": state.after(seat), "difficulty": 2}),
        ]
    return rng.choice(options)


def random_deal(game, rng):
    """Apart from the other taps, because a deal cannot be undone."""
    party = game.snapshot.table.party
    ref = game.state.storyline.outline_of(party.chair)
    if ref and rng.random() < 0.7:
        again = {"key": ref.key, "part": rng.choice(PARTS)}
        return party.name(party.chair), "zero.deal_again", again
    return party.name(party.chair), "zero.deal", {}


@pytest.mark.parametrize("seed", range(3))
def test_every_screen_stays_right_under_random_play_undo_and_changes_of_seat(
    game, monkeypatch, seed
):
    rng, done = random.Random(seed), set()
    monkeypatch.setattr(applying, "chance", lambda sides: rng.randint(1, sides))
    for turn in range(120):
        sender, op, args = (random_tap if turn % 15 else random_deal)(game, rng)
        try:
            game.tap(sender, op, **args)
            done.add(op)
        except Refusal as refusal:
            assert "Something went wrong" not in str(refusal), (op, args)  # noqa: PT017
    assert {"zero.roll", "zero.set_health", "table.undo"} <= done
