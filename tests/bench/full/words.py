"""The longest texts, of words that never recur, so that neither a cache nor deflate helps."""

import random
from string import ascii_lowercase

from games.engine.text import LINE_LIMIT, NAME_LIMIT, STORY_LIMIT

_random = random.Random(24)


def text(length):
    letters = _random.choices(ascii_lowercase, k=length)
    for at in range(6, length - 1, 7):
        letters[at] = " "
    return "".join(letters).capitalize()


def name():
    return text(NAME_LIMIT)


def line():
    return text(LINE_LIMIT)


def story():
    return text(STORY_LIMIT)


def lines(number):
    return [line() for _ in range(number)]
