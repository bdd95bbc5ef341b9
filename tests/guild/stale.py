"""Send a command as a browser does whose screen is behind the table."""

import secrets

from games.table.commit import gate, taps


def send(table, name, op, args, **envelope):
    """`envelope` is what the browser adds: `was`, `untouched`, `autosave` or `seen`."""
    info = table.snapshot.table
    message = {"id": secrets.token_hex(8), "op": op, "args": args, **envelope}
    gate.submit(taps.read(info.id, info.keys[table.seat(name)], message))


def type_in(table, name, op, box, was, now, **args):
    send(table, name, op, {box: now, **args}, was={box: was}, autosave=True)
