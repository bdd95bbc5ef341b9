"""The real settings, on scratch data, whatever the shell has set for a real server."""

import os
import tempfile

from tests.support.services import backend_env

for _name in [name for name in os.environ if name.startswith("TABLESIDE_")]:
    del os.environ[_name]
_scratch = tempfile.TemporaryDirectory(prefix="tableside-tests-")
os.environ |= backend_env() | {"TABLESIDE_DATA_DIR": _scratch.name}

from config.settings import *  # noqa: E402, F403

SECRET_KEY = "for tests only"
