"""`python -m tests.cases KIND`: a JSON list of inputs in, a JSON list of results out."""

import argparse
import json
import sys
from importlib import import_module
from pathlib import Path

KINDS = sorted(path.stem for path in Path(__file__).parent.glob("*.json"))

parser = argparse.ArgumentParser(prog="python -m tests.cases")
parser.add_argument("kind", choices=KINDS)
adapter = import_module(f"tests.cases.{parser.parse_args().kind}")
print(json.dumps([adapter.answer(given) for given in json.load(sys.stdin.buffer)]))
