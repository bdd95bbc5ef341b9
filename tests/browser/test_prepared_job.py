"""A GM who has prepared nothing runs a ready-made job, from posting to return, with no typing."""

import json
from contextlib import contextmanager

from playwright.sync_api import expect

from guild.noticeboard.rules.ready_made import ADVENTURES
from tests.browser.test_job_evenings import look, shut
from tests.support.devices import agree, button, everything_on, journal, live, loaded

FOUNDED = """
import json
from guild import demo
from games.table.screens.links import every_link

table = demo.found()
print(json.dumps(every_link(table.snapshot)))
"""
# Kept in the session's storage, because posting a job goes through two pages.
COUNTING = """
for (const kind of ["pointerdown", "keydown"])
  addEventListener(kind, () => (sessionStorage[kind] = +(sessionStorage[kind] ?? 0) + 1), true);
"""


def counted(page, kind="pointerdown"):
    return page.evaluate("kind => Number(sessionStorage[kind] ?? 0)", kind)


@contextmanager
def within(taps, page):
    before, keys = counted(page), counted(page, "keydown")
    yield
    assert 0 < counted(page) - before <= taps
    assert counted(page, "keydown") == keys


def founded(devices, server):
    links = json.loads(server.run_python(FOUNDED))
    gm = devices.laptop(links["gm"])
    gm.add_init_script(COUNTING)
    gm.reload()
    return live(gm), links


def open_the_noticeboard(gm):
    gm.get_by_role("link", name="Pick a ready-made job").click()
    expect(gm.get_by_role("heading", name="The noticeboard").last).to_be_visible()
    live(gm)


def play(gm, tv, phone, card):
    notes = gm.locator("#scene-notes")
    expect(tv.locator("#scene")).to_contain_text(card.title)
    expect(phone.locator("#scene")).to_contain_text(card.title)
    if notes.get_attribute("open") is None:
        notes.locator("summary").first.click()
    look(f"prepared-{card.id}", gm=gm, tv=tv, phone=phone)
    if card.foes:
        gauge = gm.get_by_role("main").get_by_role("region", name="How hard the fight is")
        with within(1, gm):
            button(gauge, "Scale to the party").click()
            expect(button(gauge, "Back to as written")).to_be_visible()
        button(gm, "Start a fight").click()
        expect(tv.locator("#stage")).to_contain_text("Round 1")
        button(gm, "End the fight").click()
        expect(button(gm, "Start a fight")).to_be_visible()
    if card.loot:
        with within(1, gm):
            button(notes, "Hand it all out" if card.loot[1:] else "Hand it out").click()
            expect(button(notes, "Hand it")).to_have_count(0)
        expect(journal(tv)).to_contain_text("picks up")
    for trap in card.traps:
        section = notes.get_by_role("region", name=trap.name)
        with within(2, gm):
            section.get_by_role("checkbox").last.check()
            section.get_by_role("button", name="Spring it", exact=True).click()
            expect(journal(gm)).to_contain_text(trap.name)


def test_a_ready_made_job_from_posting_to_its_return(devices, server):
    outline = next(iter(ADVENTURES.ready_made().values()))
    gm, links = founded(devices, server)
    phones = [live(devices.phone(path)) for path in links["players"][:3]]
    tv = live(devices.tv(links["screen"]))

    with within(3, gm):
        open_the_noticeboard(gm)
        look("noticeboard", gm=gm)
        button(gm.get_by_role("article", name=outline.name), "Post this job").click()
        agree(gm)
        expect(button(gm, "Deal Responsibilities")).to_be_visible()
    for phone in phones:
        expect(phone.get_by_role("heading", name=outline.name)).to_be_visible()
        button(phone, "Send ").click()
        expect(journal(live(gm)).get_by_text("sends")).to_have_count(phones.index(phone) + 1)
    gm.get_by_text("Your scenes, and how hard they are").click()
    look("prepared-briefing", gm=gm)
    for step in ("Deal Responsibilities", "Give the advances", "Set out"):
        button(gm, step).click()
    # Each had scrolled past the briefing to send somebody.
    for phone in phones:
        expect(phone.locator(".vitals")).to_be_visible()
        assert phone.evaluate("scrollY") == 0

    for place, card in enumerate(outline.scenes):
        assert card.aloud[:30] not in everything_on(phones[0]) + everything_on(tv)
        with within(1, gm):
            start = "Start the finale" if card.finale else "Next scene"
            button(gm, start if place else "Start the first scene").click()
            expect(gm.locator("#scene")).to_contain_text(card.title)
        play(gm, tv, phones[0], card)

    with within(1, gm):
        button(gm, "I’m stuck").click()
        expect(loaded(gm).locator(".stuck-ideas li")).to_have_count(3)
    shut(gm)
    button(gm, "Finish the job").click()
    button(gm, "Return").click()
    expect(button(gm, "Pay out")).to_be_visible()
    phones[0].goto(phones[0].url + "chronicle/")
    scenes = phones[0].get_by_role("list", name="The scenes").get_by_role("listitem")
    expect(scenes).to_have_text([card.title for card in outline.scenes])


