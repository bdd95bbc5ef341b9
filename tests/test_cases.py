import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.server import CHECKOUT

FILES = sorted(Path(__file__).with_name("cases").glob("*.json"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_the_case_runner_gives_the_right_answers(path):
    cases = json.loads(path.read_bytes())
    done = subprocess.run(
        [sys.executable, "-m", "tests.cases", path.stem],
        input=json.dumps([case["input"] for case in cases]).encode(),
        capture_output=True,
        cwd=CHECKOUT,
        check=True,
    )
    assert json.loads(done.stdout) == [case["expect"] for case in cases]
