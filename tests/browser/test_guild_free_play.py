"""The Guild in a browser, as people use it: half-finished, interrupted and on small screens."""

import json

from playwright.sync_api import expect

from tests.browser.test_guild_downtime import SCENE, card, follow
from tests.browser.test_job_evenings import enter
from tests.support.devices import (
    agree,
    button,
    check_accessible,
    everything_on,
    journal,
    live,
    menu,
    shot,
)

LONG_NAME = "Wilhelmina Featherstonehaugh"
UNNAMED = """
from guild.models import Character
Character.objects.update(named=False)
hall.fund(1)
"""
ON_A_JOB = """
hall.brief()
hall.depart()
hall.tap("Sam", "job.stress", characters=[hall.brom], amount=19)
"""


def scene(server, code=""):
    return json.loads(server.run_python(SCENE.format(code)))


def test_a_job_is_prepared_past_an_unnamed_rookie_and_posted_only_on_purpose(devices, server):
    links = scene(server, UNNAMED)
    sam, mara = live(devices.laptop(links["gm"])), live(devices.phone(links["players"][0]))
    for name, page in (("laptop", sam), ("phone", mara)):
        expect(button(page, "Keep this name")).to_be_attached()
        expect(page.get_by_role("link", name="Prepare a job").last).to_be_in_viewport(ratio=1)
        shot(page, f"guild-unnamed-{name}")
    sam.get_by_role("link", name="Prepare a job").click()
    live(sam).get_by_label("Title").press_sequentially("Forty Geese\n")
    sam.get_by_label("Client").press_sequentially("The miller")
    button(sam, "Post the job").click()
    expect(sam.locator("#question")).to_contain_text("Everyone can then read it")
    assert "Geese" not in everything_on(mara)
    agree(sam)
    expect(mara.locator(".guild-notice")).to_contain_text("The miller")
    button(mara, "Send nobody").click()
    expect(live(sam).locator(".guild-waiting").first).to_contain_text("sends nobody")
    shot(sam, "guild-nobody-laptop")
    shot(mara, "guild-nobody-phone")
    check_accessible(mara)


def test_assigning_on_a_phone_shows_whole_names(devices, server):
    links = scene(server, f"hall.change(name={LONG_NAME!r}); hall.brief()")
    sam = live(devices.phone(links["gm"]))
    button(sam, "Assign").click()
    form = sam.locator("form", has_text="From the deck")
    shot(sam, "guild-assign-phone")
    for name in ("character", "card"):
        assert form.locator(f"[name={name}]").bounding_box()["width"] > 280


def test_a_house_rule_left_unsaved_says_so_beside_its_save_button(devices, server):
    mara = live(devices.phone(scene(server)["players"][0]))
    follow(mara, "HQ", "House rules")
    warning = mara.locator(".hq-save span")
    expect(warning).to_be_hidden()
    mara.get_by_label("Wage at rating 2", exact=True).fill("9")
    follow(mara, "Prices", "Pay")
    expect(mara.get_by_label("Wage at rating 2", exact=True)).to_have_value("9")
    mara.get_by_label("Wage at rating 2", exact=True).scroll_into_view_if_needed()
    expect(warning).to_be_in_viewport()
    shot(mara, "hq-unsaved-phone")
    button(mara, "Save the pay").click()
    expect(card(mara, "Changes")).to_contain_text("challenge rating 2")
    expect(warning).to_be_hidden()


def test_a_bad_roll_stands_and_last_words_outlive_the_job(devices, server):
    links = scene(server, ON_A_JOB)
    sam, mara = live(devices.laptop(links["gm"])), live(devices.phone(links["players"][0]))
    menu(mara, "Real dice")
    button(sam, "Call for a roll").click()
    button(sam, "DC 20").click()
    button(sam, "Stress check").click()
    button(mara, "Roll Stress check").click()
    enter(mara, 2)
    expect(mara.get_by_role("dialog", name="Real dice")).to_contain_text("the affliction")
    mara.keyboard.press("Escape")
    expect(journal(sam)).to_contain_text("Brom snaps at 20 stress")

    sam.get_by_role("main").get_by_role("checkbox", name="Brom", exact=True).check()
    sam.get_by_label("Amount", exact=True).first.fill("99")
    sam.keyboard.press("Enter")
    menu(sam, "Reinforce or finish")
    mara.get_by_label("Last words").press_sequentially("Tell the Guild I kept", delay=100)
    shot(mara, "job-last-words-phone")
    expect(mara.locator(".saving, .unsaved")).to_have_count(0)
    button(sam, "Return for the debriefing").click()
    expect(journal(mara)).to_contain_text("Time for the debriefing")
    mara.goto(mara.url + "character/?n=3")
    expect(live(mara).get_by_label("Last words")).to_have_value("Tell the Guild I kept")
    shot(mara, "guild-last-words-phone")


def test_last_words_are_typed_on_while_a_roster_mate_is_sent_in(devices, server):
    dead = 'hall.tap("Sam", "job.set_fate", character=hall.brom, fate="dead")'
    links = scene(server, ON_A_JOB + dead)
    sam, mara = live(devices.laptop(links["gm"])), live(devices.phone(links["players"][0]))
    mara.get_by_label("Last words").press_sequentially("Tell my mother ")
    menu(sam, "Reinforce or finish")
    button(sam, "Send them in").click()
    expect(journal(mara)).to_contain_text("joins the party")
    mara.keyboard.type("I was nearly ready")
    expect(mara.get_by_label("Last words")).to_be_in_viewport()
    shot(mara, "job-last-words-reinforced-phone")
    button(mara, "Say them").click()
    expect(journal(sam)).to_contain_text("“Tell my mother I was nearly ready”")
