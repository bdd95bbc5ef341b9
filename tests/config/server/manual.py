"""The manual's own deployment, on loopback: only names, ports and paths are changed."""

import re
import subprocess

from tests.support.server import CHECKOUT, HOST_NAME
from tests.support.services import Service, free_port, program

NAME = "tables.example.org"
# What Debian's nginx.conf supplies, less everything outside the scratch folder.
FRAME = """daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log access.log; client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    {}
}}
"""


def block(language, changes=()):
    manual = (CHECKOUT / "docs" / "hosting.md").read_text(encoding="utf-8")
    (text,) = re.findall(rf"```{language}\n(.*?)```", manual, re.DOTALL)
    for written, here in dict(changes).items():
        assert written in text, written
        text = text.replace(written, str(here))
    return text


class Nginx(Service):
    def __init__(self, upstream_ports):
        self.upstream_ports = upstream_ports

    def prepare(self):
        self.plain_port = free_port()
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
        changes = {
            f"/etc/letsencrypt/live/{NAME}": self.folder,
            "/var/log/nginx": self.folder,
            NAME: HOST_NAME,
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "listen [::]:80;": "",
            "listen [::]:443 ssl;": "",
            ":8001 ": f":{self.upstream_ports[0]} ",
            ":8002 ": f":{self.upstream_ports[1]} ",
        }
        (self.folder / "nginx.conf").write_text(FRAME.format(block("nginx", changes)))

    def command(self):
        return [program("nginx"), "-p", self.folder, "-c", "nginx.conf", "-e", "error.log"]

    @property
    def logs(self):
        return self.log + "".join(path.read_text() for path in self.folder.glob("*.log"))
