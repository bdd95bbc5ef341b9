"""Somebody who writes an adventure, by the commands that the editor sends."""

import secrets
from io import BytesIO

from PIL import Image

from games.stories.actions import keeping
from games.stories.rules.collection import OutlineRef
from games.stories.screens import places
from games.table.commit import gate, taps
from tests.support.sitting import Sitting


def new_table(kind):
    return Sitting(kind, "The Test Table", "Sam", "Mara", "Tom")


def shelf_of(table, name="Sam"):
    snapshot = table.snapshot
    return keeping.collection_of(snapshot).own(snapshot.keepsakes, table.seat(name))


def picture_bytes(colour="teal"):
    Image.new("RGB", (320, 200), colour).save(file := BytesIO(), "PNG")
    return file.getvalue()


def post(table, name, path, body):
    url = table.base(name) + path
    return table.client(name).post(url, body, content_type="application/octet-stream")


class Author:
    """Of the newest adventure on their shelf, which is a blank one unless they have `begun`."""

    def __init__(self, table, name="Sam", begun=False):
        self.table, self.name = table, name
        if not begun:
            table.tap(name, "stories.new")
        self.key = next(iter(shelf_of(table, name)))

    @property
    def outline(self):
        return shelf_of(self.table, self.name)[self.key]

    def query(self, scene=""):
        return places.query(OutlineRef(key=self.key, own=True), scene)

    def do(self, verb, **args):
        return self.table.tap(self.name, f"stories.{verb}", key=self.key, **args)

    def refused(self, verb, **args):
        return self.table.refused(self.name, f"stories.{verb}", key=self.key, **args)

    def write(self, at, value):
        return self.do("write", at=at, value=value)

    def type(self, at, was, value):
        """An autosave from a box that held `was` when it was drawn."""
        info, args = self.table.snapshot.table, {"key": self.key, "at": at, "value": value}
        message = {"id": secrets.token_hex(8), "op": "stories.write", "args": args}
        message |= {"was": {"value": was}, "autosave": True}
        gate.submit(taps.read(info.id, info.keys[self.table.seat(self.name)], message))

    def add(self, at, row, **fields):
        self.do("add", at=at, row=row)
        for name, value in fields.items():
            self.write(f"{at}/{row}/{name}", value)

    def upload(self, colour="teal"):
        return post(self.table, self.name, "album/add/", picture_bytes(colour)).json()["key"]

    def file(self):
        return self.table.get(self.name, f"adventures/file/{self.query()}").content
