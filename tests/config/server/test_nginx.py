"""Two processes behind nginx and TLS, set up as the manual says."""

import re
import signal
from contextlib import closing
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from games import limits
from tests.config.server.manual import NAME, Nginx, block
from tests.support.devices import Devices, button, check_accessible, journal, live, live_on, shot
from tests.support.phone import fetch
from tests.support.server import HOST_NAME, SERVE, Server
from tests.support.services import eventually

PASSPHRASE = "speak friend"


@pytest.fixture(scope="module")
def site(tmp_path_factory, postgres, redis):
    for statement in block("sql").splitlines():
        postgres.ask(statement)
    changes = {
        NAME: HOST_NAME,
        "postgresql:///": f"postgresql://tableside@127.0.0.1:{postgres.port}/",
        "6379": redis.port,
    }
    env = dict(line.split("=") for line in block("env", changes).splitlines())
    env |= {"TABLESIDE_ALLOWED_HOSTS": "", "TABLESIDE_PASSPHRASE": PASSPHRASE}
    env |= {"TABLESIDE_LIMIT_WRONG_CODES": "2"}
    folder = tmp_path_factory.mktemp("site")
    with (
        Server(folder, env) as one,
        Server(folder, env) as other,
        Nginx([one.port, other.port]) as nginx,
    ):
        yield SimpleNamespace(workers=(one, other), nginx=nginx)


def test_the_unit_runs_the_command_that_these_tests_run():
    assert f"ExecStart=/opt/tableside/bin/tableside {SERVE}\n" in block("systemd")


def test_every_cookie_is_secure_and_plain_http_is_redirected(site):
    one = site.workers[0]
    host_link = urlsplit(one.run("host-link").stdout.strip())
    assert (host_link.scheme, host_link.netloc) == ("https", HOST_NAME)
    for path in ("/", one.demo("ez").gm, host_link.path):
        response = site.nginx.ask(path)
        assert "; Secure" in response.headers["Set-Cookie"]
        assert response.headers["Strict-Transport-Security"] == "max-age=31536000"
    for port in (site.nginx.plain_port, one.port):
        moved = fetch(SimpleNamespace(port=port), "/j/", headers={"Host": HOST_NAME})
        assert (moved.status, moved.headers["Location"]) == (301, f"https://{HOST_NAME}/j/")
    assert fetch(one, "/healthz").status == 200


def test_visitors_are_counted_by_their_own_address_whatever_they_say_it_is(site):
    guesses = [
        site.nginx.ask("/j/AAAAAA", {"X-Forwarded-For": f"192.0.2.{n}"}, source="127.0.0.2").status
        for n in range(3)
    ]
    assert guesses == [404, 404, 429]
    assert site.nginx.ask("/j/AAAAAA", source="127.0.0.3").status == 404


def test_a_large_body_gets_tablesides_own_refusal(site):
    refused = site.nginx.ask("/new/", body=b"x" * 16 * limits.FORM_BYTES)
    assert refused.status == 413
    assert "That is too large" in refused.text


def test_no_log_holds_a_private_link_even_when_things_fail(site, postgres):
    one, other = site.workers
    links = one.demo("ez")
    host_link = urlsplit(one.run("host-link").stdout.strip()).path
    private = [links.gm, links.screen, links.join, host_link, "/claim/" + "c" * 32]

    def visit_all():
        for path in private:
            site.nginx.ask(path, {"Referer": f"https://{HOST_NAME}{path}"})
            fetch(SimpleNamespace(port=site.nginx.plain_port), path, headers={"Host": HOST_NAME})

    visit_all()
    # A form sent twice fails a unique constraint on its seat's key.
    form = f"kind=ez&passphrase={PASSPHRASE}&nonce={'n' * 32}&csrfmiddlewaretoken={'t' * 32}"
    headers = {"Cookie": f"tableside-csrf={'t' * 32}", "Origin": f"https://{HOST_NAME}"}
    headers["Content-Type"] = "application/x-www-form-urlencoded"
    assert [site.nginx.ask("/new/", headers, form).status for _ in range(2)] == [302, 302]
    one.kill()
    other.kill()
    visit_all()
    one.start()
    other.start()
    logs = site.nginx.logs + postgres.log + one.banner + one.log + other.log
    assert " GET 502 " in logs
    assert "duplicate key" in logs
    assert not re.findall(f"[0-9a-f]{{32}}|{links.code}", logs)


