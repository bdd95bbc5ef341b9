"""What the terminal says once the server is listening."""

import sys
import threading
import webbrowser
from collections.abc import Mapping
from io import TextIOWrapper

import segno
from django.conf import settings
from django.urls import reverse

from games.table import addresses
from games.table.commit import damage, disk
from games.table.views.identity import host_key


def _on_wifi(port: int) -> str:
    return addresses.origin(addresses.reachable()[0], port)


def _here(port: int) -> str:
    local = addresses.listens_everywhere()
    return settings.PUBLIC_URL or (addresses.origin("localhost", port) if local else _on_wifi(port))


def host_link(port: int) -> str:
    return _here(port) + reverse("host-link", args=[host_key()])


def show(port: int, links: Mapping[str, str], *, open_browser: bool) -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        # The data folder's name may have letters that the console's encoding lacks.
        sys.stdout.reconfigure(errors="replace")
    if settings.PUBLIC_URL:
        # A service's output is its log, which must hold no private link.
        print(f"Tableside is serving {settings.PUBLIC_URL}/ from {_on_wifi(port)}/")
        print("For the host link, run: tableside host-link")
    elif settings.DEBUG:
        print(f"Development server, with error pages. Host link: {host_link(port)}")
    else:
        _invite(port)
    for name, path in links.items():
        print(f"{name}: {_here(port)}{path}")
    if trouble := damage.described() or ("" if disk.has_room() else disk.NEARLY_FULL):
        print(f"\nWARNING: {trouble}\n")
    print(f"Its data folder is {settings.DATA_DIR}\nPress Ctrl+C to stop.", flush=True)
    if open_browser:
        first = next((_here(port) + path for path in links.values()), f"{host_link(port)}?home")
        threading.Thread(target=webbrowser.open, args=[first], daemon=True).start()


def _invite(port: int) -> None:
    print(f"\nTableside is running. Phones on the same Wi-Fi can open {_on_wifi(port)}/\n")
    # Not the compact form: its block characters do not exist in every console's encoding.
    segno.make_qr(_on_wifi(port)).terminal(border=2)
    print(f"\nIf they cannot: {_here(port)}{reverse('manual', args=['connecting'])}")
    print(f"Host link (private: it opens every table): {host_link(port)}")
