import os
from io import BytesIO
from random import Random

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from config.server.uploads import FLUSH_BYTES, SpooledRequest
from games import limits
from tests.support.host import Host


def test_a_large_file_is_flushed_as_it_is_copied_and_its_body_is_then_dropped(monkeypatch):
    data, flushed = Random(0).randbytes(3 * FLUSH_BYTES + 100_000), []
    monkeypatch.setattr(os, "fsync", lambda file: flushed.append(file.tell() // FLUSH_BYTES))
    body = encode_multipart(BOUNDARY, {"file": SimpleUploadedFile("a.json", data), "last": "one"})
    headers = [
        (b"content-type", MULTIPART_CONTENT.encode()),
        (b"content-length", b"%d" % len(body)),
    ]
    scope = {"path": "/", "method": "POST", "headers": headers, "spooled": BytesIO(body)}
    request = SpooledRequest(scope, BytesIO())
    assert (request.FILES["file"].read(), request.POST["last"]) == (data, "one")
    assert (flushed, scope["spooled"].closed) == ([1, 2, 3], True)
    request.close()


def test_a_file_arrives_whole_on_either_side_of_each_threshold(server, tmp_path):
    server.run("export", server.demo("ez").code, file := tmp_path / "table.json")
    for limit in (limits.FORM_BYTES, limits.MESSAGE_BYTES):
        for size in (limit - 2000, limit + 2000):
            padded = file.read_bytes().rjust(size)
            assert Host(server).form("/host/import/", padded)().status == 302, size
