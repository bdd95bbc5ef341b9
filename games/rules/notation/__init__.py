"""Typed dice. Nothing is rolled but what was typed: text is read one way, or it is refused."""

from games.rules.notation.formula import Formula
from games.rules.notation.reading import read
from games.rules.notation.rolling import total
from games.rules.notation.wording import is_roll

__all__ = ["Formula", "is_roll", "read", "total"]
