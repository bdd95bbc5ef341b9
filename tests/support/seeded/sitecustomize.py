"""Python imports this as it starts. Each seed that `Server.seed` writes has its own run of dice."""

import os
import secrets
import sys
from functools import cache
from pathlib import Path
from random import Random

_dice = cache(Random)
_seed = Path(os.environ["SEED_FILE"])


def _randbelow(sides):
    """Each module has a run to itself, since Django also draws from this for every gzipped page."""
    return _dice(_seed.read_text() + sys._getframe(1).f_globals["__name__"]).randrange(sides)


secrets.randbelow = _randbelow
