import re

import pytest

from tests.support.devices import live, menu, shot


def sheets(page, paper="Letter"):
    return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))


def test_each_games_rules_in_brief_print_on_one_sheet(devices):
    page = devices.laptop("/")
    for game in ("ez", "zero", "guild", "job"):
        page.goto(devices.url(f"/help/{game}/"))
        assert sheets(page) > 1
        page.get_by_role("link", name="One-page rules").click()
        page.wait_for_url("**/?brief")
        assert page.get_by_role("heading", level=2).all_inner_texts() == ["The rules in brief"]
        assert (sheets(page), sheets(page, "A4")) == (1, 1)


@pytest.mark.parametrize(("game", "detail"), [("ez", "Forgery"), ("zero", "Power Points 3")])
def test_five_characters_and_the_join_card_each_print_on_one_sheet(devices, server, game, detail):
    page = live(devices.laptop(server.demo(game).gm))
    table = page.url
    menu(page, "Settings")
    page.get_by_role("link", name="Print the characters").click()
    assert detail in page.locator("section", has_text="played by Mara").inner_text()
    assert sheets(page) == 1
    shot(page, f"{game}-characters", full_page=True)
    page.goto(f"{table}card/")
    assert sheets(page) == 1
