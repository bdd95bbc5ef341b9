"""The manual's links, as the app serves them."""

import re
from urllib.parse import urljoin

import pytest

from tests.support.server import CHECKOUT

FIRST = "/help/table/"


@pytest.fixture
def pages(client, db):
    paths = (f"/help/{file.stem}/" for file in (CHECKOUT / "docs").glob("*.md"))
    return {path: client.get(path).text for path in paths}


def links(pages, path):
    targets = (urljoin(path, each) for each in re.findall(r'<a href="([^"]+)"', pages[path]))
    return [each for each in targets if each.startswith("/help/")]


def resolves(pages, link):
    path, _, anchor = link.partition("#")
    return path in pages and (not anchor or f'id="{anchor}"' in pages[path])


def test_every_link_leads_to_a_page_and_a_heading(pages):
    broken = [(at, to) for at in pages for to in links(pages, at) if not resolves(pages, to)]
    assert broken == []


def test_every_page_can_be_reached_from_the_one_that_the_home_page_offers(pages):
    reached = [FIRST]
    for path in reached:
        reached += {link.partition("#")[0] for link in links(pages, path)} - set(reached)
    assert set(reached) == set(pages)


def test_the_readmes_links_and_pictures_exist(pages):
    readme = (CHECKOUT / "README.md").read_text(encoding="utf-8")
    linked = re.findall(r"\(docs/([\w-]+)\.md(#[\w-]+)?\)", readme)
    assert {f"/help/{name}/" for name, _ in linked} == set(pages)
    assert [each for each in linked if not resolves(pages, "/help/{}/{}".format(*each))] == []
    shown = re.findall(r"\(docs/pictures/([\w.-]+)\)", readme)
    assert set(shown) == {file.name for file in (CHECKOUT / "docs" / "pictures").iterdir()}
