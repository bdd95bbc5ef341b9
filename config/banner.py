"""What the terminal says once the server is listening."""

import threading
import webbrowser
from collections.abc import Mapping

import segno
from django.conf import settings
from django.urls import reverse

from games import addresses
from games.views.identity import host_key


def show(port: int, links: Mapping[str, str], *, open_browser: bool) -> None:
    wifi = addresses.origin(addresses.reachable()[0], port)
    here = addresses.origin("localhost", port) if addresses.listens_everywhere() else wifi
    host_link = here + reverse("host-link", args=[host_key()])
    print(f"\nTableside is running. Phones on the same Wi-Fi can open {wifi}/\n")
    # Not the compact form: its block characters do not exist in every console's encoding.
    segno.make_qr(wifi).terminal(border=2)
    print(f"\nHost link (private: it opens every table): {host_link}")
    for name, path in links.items():
        print(f"{name}: {here}{path}")
    print(f"Tables are kept in {settings.DATA_DIR}\nPress Ctrl+C to stop.", flush=True)
    if open_browser:
        first = next((here + path for path in links.values()), f"{host_link}?home")
        threading.Thread(target=webbrowser.open, args=[first], daemon=True).start()
