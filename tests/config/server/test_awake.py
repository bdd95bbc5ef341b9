"""Staying awake, with wakepy's own stand-in for a desktop."""

import subprocess
import sys
import threading
from types import SimpleNamespace

import pytest
import wakepy

from config.server import awake, watching
from games.table.laptop import LAPTOP
from tests.support.server import CHECKOUT


@pytest.fixture
def keeper(monkeypatch):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    monkeypatch.setattr(LAPTOP, "may_sleep", False)
    keeper = awake.Keeper()
    yield keeper
    keeper.follow({}, float("inf"))


def awake_after(keeper, revisions, now):
    keeper.follow(revisions, now)
    return bool(wakepy.modecount())


def test_it_stays_awake_from_the_first_screen_until_a_while_after_the_last(keeper):
    assert not awake_after(keeper, {}, 0)
    assert awake_after(keeper, {1: 5}, 10)
    assert awake_after(keeper, {}, 10 + awake.LINGER_SECONDS - 1)
    assert not awake_after(keeper, {}, 10 + awake.LINGER_SECONDS)
    assert not LAPTOP.may_sleep


def test_a_screen_left_on_lets_it_sleep_until_somebody_plays(keeper):
    assert awake_after(keeper, {1: 5}, 0)
    assert awake_after(keeper, {1: 5}, awake.IDLE_SECONDS - 1)
    assert not awake_after(keeper, {1: 5}, awake.IDLE_SECONDS)
    assert awake_after(keeper, {1: 6}, awake.IDLE_SECONDS + 1)


@pytest.mark.parametrize(("system", "mode"), [("win32", "presenting"), ("darwin", "running")])
def test_only_windows_has_its_display_kept_on(keeper, monkeypatch, system, mode):
    monkeypatch.setattr(awake, "sys", SimpleNamespace(platform=system))
    keeper.follow({1: 5}, 0)
    assert wakepy.current_mode().name == f"keep.{mode}"


def test_a_refusal_is_reported_once_and_tried_again_next_evening(keeper, monkeypatch, caplog):
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    for now in range(3):
        assert not awake_after(keeper, {1: now}, now)
    assert LAPTOP.may_sleep
    assert caplog.text.count("cannot keep this computer awake") == 1
    monkeypatch.delenv("WAKEPY_FORCE_FAILURE")
    keeper.follow({}, 50_000)
    assert awake_after(keeper, {1: 3}, 90_000)
    assert not LAPTOP.may_sleep


@pytest.mark.parametrize(("public", "host"), [("https://a.example", "0.0.0.0"), ("", "127.0.0.1")])
def test_a_hosted_or_unreachable_server_is_not_kept_awake(settings, public, host):
    settings.PUBLIC_URL, settings.LISTEN_ON = public, host
    watching.start(8000)
    assert not LAPTOP.watched
    assert "watching" not in [each.name for each in threading.enumerate()]


def test_starting_does_not_import_wakepy_or_pillow():
    program = (
        "import django, sys; django.setup(); import config.server.serving, config.urls;"
        "print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", program], cwd=CHECKOUT, text=True)
    assert "config.server.awake" in modules.split()
    assert not {"wakepy", "PIL"} & set(modules.split())
