"""Tables that are at their stated limits, built through real commands. Each game's module has:

`prepare(hoarders)`, which returns a `Script` with every seat taken. What a seat keeps for itself,
such as notes or a roster, is filled for the first `hoarders`. The benchmark asks for `HOARDERS`.

`lap(table)`, a generator of `(sender's name, op, args)` that leaves the table as full as it was. It
reads the `Script` as it goes, so each tap has to be committed before the next is asked for.

`ROUTINE`, the ops that make up most of an evening; and `ELSEWHERE`, the pages and panels that the
first few players have open.
"""

from importlib import import_module

GAMES = ("ez", "zero", "guild", "job")


def game(name):
    return import_module(f"tests.bench.full.{name}")
