"""The host's browser, on a real server."""

import http.client
import re
from contextlib import closing

from tests.support.phone import fetch


class Host:
    def __init__(self, server):
        self.server = server
        self.cookie = fetch(server, server.host_link).headers["Set-Cookie"].split(";")[0]

    def get(self, path="/host/"):
        return fetch(self.server, path, self.cookie)

    def form(self, path, file=None, **fields):
        """Load the host page, and return a function that sends one of its forms."""
        page = self.get()
        cookie = f"{self.cookie}; {page.headers['Set-Cookie'].split(';')[0]}"
        fields |= dict(re.findall(r'name="(csrf\w+|nonce)" value="(\w+)"', page.text))
        parts = [f'name="{name}"\r\n\r\n{value}'.encode() for name, value in fields.items()]
        if file is not None:
            parts.append(b'name="file"; filename="table.json"\r\n\r\n' + file)
        opening = b"--edge\r\nContent-Disposition: form-data; "
        body = b"".join(opening + part + b"\r\n" for part in parts) + b"--edge--\r\n"
        headers = {"Cookie": cookie, "Content-Type": "multipart/form-data; boundary=edge"}
        return lambda: self.slowly("POST", path, body, headers)

    def slowly(self, method, path, body=None, headers=None):
        """A request that may take minutes. Its `content` is left as bytes."""
        connection = http.client.HTTPConnection("127.0.0.1", self.server.port, timeout=600)
        with closing(connection):
            connection.request(method, path, body, {"Cookie": self.cookie} | (headers or {}))
            response = connection.getresponse()
            response.content = response.read()
        return response
