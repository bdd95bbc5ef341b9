"""A working copy that is kept from move to move does what a fresh deep copy each time would."""

import random
from contextlib import suppress
from copy import deepcopy

import pytest
from pydantic import Field
from pydantic_core import to_json

from games.engine.commands import StrictModel
from games.engine.content import Content
from games.engine.diffs import between, between_models
from games.engine.working_copy import WorkingCopy, changed_parts, origin

# The last is special to pydantic's `include`, and a person could type it.
KEYS = ("a", "b", "c", "__all__")


class Seed(Content):
    kind: str = "oak"


class Tree(StrictModel):
    number: int = 0
    seed: Seed = Seed()
    rings: list[int] = Field(default_factory=list)
    marks: set[int] = Field(default_factory=set)
    counts: dict[int, int] = Field(default_factory=dict)
    twigs: dict[str, "Tree"] = Field(default_factory=dict)
    graft: "Tree | None" = None
    row: list["Tree"] = Field(default_factory=list)
    pair: tuple["Tree", ...] = ()


def grown(rng, depth):
    if not depth:
        return Tree(rings=[3, 1, 2], counts={-1: 0, 1: 0})
    below = [grown(rng, depth - 1) for _ in range(5)]
    twigs = dict(zip(rng.sample(KEYS, 2), below, strict=False))
    return Tree(twigs=twigs, graft=below[2], row=[below[3]], pair=(below[4],))


def inside(tree):
    yield tree
    for each in (*tree.twigs.values(), *filter(None, [tree.graft]), *tree.row, *tree.pair):
        yield from inside(each)


def move(root, rng):
    for _ in range(rng.randrange(4)):
        tree, other = rng.choices(list(inside(root)), k=2)
        with suppress(LookupError, ValueError):
            rng.choice(writes(tree, other, rng.choice(KEYS), rng.randrange(-1, 3)))()


def writes(tree, other, key, n):
    rings, counts, twigs = tree.rings, tree.counts, tree.twigs
    # Only a childless one is put in a second place, so that there is never a cycle.
    leaf = other if other is not tree and len(list(inside(other))) == 1 else Tree()
    return [
        *(rings.clear, rings.pop, rings.reverse, lambda: rings.sort(reverse=True)),
        *(lambda: rings.append(n), lambda: rings.extend([n]), lambda: rings.insert(0, n)),
        *(lambda: rings.remove(n), lambda: rings.__iadd__([n]), lambda: rings.__imul__(n)),
        *(lambda: rings.__setitem__(0, n), lambda: rings.__delitem__(slice(1))),
        *(counts.clear, counts.popitem, lambda: counts.update({n: n})),
        *(lambda: counts.__ior__({n: 5}), lambda: counts.setdefault(n, 7)),
        *(lambda: counts.__setitem__(n, n), lambda: counts.__delitem__(n)),
        lambda: twigs.pop(key),
        lambda: twigs.__setitem__(key, twigs.pop(key)),
        lambda: twigs.__setitem__(key, leaf),
        lambda: tree.marks.add(n),
        lambda: tree.row.append(Tree()),
        lambda: setattr(tree, "number", n),
        lambda: setattr(tree, "graft", leaf),
        lambda: setattr(tree, "graft", leaf.model_copy(update={"number": n}, deep=True)),
        lambda: setattr(tree, "rings", other.rings),
        lambda: setattr(tree, "counts", other.counts),
        lambda: setattr(tree, "seed", Seed(kind=key)),
        lambda: vars(tree).update(number=n),
    ]


@pytest.mark.parametrize("seed", range(8))
def test_every_write_is_stored_and_none_reaches_an_earlier_state(seed):
    rng = random.Random(seed)
    state = grown(rng, 2)
    document, copy = state.model_dump(mode="json"), WorkingCopy(state)
    for step in range(120):
        text, plain = state.model_dump_json(), deepcopy(state)
        move(plain, random.Random(seed * 1000 + step))
        if step % 5:
            move(copy.state, random.Random(seed * 1000 + step))
        else:
            # As undo does. It takes equal dicts for the same, whatever their order.
            copy.change(state, Tree.model_validate(plain.model_dump()))
            assert copy.state == plain
            plain = deepcopy(copy.state)
        for each in inside(copy.state):
            original, written = origin(each) or (each, set())
            assert each.model_dump(exclude=written) == original.model_dump(exclude=written)
        dumped, expected = copy.dump(document), plain.model_dump(mode="json")
        assert to_json(dumped) == to_json(expected)
        for each in (copy.state, plain):
            changes = between_models(state, each, Tree.model_fields)
            assert by_path(changes) == by_path(between(document, expected))
        assert state.model_dump_json() == to_json(document).decode() == text
        # The others are refused.
        if rng.random() < 0.8:
            document, state = dumped, Tree.model_validate(dumped)
        copy.follow(state)
        assert copy.state.model_dump_json() == state.model_dump_json()


def by_path(changes):
    return sorted(changes, key=lambda change: change["path"])


class Pot(StrictModel):
    seed: Seed = Seed()
    counts: dict[int, int] = Field(default_factory=dict)


class Shelf(StrictModel):
    pots: dict[int, Pot]


def test_only_what_is_written_is_dumped_or_copied_again():
    state = Shelf(pots={1: Pot(), 2: Pot()})
    document, copy = state.model_dump(mode="json"), WorkingCopy(state)
    second = copy.state.pots[2]
    copy.state.pots[1].counts[5] = 1
    assert changed_parts(state, copy.state) == {"pots": {1: {"counts": {5: True}}}}
    assert origin(copy.state.pots[1]) == (state.pots[1], {"counts"})
    assert origin(second) == (state.pots[2], set())
    dumped = copy.dump(document)
    assert dumped["pots"]["2"] is document["pots"]["2"]
    copy.follow(Shelf.model_validate(dumped))
    assert changed_parts(state, copy.state) == {}
    assert copy.state.pots[2] is second
    assert second.seed is state.pots[2].seed


def test_a_part_taken_from_a_snapshot_is_not_kept():
    state = Shelf(pots={1: Pot()})
    copy = WorkingCopy(state)
    copy.state.pots[1] = state.pots[1]
    copy.follow(state)
    copy.state.pots[1].counts[1] = 1
    assert state.pots[1].counts == {}
