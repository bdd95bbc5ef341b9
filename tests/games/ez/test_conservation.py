import random

import pytest

from games.engine.refusal import Refusal
from games.table.actions.script import Script

NAMES = ("Sam", "Mara", "Tom", "Priya")


def random_tap(table, rng):
    state, party = table.state, table.snapshot.table.party
    gm, anyone, seat = party.name(party.chair), rng.choice(NAMES), rng.randint(1, 4)
    undo = (gm, "table.undo", {"entry": rng.choice(table.snapshot.journal[:5]).number})
    options = [undo, undo, (gm, "ez.set_unruled", {"to_gm": rng.random() < 0.5})]
    if rng.random() < 0.3:
        seating = rng.choice(["remove_seat", "restore_seat", "restore_seat", "hand_over"])
        options.append((gm, f"table.{seating}", {"seat": seat}))
    options.append((gm, "ez.succeed", {"actor": seat}))
    by_hand = {"holder": rng.randint(-1, 4), "tokens": rng.randint(0, 3)}
    options.append((gm, "ez.set_tokens", by_hand))
    if state.challenge:
        on = {"challenge": state.challenge.number}
        options += [(anyone, "ez.spend", on | {"stake": rng.randint(-2, 2)})] * 8
        options += [(gm, "ez.roll", on)] * 3
    elif state.vote:
        on = {"vote": state.vote.number}
        options += [(anyone, "ez.vote", on | {"side": rng.choice([0, 1, None])})] * 5
        options += [(gm, "ez.count", on)] * 2
    else:
        options += [(gm, "ez.open", {"actor": seat, "specialty": rng.random() < 0.4})] * 4
        options.append((gm, "ez.call_vote", {"first_name": "Stay", "second_name": "Go"}))
    if state.rolled:
        last = state.rolled.challenge
        options += [(gm, "ez.correct", {"challenge": last.number, "specialty": not last.specialty})]
    return rng.choice(options)


@pytest.mark.parametrize("seed", range(6))
def test_tokens_are_conserved_under_random_play_and_undo(story, loaded_dice, seed):
    rng, done = random.Random(seed), set()
    loaded_dice += [rng.randint(1, 6) for _ in range(300)]
    for _ in range(250):
        sender, op, args = random_tap(story, rng)
        try:
            Script.tap(story, sender, op, **args)
            done.add(op)
        except Refusal as refusal:
            # The state's own check would turn a lost token into this.
            assert "Something went wrong" not in str(refusal), (op, args)  # noqa: PT017
        state = story.state
        in_play = [each.tokens for each in state.cast.values() if each.dealt]
        dealt = 3 * len(in_play) + sum(state.by_hand.values())
        assert sum(in_play) + state.gm_tokens + state.out_of_play == dealt
        assert min(state.in_hand(holder) for holder in (0, *state.cast)) >= 0
    assert {"ez.spend", "ez.roll", "table.undo"} <= done
