"""Roll dice until standard input closes, and print the longest wait, in milliseconds.

It watches the dice page, so each tap needs the write lock, the event loop and a reading thread.
"""

import json
import secrets
import sys
import threading
import time

from websockets.sync.client import connect


def _roll(socket):
    tap = {"id": secrets.token_hex(8), "op": "tools.roll", "args": {"text": "d20"}}
    started, frame = time.perf_counter(), {}
    socket.send(json.dumps(tap))
    while "answers" not in frame:
        frame = json.loads(socket.recv(60))
        if "echo" in frame:
            socket.send(json.dumps({"echo": frame["echo"]}))
    assert frame["answers"] == [{"id": tap["id"]}], frame["answers"]
    return time.perf_counter() - started


def main(origin, base, cookie):
    url, headers = f"{origin.replace('http', 'ws')}/ws{base}dice/", {"Cookie": cookie}
    waiting, worst = threading.Thread(target=sys.stdin.read, daemon=True), 0
    with connect(url, origin=origin, additional_headers=headers, proxy=None) as socket:
        _roll(socket)
        print("ready", flush=True)
        waiting.start()
        while waiting.is_alive():
            worst = max(worst, _roll(socket))
            time.sleep(0.02)
    print(round(worst * 1000))


if __name__ == "__main__":
    main(*sys.argv[1:])