class SecureDevices(Devices):
    def url(self, path):
        return f"https://{HOST_NAME}:{self.server.port}{path}"

    def open(self, path, size, **options):
        # The certificate is the test's own.
        return super().open(path, size, ignore_https_errors=True, **options)


def test_a_table_plays_over_tls_through_outages_with_no_reload(site, browser, postgres):
    with closing(SecureDevices(browser, site.nginx)) as devices:
        gm = devices.laptop("/")
        shot(gm, "hosting-passphrase")
        check_accessible(gm)
        gm.get_by_label("passphrase").fill(PASSPHRASE)
        button(gm, "EZ One-Shot").click()
        expect(live(gm).locator("body")).to_contain_text(f"{HOST_NAME}:{site.nginx.port}")

        links = site.workers[0].demo("ez")
        gm.goto(devices.url(links.gm))
        tom = live(devices.phone(links.players[1]))
        reloads = []
        for page in live(gm), tom:
            page.on("load", reloads.append)
        with postgres.stopped():
            button(tom, "Help").click()
            for page in tom, gm:
                expect(page.locator("html")).to_have_attribute("data-link", "stalled")
            shot(tom, "hosting-stalled")
        expect(journal(gm).get_by_text("Tom helps.")).to_have_count(1)

        for worker in site.workers:
            worker.kill()
            button(live(tom), "Hinder" if worker is site.workers[0] else "Help").click()
            eventually(lambda: not tom.locator(".waiting").count())
            worker.start()
        expect(journal(gm).get_by_text("Tom helps.")).to_have_count(2)
        expect(journal(gm).get_by_text("Tom hinders.")).to_have_count(1)
        assert not reloads
        assert not devices.errors


def open_sockets(worker):
    connections = psutil.Process(worker.process.pid).net_connections("tcp")
    return sum(c.laddr.port == worker.port and c.status == "ESTABLISHED" for c in connections)


def test_a_table_plays_on_when_its_process_is_killed_and_when_that_returns(site, browser):
    links = site.workers[0].demo("ez")
    with closing(SecureDevices(browser, site.nginx)) as devices:
        gm, tv = live(devices.laptop(links.gm)), live(devices.tv(links.screen))
        tom = live(devices.phone(links.players[1]))
        eventually(lambda: sorted(map(open_sockets, site.workers)) == [0, 3])
        home = max(site.workers, key=open_sockets)
        # Stopped, it takes the tap and never answers.
        home.process.send_signal(signal.SIGSTOP)
        try:
            button(tom, "Help").click()
        finally:
            home.kill()
        for page in gm, tv, tom:
            expect(journal(live(page)).get_by_text("Tom helps.")).to_have_count(1)
        home.start()
        reloads = []
        for page in gm, tv:
            page.on("load", reloads.append)
        # Tom goes back to it, and the others follow him.
        tom.reload()
        button(live(tom), "Hinder").click()
        eventually(lambda: open_sockets(home) == sum(map(open_sockets, site.workers)) == 3)
        for page in gm, tv, tom:
            expect(journal(page).get_by_text("Tom hinders.")).to_have_count(1)
            expect(journal(page).get_by_text("Tom helps.")).to_have_count(1)
        expect(tv.locator("body")).not_to_contain_text("Tom · offline")
        shot(tv, "hosting-after-a-kill")
        assert not reloads
        assert not devices.errors


def test_a_phone_without_sockets_plays_through_the_loss_of_redis_and_of_each_process(
    site, browser, redis
):
    links = site.workers[0].demo("ez")
    with closing(SecureDevices(browser, site.nginx)) as devices:
        gm, tom = live(devices.laptop(links.gm)), devices.phone("/")
        tom.add_init_script("delete window.WebSocket")
        tom.goto(devices.url(links.players[1]))
        with redis.stopped():
            button(live_on(tom, "polling"), "Help").click()
            for page in tom, gm:
                expect(journal(page).get_by_text("Tom helps.")).to_have_count(1)
        for worker, choice in zip(site.workers, ("Hinder", "Help"), strict=True):
            worker.kill()
            button(live(tom), choice).click()
            expect(button(tom, choice)).to_have_attribute("aria-pressed", "true")
            worker.start()
        expect(journal(gm).get_by_text("Tom helps.")).to_have_count(2)
        expect(journal(gm).get_by_text("Tom hinders.")).to_have_count(1)
        assert not devices.errors
