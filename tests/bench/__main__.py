"""Time Tableside through its sockets, pages and commands. docs/performance.md has the method."""

import argparse
import json
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from tests.bench.parts import HOSTED, PARTS, SHORT, measure


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"some of: {', '.join(PARTS)}")
    parser.add_argument("--json", action="store_true", help="the short form, ending in one object")
    hosted = f"use nginx, PostgreSQL, Redis and this many workers, for: {', '.join(HOSTED)}"
    parser.add_argument("--workers", type=int, help=hosted)
    asked = parser.parse_args()
    names = asked.parts or (HOSTED if asked.workers else SHORT if asked.json else list(PARTS))
    if unknown := set(names) - set(HOSTED if asked.workers else PARTS):
        parser.error(f"no such part here: {', '.join(unknown)}")
    figures = {}
    for name in names:
        # Django is set up once in a process, and each part has a server and data of its own.
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            found = process.submit(measure, name, asked.json, asked.workers).result()
        for key, value in found.items():
            print(
                f"{key}: {json.dumps(value)}", file=sys.stderr if asked.json else None, flush=True
            )
        figures |= found
    if asked.json:
        print(json.dumps(figures))


if __name__ == "__main__":
    main()
