"""The stored text of a state, of which only the changed parts are encoded again."""

import json
import random

import pytest
from pydantic_core import to_json

from games.table.commit.state_text import encoded

KEYS = ("a", "é", '"', "1", "2")


def changed(document, rng, depth=3):
    if not depth or rng.random() < 0.1:
        return rng.choice([None, 1, True, {}, [1], "ü\n" * rng.randrange(3000)])
    result, key = dict(document) if isinstance(document, dict) else {}, rng.choice(KEYS)
    if rng.random() < 0.1:
        result.pop(key, None)
    else:
        result[key] = changed(result.get(key), rng, depth - 1)
    return result


@pytest.mark.parametrize("seed", range(5))
def test_it_reads_back_as_the_document_and_is_little_longer(seed):
    rng, document, whole = random.Random(seed), {}, None
    for _ in range(200):
        key = rng.choice(KEYS)
        document = document | {key: changed(document.get(key), rng, 2)}
        whole = encoded(document, whole)
        assert to_json(json.loads(whole.text)) == to_json(document)
        assert whole.size == len(whole.text) < 1.3 * len(to_json(document))


def test_a_small_change_encodes_and_moves_nothing_else():
    notes = {str(page): "n" * 3000 for page in range(50)}
    before = encoded({"notes": notes, "last": 1}, None)
    for _ in range(2):
        before = encoded({"notes": dict(notes), "last": 1}, before)
    after = encoded({"notes": notes | {"0": "n" * 3003}, "last": 1}, before)
    assert after.parts["notes"].parts["1"] is before.parts["notes"].parts["1"]
    assert after.text[4096:] == before.text[4096:]


def test_a_state_that_grows_and_shrinks_by_turns_keeps_its_length():
    whole = encoded({"recent": "r" * 9000}, encoded({"recent": "r" * 9000}, None))
    size = whole.size
    for length in (8600, 9000, 8700):
        whole = encoded({"recent": "r" * length}, whole)
        assert whole.size == size
    assert encoded({"recent": "r" * 4000}, whole).size < 4500