def test_a_job_is_drafted_and_posted_in_three_taps(devices, server):
    gm, _ = founded(devices, server)
    gm.set_viewport_size({"width": 360, "height": 740})
    with within(3, gm):
        open_the_noticeboard(gm)
        button(gm, "Draft a job").click()
        draft = gm.get_by_role("article").filter(has_text="Your draft")
        title = draft.get_by_role("heading").inner_text()
        look("drafted", phone=gm)
        button(draft, "Post this job").click()
        expect(button(gm, "Deal Responsibilities")).to_be_visible()
    expect(journal(gm)).to_contain_text(f"posted a job: {title}")


def test_a_typed_briefing_is_given_a_scene_with_a_foe_before_the_party_leaves(devices, server):
    gm, _ = founded(devices, server)
    gm.get_by_role("link", name="Brief the next job").click()
    live(gm).get_by_label("Title").fill("The Goose Question")
    button(gm, "Give it scenes").click()
    expect(button(gm, "Add a scene")).to_be_visible()
    expect(live(gm).get_by_label("Title")).to_have_value("The Goose Question")
    button(gm, "Add a scene").click()
    expect(button(gm, "Add a foe")).to_be_visible()
    button(live(gm), "Add a foe").click()
    gm.get_by_label("Monster").select_option("monster:ogre")
    expect(gm.get_by_role("main")).to_contain_text("Ogre’s Greatclub could kill")


def test_a_trap_catches_everyone_in_one_tap(devices, server):
    gm = live(devices.laptop(server.demo("job").gm))
    button(gm, "End the fight").click()
    button(gm, "Next scene").click()
    expect(gm.locator("#scene")).to_contain_text("Eight Angels")
    gm.get_by_text("Your notes for this scene").click()
    button(gm, "Spring it on everyone").click()
    working = gm.get_by_role("region", name="The working")
    expect(working.get_by_text("Dexterity save")).to_have_count(6)


def test_the_card_the_map_and_the_turn_are_each_one_tap_away_in_a_fight(devices, server):
    gm = live(devices.laptop(server.demo("job").gm))
    jumps, turn = gm.get_by_role("navigation", name="Go to"), gm.locator("header.spotlight")
    for label, part in (("Card", "#scene-card .story"), ("Map", ".stage .map")):
        button(jumps, label).click()
        expect(gm.locator(part).first).to_be_in_viewport(ratio=0.5)
        expect(turn).not_to_be_in_viewport()
    button(jumps, "Turn").click()
    expect(turn).to_be_in_viewport()

    foes_turn, next_turn = gm.locator("header.spotlight.foe"), button(gm, "Next turn")
    while True:
        button(jumps, "Map").click()
        this_turn = next_turn.get_attribute("data-tap")
        next_turn.click()
        expect(next_turn).not_to_have_attribute("data-tap", this_turn)
        if foes_turn.is_visible():
            break
    expect(foes_turn).to_be_in_viewport()


def test_agreeing_with_a_double_tap_presses_nothing_under_the_question(devices, server):
    gm, _ = founded(devices, server)
    open_the_noticeboard(gm)
    gm.evaluate("""() => addEventListener("click", ({ target, detail }) => {
      if (detail > 1 && !target.closest("dialog")) sessionStorage.through = 1;
    })""")
    button(gm, "Post this job").first.click()
    button(gm.get_by_role("alertdialog"), "Post this job").dblclick()
    expect(button(gm, "Deal Responsibilities")).to_be_visible()
    assert counted(gm, "through") == 0
