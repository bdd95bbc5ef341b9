import re
from types import SimpleNamespace

import pytest
from django.test import Client
from markdown_it import MarkdownIt

from games.table import addresses
from games.table.actions.script import Script
from games.table.views.journal import JOURNAL_PAGE
from tests.support.sitting import SCREEN


def adapter(name, address):
    return SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=address, is_IPv4=True)])


def test_being_on_loopback_grants_nothing(table, client):
    assert client.get("/host/", REMOTE_ADDR="127.0.0.1").status_code == 403
    assert client.get(table.base("Sam"), REMOTE_ADDR="127.0.0.1").status_code == 403
    assert table.snapshot.table.name not in client.get("/").text


def test_forms_need_their_csrf_token(table):
    stranger = Client(enforce_csrf_checks=True)
    assert stranger.post(f"/j/{table.snapshot.table.code}", {"name": "Eve"}).status_code == 403
    assert len(table.snapshot.table.party.ring) == 4


def test_an_unknown_host_name_is_refused_with_the_cure(client):
    response = client.get("/", headers={"Host": "elsewhere.example"})
    assert response.status_code == 400
    assert "TABLESIDE_ALLOWED_HOSTS" in response.text


def test_pages_carry_a_strict_policy_and_need_nothing_from_elsewhere(table):
    response = table.get("Sam")
    policy = response["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert not re.search(r'(src|href)="(https?:)?//', response.text)


def test_a_redirect_has_a_shorter_policy_that_allows_no_script(table, client):
    response = client.get(f"/s/{table.snapshot.table.keys[1]}")
    policy = response["Content-Security-Policy"]
    assert (response.status_code, "script-src" in policy) == (302, False)
    assert "default-src 'none'" in policy


def test_the_shared_screen_has_no_controls(story):
    story.tap("Sam", "ez.open", actor=2)
    assert "data-tap" not in story.page(SCREEN)


def test_the_wifi_address_outranks_vpns_and_containers():
    found = [
        adapter("lo", "127.0.0.1"),
        adapter("docker0", "172.17.0.1"),
        adapter("utun3", "10.8.0.2"),
        adapter("Hyper-V Virtual Ethernet Adapter", "192.168.56.1"),
        adapter("eth1", "169.254.3.4"),
        adapter("eth0", "10.1.2.3"),
        adapter("Intel(R) Wi-Fi 6 AX201", "192.168.1.20"),
    ]
    assert addresses.ranked(found)[:2] == ["192.168.1.20", "10.1.2.3"]
    assert "127.0.0.1" not in addresses.ranked(found)


def test_the_qr_code_uses_the_wifi_address_and_the_gm_can_pick_another(table, monkeypatch):
    def link():
        page = table.client("Sam").get(table.base("Sam"), headers={"Host": "localhost:8000"})
        return re.search(r"QR code for (\S+)/j/", page.text)[1]

    monkeypatch.setattr(addresses, "interfaces", lambda: ("192.0.2.20", "198.51.100.2"))
    assert link() == "http://192.0.2.20:8000"
    table.tap("Sam", "table.choose_address", address="198.51.100.2")
    assert link() == "http://198.51.100.2:8000"
    monkeypatch.setattr(addresses, "interfaces", lambda: ("203.0.113.5",))
    assert link() == "http://203.0.113.5:8000"


def test_the_servers_names_follow_a_change_of_network(monkeypatch):
    names = addresses.HostNames([])
    monkeypatch.setattr(addresses, "interfaces", lambda: ("203.0.113.5",))
    assert "203.0.113.5" in list(names)


def test_the_journal_is_paged_with_each_entry_once(story):
    for n in range(JOURNAL_PAGE + 10):
        Script.tap(story, "Sam", "table.rename", name=f"Take {n}")
    first = story.page("Mara", "journal/")
    second = story.page("Mara", "journal/" + re.search(r'hx-get="([^"]+)"', first)[1])
    assert first.count('class="entry') == JOURNAL_PAGE
    found = re.findall(r"now called Take (\d+)", first + second)
    assert list(map(int, found)) == list(reversed(range(JOURNAL_PAGE + 10)))


def test_the_recap_has_the_cast_and_the_rolls_that_stand(story):
    story.tap("Mara", "ez.answer", question="1.1", answer="Forgery")
    number = story.tap("Sam", "ez.open", actor=2, goal="Bluff")
    story.tap("Sam", "table.undo", entry=story.tap("Sam", "ez.roll", challenge=number, faces=[6]))
    story.tap("Sam", "ez.roll", challenge=number, faces=[1])
    story.tap("Sam", "ez.end")
    story.tap("Sam", "table.start_game", kind="ez", after=1)
    for path in ("recap/1/", "recap/1.md"):
        recap = story.page("Tom", path)
        assert "Forgery" in recap
        assert "rolled 1" in recap
        assert "rolled 6" not in recap


@pytest.mark.parametrize("name", ["Salt & Iron / #2?", "*[x](y)* <b> `z`", "# 1. ليلى"])
def test_a_markdown_recap_keeps_names_as_text_and_has_a_safe_file_name(story, name):
    story.tap("Sam", "table.rename", name=name)
    response = story.get("Mara", "recap/1.md")
    title = MarkdownIt().parse(response.text)[1]
    assert [(part.type, part.content) for part in title.children] == [("text", name)]
    assert not re.search(r"[/?#<>`]", response["Content-Disposition"])


def test_healthz_answers_when_the_database_and_the_layer_do(db, client):
    assert client.get("/healthz").status_code == 200
