"""The child process that `offloading` starts. Files come by standard input, and go by output."""

import gc
import sys
from typing import NoReturn

import django
from django.db import connection


def _fail(code: int, error: Exception) -> NoReturn:
    print(*str(error).split(), file=sys.stderr)
    sys.exit(code)


def main(job: str, *arguments: str) -> None:
    # Nearly all that it allocates lasts until it ends, so most collections would find nothing.
    gc.set_threshold(100_000)
    django.setup()
    from games.engine.refusal import Refusal
    from games.table.archive import exporting, importing, offloading
    from games.table.commit import damage, gate, loading

    try:
        if job == "import":
            print(importing.import_table(sys.stdin.buffer, *arguments).table.id)
        else:
            snapshot, reader = loading.current(int(arguments[0])), arguments[1]
            exporting.export(snapshot, sys.stdout.buffer, int(reader) if reader else None)
    except Refusal as refusal:
        _fail(offloading.REFUSED, refusal)
    except Exception as error:
        if damage.noticed(error):
            _fail(offloading.DAMAGED, error)
        if isinstance(error, gate.UNAVAILABLE):
            _fail(offloading.UNAVAILABLE, error)
        raise
    connection.close()
    # Or Python would spend a fifth of the time collecting what the system is about to free.
    gc.freeze()


if __name__ == "__main__":
    main(*sys.argv[1:])
