"""Python imports this as it starts. Each seed that `Server.seed` writes has its own run of dice."""

import os
import secrets
from functools import cache
from pathlib import Path
from random import Random

_dice = cache(Random)
_seed = Path(os.environ["SEED_FILE"])
secrets.randbelow = lambda sides: _dice(_seed.read_text()).randrange(sides)
