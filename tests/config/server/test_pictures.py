"""Pictures on a real server: its limits, its child processes and its backups."""

import json
import re
import sqlite3
from contextlib import closing

from games import limits
from tests.config.server.test_sizes import announce
from tests.support import photos
from tests.support.host import Host
from tests.support.phone import sign_in
from tests.support.server import Server


def test_only_a_seat_may_send_a_large_body_and_only_as_a_picture(server):
    base, cookie = sign_in(server, server.demo("ez").players[0])
    for path in ("album/add/", "portraits/seat-2/"):
        assert announce(server, base + path, limits.PICTURE_FILE_BYTES, cookie) == 100
        assert announce(server, base + path, limits.PICTURE_FILE_BYTES + 1, cookie) == 413
        assert announce(server, base + path, limits.FORM_BYTES + 1) == 413
    assert announce(server, base + "link/", limits.FORM_BYTES + 1, cookie) == 413


def test_a_photo_is_in_the_backup_and_moves_with_its_table(server, tmp_path):
    links, host = server.demo("ez"), Host(server)
    key = json.loads(photos.send(server, links.gm, photos.photo((2000, 1500))).content)["key"]
    base, cookie = sign_in(server, links.gm)
    picture = host.slowly("GET", f"{base}album/{key}/full.jpg", headers={"Cookie": cookie}).content
    assert photos.CAMERA.encode() not in picture
    file = host.slowly("GET", re.sub("^/t/", "/host/", base) + "export/").content

    with Server(tmp_path) as other:
        assert Host(other).form("/host/import/", file)().status == 302
        other.run("backup", backup := tmp_path / "backup.sqlite3")
    with closing(sqlite3.connect(backup)) as database:
        assert database.execute("SELECT key, data FROM games_picture").fetchall() == [
            (key, picture)
        ]
