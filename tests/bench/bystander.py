"""Roll dice until standard input closes, and print the longest wait, in milliseconds.

It watches the dice page, so each tap needs the write lock, the event loop and a reading thread.
"""

import json
import sys
import threading
import time
from types import SimpleNamespace

from tests.support.phone import PATIENCE, Phone


class Hasty(Phone):
    def receive(self):
        frame = json.loads(self.socket.recv(PATIENCE))
        if "echo" in frame:
            self.socket.send(json.dumps({"echo": frame["echo"]}))
        return frame


def main(port, link):
    server = SimpleNamespace(port=int(port), origin=f"http://127.0.0.1:{port}")
    waiting, worst = threading.Thread(target=sys.stdin.read), 0
    with Hasty(server, link, "dice/") as phone:
        phone.tap("tools.roll", text="d20")
        print("ready", flush=True)
        waiting.start()
        while waiting.is_alive():
            started = time.perf_counter()
            assert phone.tap("tools.roll", text="d20") is None
            worst = max(worst, time.perf_counter() - started)
            time.sleep(0.02)
    print(round(worst * 1000))


if __name__ == "__main__":
    main(*sys.argv[1:])
