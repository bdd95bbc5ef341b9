"""The guild's stylesheets share one page, so two that define one class restyle each other."""

import re
from collections import defaultdict
from pathlib import Path

STATIC = Path(__file__).parents[2] / "static" / "guild"


def test_the_noticeboard_defines_no_class_that_another_stylesheet_has():
    owners = defaultdict(set)
    for path in STATIC.rglob("*.css"):
        for name in re.findall(r"^\.([\w-]+)[ ,]", path.read_text(encoding="utf-8"), re.M):
            owners[name].add(path.parent.name)
    board = "".join(path.read_text(encoding="utf-8") for path in STATIC.glob("noticeboard/*.css"))
    defined = re.findall(r"^\.([\w-]+) \{", board, re.M)
    assert "difficulty" in defined
    assert [name for name in defined if owners[name] != {"noticeboard"}] == []
