"""Whatever is patched and deflated, a browser ends with the HTML of the drawing."""

from random import Random

import pytest
from msgspec.structs import replace

from games.engine.regions import Leaf, Stack
from games.table.screens.deflating import MOST_SLOTS
from games.table.screens.patcher import INFLATES, Patcher
from games.table.screens.render import html
from tests.support.phone import Node, apply_patches
from tests.support.wire import Inflater

MACROS = ("games/table/chrome.html:missing", "games/table/chrome.html:modal_head")


def drawing(random):
    """With more leaves between them than there are slots."""

    def stack(name):
        shown = random.sample(range(MOST_SLOTS // 2), random.randrange(12))
        words = (random.choice(["Wren", "<>", "ليلى"]) * random.randrange(4) ** 4 for _ in shown)
        leaves = map(Leaf, (f"{name}-{n}" for n in shown), (MACROS[n % 2] for n in shown), words)
        return Stack(name, tuple(leaves), random.choice(["row", "column"]))

    stacks = tuple(map(stack, random.sample("abcdef", 3)))
    return Stack("app", stacks, random.choice(["app", "app for-gm"]))


@pytest.mark.parametrize("seed", range(3))
def test_a_browser_keeps_in_step(seed):
    random, patcher, inflated = Random(seed), Patcher({INFLATES: ""}), Inflater()
    shown = Node("app", "", "")
    for _ in range(60):
        apply_patches(shown, inflated(patcher.patch(drawn := drawing(random))))
        assert str(shown) == html(drawn)


def test_a_stack_whose_class_changes_is_not_sent_again():
    patcher, drawn = Patcher({}), drawing(Random(0))
    patcher.patch(drawn)
    ((name, attributes),) = patcher.patch(replace(drawn, css="app game-job"))
    assert (name, attributes["class"]) == ("app", "app game-job")
