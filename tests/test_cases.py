import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.server import CHECKOUT

FILES = sorted(Path(__file__).with_name("cases").glob("*.json"))
# Their answers may have more keys than a case asks for.
FULLER = {"spell", "monster", "features", "damage", "attack"}


def asked_for(answer, expected, kind):
    if kind not in FULLER or not (isinstance(answer, dict) and isinstance(expected, dict)):
        return answer
    return {key: asked_for(answer.get(key), each, kind) for key, each in expected.items()}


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
    for case, answer in zip(cases, json.loads(done.stdout), strict=True):
        assert asked_for(answer, case["expect"], path.stem) == case["expect"], case["input"]
