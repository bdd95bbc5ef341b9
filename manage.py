#!/usr/bin/env python
"""The `tableside` command."""

import sys
from pathlib import Path


def main() -> None:
    sys.path.insert(0, str(Path(__file__).resolve().parent))
    from config.cli import run

    run(sys.argv[1:])


if __name__ == "__main__":
    main()
