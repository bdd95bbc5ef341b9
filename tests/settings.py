"""The real settings, on a scratch data folder."""

import os
import tempfile

_scratch = tempfile.TemporaryDirectory(prefix="tableside-tests-")
os.environ["TABLESIDE_DATA_DIR"] = _scratch.name

from config.settings import *  # noqa: E402, F403

SECRET_KEY = "for tests only"
