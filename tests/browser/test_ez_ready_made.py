"""A GM who has prepared nothing runs a whole evening, and nobody types."""

from contextlib import contextmanager

from playwright.sync_api import expect

from games.ez.rules.premises import ready_made
from tests.browser.test_ez_evening import look
from tests.support.devices import button, check_words_whole, everything_on, live, menu, shot

MYSTERY = ready_made()["mystery"]
# Counted in the page, so that a tap which the test needs and forgets to count cannot slip by.
COUNT_TAPS = """
  const tapped = () => sessionStorage.taps = 1 + Number(sessionStorage.taps ?? 0);
  addEventListener("pointerdown", tapped, true);
  addEventListener("input", () => sessionStorage.typed = true, true);
"""


@contextmanager
def taps(page, budget):
    page.evaluate("sessionStorage.taps = 0")
    yield
    assert 0 < int(page.evaluate("sessionStorage.taps")) <= budget


def counting(page):
    page.add_init_script(COUNT_TAPS)
    page.reload()
    return page


def start_of(place, card):
    return "Start the first" if place == 1 else "Start the finale" if card.finale else "Next scene"


def test_a_mystery_from_the_home_page_to_the_recap(devices):
    gm = counting(devices.laptop("/"))
    with taps(gm, 3):
        button(gm, "EZ One-Shot").click()
        code = live(gm).locator("#welcome .code").inner_text()
        mara = live(counting(devices.join(f"/j/{code}", "Mara")))
        devices.join(f"/j/{code}", "Tom").close()
        button(gm, "Cosy mystery").click()
        button(gm, "Start the questions").click()
        expect(mara.get_by_role("main")).to_contain_text("Your turn")
    menu(gm, "Invite")
    tv = live(devices.tv(gm.get_by_role("link", name="shared screen").get_attribute("href")))
    gm.keyboard.press("Escape")
    button(gm, "Deal tokens").click()
    menu(gm, "Real dice")

    for place, card in enumerate(MYSTERY.scenes, 1):
        assert card.title not in everything_on(mara) + tv.content()
        with taps(gm, 1):
            button(gm, start_of(place, card)).click()
            for page in (gm, mara, tv):
                expect(page.get_by_role("main")).to_contain_text(card.aloud.splitlines()[0])
        if place == 1:
            look("scene", gm=gm, phone=mara, tv=tv)
            button(gm, "Reveal the problem").click()
            gm.locator("summary", has_text="Challenges and clue").click()
            expect(button(gm, "Reveal the clue")).to_be_in_viewport(ratio=1)
            look("notes", gm=gm)
        check_words_whole(gm)
        shot(gm, f"ez-scene-{place}-gm")
        shot(tv, f"ez-scene-{place}-tv")
        fail_at(card.challenges[0], gm, mara, helps=place == 1)
        if card.clue:
            with taps(gm, 1):
                button(gm, "Reveal the clue").click()
                for page in (mara, tv):
                    expect(page.get_by_role("list", name="Clues").first).to_contain_text(card.clue)
        shot(tv, f"ez-clues-{place}-tv")
    look("clues", gm=gm, phone=mara)

    with taps(gm, 1):
        button(gm, "I’m stuck").click()
        expect(gm.get_by_role("dialog").get_by_role("listitem")).to_have_count(3)
    look("stuck", gm=gm)
    gm.keyboard.press("Escape")
    button(gm, "Finish").click()
    button(gm, "End the story").click()
    mara.get_by_role("link", name="Read the recap").click()
    for card in MYSTERY.scenes:
        expect(mara.get_by_role("main")).to_contain_text(card.title)
        expect(mara.get_by_role("main")).to_contain_text(card.clue)
    shot(mara, "ez-scenes-recap-phone", full_page=True)
    assert not any(page.evaluate("sessionStorage.typed") for page in (gm, mara))


def fail_at(suggestion, gm, player, helps):
    """Every roll of the evening fails, and the story still reaches its end."""
    with taps(gm, 2):
        button(gm.get_by_role("group", name=suggestion.goal), "Mara").click()
        expect(player.get_by_role("region", name="Challenge")).to_contain_text(suggestion.goal)
        if helps:
            with taps(player, 1):
                button(player, "Help").click()
                expect(gm.get_by_role("region", name="Challenge")).to_contain_text("67%")
        expect(gm.get_by_role("region", name="Challenge")).to_be_in_viewport(ratio=1)
        button(gm, "Roll").click()
    gm.get_by_role("dialog", name="Real dice").get_by_role("button", name="6").click()
    costs = gm.get_by_role("region", name="Three costs")
    expect(costs).to_contain_text("the rules call for success at a cost")
    shot(gm, "ez-costs-gm")
    expect(costs).to_be_in_viewport(ratio=1)
    assert suggestion.costs[0] not in everything_on(player)
    with taps(gm, 1):
        button(costs, "Succeeds").click()
        expect(player.get_by_role("main")).to_contain_text(suggestion.costs[0])
