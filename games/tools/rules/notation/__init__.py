"""Typed dice. Nothing is rolled but what was typed: text is read one way, or it is refused."""

from games.tools.rules.notation.formula import Formula
from games.tools.rules.notation.reading import read
from games.tools.rules.notation.rolling import total
from games.tools.rules.notation.wording import is_roll

__all__ = ["Formula", "is_roll", "read", "total"]
