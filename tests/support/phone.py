"""A socket client that keeps its screen as a browser would, without the browser."""

import http.client
import json
import re
import secrets
from html.parser import HTMLParser
from urllib.parse import urlencode

from websockets.sync.client import connect

from games.table.screens.dialogs import EVERY_PANEL
from tests.support.polling import Polling
from tests.support.sitting import words

PATIENCE = 15


def fetch(server, path, cookie="", method="GET", body=None, headers=None):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
    connection.request(method, path, body, {"Cookie": cookie} | (headers or {}))
    response = connection.getresponse()
    response.text = response.read().decode()
    connection.close()
    return response


def sign_in(server, link):
    """The page and the cookie that a personal link or the screen's link leads to."""
    if not link.startswith("/s/"):
        return link, ""
    response = fetch(server, link)
    return response.headers["Location"], response.headers["Set-Cookie"].split(";")[0]


class Node:
    """A region: either a leaf's HTML, or a stack's opening tag and children."""

    def __init__(self, id, opening, closing):
        self.id, self.opening, self.closing, self.children = id, opening, closing, []

    def __str__(self):
        return self.opening + "".join(map(str, self.children)) + self.closing

    def find(self, id):
        inner = (child.find(id) for child in self.children if isinstance(child, Node))
        return self if self.id == id else next(filter(None, inner), None)


class _Parser(HTMLParser):
    VOID = ("input", "img", "link", "hr", "br", "meta")

    def __init__(self, markup):
        super().__init__(convert_charrefs=False)
        self.open = [Node("", "", "")]
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        closing = "" if tag in self.VOID else f"</{tag}>"
        node = Node(dict(attrs).get("id"), self.get_starttag_text(), closing)
        self.open[-1].children.append(node)
        if closing:
            self.open.append(node)

    def handle_startendtag(self, tag, attrs):
        self.handle_data(self.get_starttag_text())

    def handle_endtag(self, tag):
        self.open.pop()

    def handle_data(self, data):
        self.open[-1].children.append(data)

    def handle_entityref(self, name):
        self.handle_data(f"&{name};")

    def handle_charref(self, name):
        self.handle_data(f"&#{name};")


def parse(markup):
    return _Parser(markup).open[0]


def _named(item, known):
    if isinstance(item, int):
        return list(known.values())[:item]
    return [known[item]] if item in known else parse(item).children


def apply_patches(app, patches):
    for id, content in patches:
        node = app.find(id)
        if isinstance(content, str):
            vars(node).update(vars(parse(content).children[0]))
        elif isinstance(content, dict):
            for name, value in content.items():
                node.opening = re.sub(f' {name}="[^"]*"', f' {name}="{value}"', node.opening)
        else:
            known = {child.id: child for child in node.children}
            node.children = [child for each in content for child in _named(each, known)]


class Phone:
    """It has every panel open, unless `panels` says which."""

    def __init__(self, server, link, page="", origin=None, panels=(EVERY_PANEL,)):
        self.server = server
        base, self.cookie = sign_in(server, link)
        self.page, self.panels = base + page, panels
        self.socket = self.connect(origin or server.origin)
        self.frames, self.revision, self.app = [], -1, Node("app", "", "")
        self.receive()

    def connect(self, origin):
        return connect(
            f"ws://127.0.0.1:{self.server.port}/ws{self.path}",
            origin=origin,
            additional_headers={"Cookie": self.cookie},
            proxy=None,
            max_queue=None,
        ).__enter__()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()

    @property
    def path(self):
        query = urlencode({"panel": self.panels}, doseq=True)
        return f"{self.page}{'&' if '?' in self.page else '?'}{query}" if query else self.page

    def watch(self, *panels):
        """Have these panels open, and no others."""
        self.panels = panels
        self.socket.send(json.dumps({"panels": panels}))
        return self.settle()

    def receive(self):
        frame = json.loads(self.socket.recv(PATIENCE))
        self.frames.append(frame)
        self.revision = frame.get("rev", self.revision)
        if "echo" in frame:
            self.socket.send(json.dumps({"echo": frame["echo"]}))
        apply_patches(self.app, frame.get("patch", []))
        return frame

    def send(self, op, /, *, tap_id=None, acting_for=None, faces=None, **args):
        tap_id = tap_id or secrets.token_hex(8)
        message = {"id": tap_id, "op": op, "args": args, "seat": acting_for, "faces": faces}
        self.socket.send(json.dumps(message))
        return tap_id

    def answer(self, tap_id):
        while True:
            for answer in self.receive().get("answers", []):
                if answer["id"] == tap_id:
                    return answer

    def tap(self, op, /, **args):
        """Send a command, and return its refusal or None."""
        return self.answer(self.send(op, **args)).get("refused")

    def sees(self, text):
        """Wait until the screen says something. Heartbeats bound the wait."""
        for _ in range(400):
            if text in self.text:
                return True
            if (
                "patch" not in self.receive()
                and sum("patch" not in f for f in self.frames[-3:]) == 3
            ):
                break
        return text in self.text

    def settle(self):
        """Read everything that the server had sent by now."""
        self.tap("nothing")
        return self

    def command(self, op):
        """The arguments of the first button on the screen that sends `op`."""
        for chunk in self.html.split("data-tap='")[1:]:
            message = json.loads(chunk.split("'")[0])
            if message["op"] == op:
                return message["args"]
        raise AssertionError(f"no button sends {op}")

    @property
    def html(self):
        return str(self.app)

    @property
    def text(self):
        return words(self.html)

    def fetched(self):
        return str(parse(fetch(self.server, self.path, self.cookie).text).find("app"))


class PollingPhone(Phone):
    """The same over plain HTTP. Each request goes to whichever process `server` is by then."""

    def connect(self, origin):
        path, headers = (
            f"/poll{self.path}",
            {"Origin": origin, "Host": f"127.0.0.1:{self.server.port}"},
        )
        return Polling(lambda body: fetch(self.server, path, self.cookie, "POST", body, headers))
