"""The manual's own deployment, on loopback: only names, ports and paths are changed."""

import http.client
import re
import ssl
import subprocess
from contextlib import closing

from tests.support.server import CHECKOUT, HOST_NAME
from tests.support.services import PATIENCE, Service, free_port, program

NAME = "tables.example.org"
# What Debian's nginx.conf supplies, less everything outside the scratch folder.
FRAME = """daemon off; master_process off; pid nginx.pid; events {{ worker_connections 32768; }}
http {{
    access_log access.log; client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    {}
}}
"""
# For clients that speak only plain HTTP.
WITHOUT_TLS = {" ssl;": ";"}
# How version 0.1.0's manual shared out requests: a table's screens go to different processes.
WITHOUT_AFFINITY = {"hash $tableside_table consistent;": "least_conn;"}


def block(language, changes=()):
    manual = (CHECKOUT / "docs" / "hosting.md").read_text(encoding="utf-8")
    (text,) = re.findall(rf"```{language}\n(.*?)```", manual, re.DOTALL)
    for written, here in dict(changes).items():
        assert written in text, written
        text = text.replace(written, str(here))
    return text


class Nginx(Service):
    host = HOST_NAME

    def __init__(self, upstream_ports, changes=None):
        self.upstream_ports, self.changes = upstream_ports, changes or {}

    def prepare(self):
        self.plain_port = free_port()
        self.make_certificate()
        (self.folder / "nginx.conf").write_text(FRAME.format(self.configuration()))

    def make_certificate(self):
        self.certificate = self.folder / "fullchain.pem"
        request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1"
        names = f"-subj /CN={HOST_NAME} -addext subjectAltName=DNS:{HOST_NAME},IP:127.0.0.1"
        files = "-keyout privkey.pem -out fullchain.pem"
        subprocess.run(
            [program("openssl"), *f"{request} {names} {files}".split()],
            cwd=self.folder,
            check=True,
            capture_output=True,
        )

    def configuration(self):
        servers = "    server 127.0.0.1:{} max_fails=0;\n".format
        changes = {
            servers(8001) + servers(8002): "".join(map(servers, self.upstream_ports)),
            f"/etc/letsencrypt/live/{NAME}": self.folder,
            "/var/log/nginx": self.folder,
            NAME: HOST_NAME,
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "listen [::]:80;": "",
            "listen [::]:443 ssl;": "",
        }
        return block("nginx", changes | self.changes)

    def ask(self, path, headers=None, body=None, source="127.0.0.1"):
        trust = ssl.create_default_context(cafile=self.certificate)
        connection = http.client.HTTPSConnection(
            "127.0.0.1", self.port, timeout=PATIENCE, context=trust, source_address=(source, 0)
        )
        with closing(connection):
            connection.request(
                "POST" if body else "GET", path, body, {"Host": self.host} | (headers or {})
            )
            response = connection.getresponse()
            response.text = response.read().decode()
        return response

    def answered_by(self):
        """From the manual's log: for each request that has ended, the port that answered it."""
        lines = (self.folder / "tableside.log").read_text().splitlines()
        return [int(re.findall(r"127\.0\.0\.1:(\d+)", line)[-1]) for line in lines]

    @property
    def origin(self):
        return f"http://127.0.0.1:{self.port}"

    def command(self):
        return [program("nginx"), "-p", self.folder, "-c", "nginx.conf", "-e", "error.log"]

    @property
    def logs(self):
        return self.log + "".join(path.read_text() for path in self.folder.glob("*.log"))
