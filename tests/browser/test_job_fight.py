import json
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.test_job_evenings import enter, look, sheet, shut
from tests.support.devices import button, journal, live, loaded, menu

# From screens.md: an attack with its damage dealt, a spell, and a monster's whole attack.
ATTACK, SPELL, MONSTER = 2, 3, 2
COUNT_TAPS = """() => {
  window.taps = 0;
  window.counter ??= addEventListener("pointerdown", () => window.taps++, true) ?? true;
}"""


@contextmanager
def within(page, budget, told):
    """What is done inside takes no more taps than the budget, and ends with this in the journal."""
    page.evaluate(COUNT_TAPS)
    yield
    expect(journal(page)).to_contain_text(told)
    expect(aiming(page)).to_have_count(0)
    assert 0 < page.evaluate("window.taps") <= budget


def set_up(server, party):
    code = f"from tests.browser import skirmish\nskirmish.set_up(skirmish.{party}())"
    return json.loads(server.run_python(code))


def choose_from_all(page, name):
    button(page.get_by_role("main"), "All ").click()
    button(loaded(page).locator("dialog[open]"), name).click()
    return aiming(page)


def aiming(page):
    return page.get_by_role("dialog", name="Choose how, and at whom")


def choose(page, name):
    button(page.get_by_role("main"), name).click()
    return aiming(page)


def end_turn(page, following):
    button(page, "End my turn").click()
    expect(following.get_by_role("region", name="Your turn")).to_be_visible()


def test_five_classes_fight_goblins_and_a_bugbear_within_the_tap_budgets(devices, server):
    links = set_up(server, "five_classes")
    gm = live(devices.laptop(links["gm"]))
    fighter, rogue, cleric, wizard, barbarian = (
        live(devices.phone(link, scheme=("dark", "light")[at % 2]))
        for at, link in enumerate(links["phones"])
    )

    look("turn", fighter=fighter)
    with within(fighter, ATTACK, "Brand attacks Goblin 1: Longsword."):
        button(choose(fighter, "Longsword"), "Goblin 1").click()
    expect(button(fighter, "End my turn")).to_have_class("primary")
    look("attacked", fighter=fighter)
    end_turn(fighter, rogue)
    expect(rogue.get_by_role("region", name="Latest result")).to_have_count(0)

    sneak_attack(rogue)
    end_turn(rogue, cleric)

    # The wizard is already choosing, and other people's taps leave that alone.
    button(wizard, "All spells and actions").click()
    look("all-actions", wizard=loaded(wizard))
    button(wizard.locator("dialog[open]"), "Fireball").click()
    aiming(wizard).get_by_role("radio", name="Level 4").check()
    button(aiming(wizard), "Goblin 2").click()
    with within(cleric, SPELL, "Odo casts Bless on Brand, Wren and Odo."):
        button(choose_from_all(cleric, "Bless"), "Cast Bless").click()
    expect(cleric.locator("dialog[open]")).to_have_count(0)
    fighter.get_by_role("group", name="Effects and conditions").get_by_text("Bless").click()
    expect(button(fighter.get_by_role("main"), "Longsword")).to_contain_text("+1d4+5 to hit")
    look("blessed", fighter=fighter, cleric=cleric)
    end_turn(cleric, wizard)
    expect(aiming(wizard)).to_contain_text("9d6")
    expect(button(aiming(wizard), "Goblin 2")).to_have_attribute("aria-pressed", "true")
    look("area", wizard=wizard)
    wizard.keyboard.press("Escape")
    wizard.keyboard.press("Escape")
    expect(wizard.locator("#tray")).to_be_hidden()

    look("turn", wizard=wizard)
    with within(wizard, SPELL, "casts Fireball on Goblin 1, Goblin 2, Goblin 3 and Bugbear."):
        button(choose(wizard, "Fireball"), "Cast Fireball: all foes").click()
    expect(wizard.get_by_role("region", name="Latest result")).to_contain_text("Bugbear takes")
    look("fireball", wizard=wizard)
    deal_out_darts(wizard)
    end_turn(wizard, barbarian)

    expect(barbarian.locator("main .option").first).to_contain_text("Rage")
    with within(barbarian, 2, "Hild uses Rage."):
        button(choose(barbarian, "Rage"), "Use Rage").click()
    expect(button(barbarian.get_by_role("main"), "Greataxe")).to_contain_text("1d12+5 slashing")
    look("raging", barbarian=barbarian)
    with within(barbarian, ATTACK, "Hild attacks Bugbear: Greataxe."):
        button(choose(barbarian, "Greataxe"), "Bugbear").click()
    button(barbarian, "End my turn").click()

    with within(gm, MONSTER, "Goblin 1, Goblin 2 and Goblin 3 attack Hild: Scimitar."):
        button(choose(gm, "Scimitar"), "Hild").click()
    button(gm, "Next turn").click()
    with within(gm, MONSTER, "Bugbear attacks Brand: Morningstar."):
        button(choose(gm, "Morningstar"), "Brand").click()
    button(gm, "Next turn").click()
    expect(fighter.get_by_role("region", name="Your turn")).to_contain_text("Round 2")


def sneak_attack(rogue):
    menu(rogue, "Real dice")
    choose(rogue, "Dagger").get_by_role("radio", name="Thrown").check()
    aiming(rogue).get_by_role("checkbox", name="Half cover").check()
    look("aiming", rogue=rogue)
    button(aiming(rogue), "Bugbear").click()
    enter(rogue, 19, 3)
    expect(journal(rogue)).to_contain_text("Wren attacks Bugbear: Dagger (thrown).")
    menu(rogue, "Real dice")
    offers = rogue.get_by_role("region", name="You could react")
    expect(offers).to_contain_text("Wren hits Bugbear")
    look("offer", rogue=rogue)
    result = rogue.get_by_role("region", name="Latest result")
    assert result.evaluate("(card) => card.scrollHeight - card.clientHeight") == 0
    with within(rogue, 1, "Sneak Attack 2d6"):
        button(offers, "Sneak Attack").click()
    expect(offers).to_have_count(0)
    expect(result.get_by_role("listitem").first).to_be_visible()


def deal_out_darts(wizard):
    choose_from_all(wizard, "Magic Missile")
    aiming(wizard).get_by_role("checkbox", name="Split up").check()
    for name in ("Goblin 1", "Bugbear", "Bugbear"):
        button(aiming(wizard), name).click()
    expect(aiming(wizard)).to_contain_text("3 of 3")
    look("darts", wizard=wizard)
    button(aiming(wizard), "Cast Magic Missile").click()
    lines = wizard.get_by_role("region", name="Latest result").get_by_role("listitem")
    expect(journal(wizard)).to_contain_text("casts Magic Missile on Goblin 1 and Bugbear.")
    expect(lines.filter(has_text="Bugbear takes")).to_have_count(2)


def test_points_a_beast_and_ammunition_are_chosen_on_the_narrowest_phone(devices, server):
    paladin, druid, ranger = (
        live(devices.open(link, (320, 640))) for link in set_up(server, "choosers")["phones"]
    )
    look("narrow", paladin=paladin)
    choose_from_all(paladin, "Lay on Hands").get_by_label("Another number").fill("7")
    look("points", paladin=paladin)
    button(aiming(paladin), "Fern").click()
    expect(paladin.get_by_role("region", name="Uses left")).to_contain_text("18/25")

    shapes = choose_from_all(druid, "Wild Shape").get_by_label("Another beast")
    shapes.select_option("monster:wolf")
    look("beast", druid=druid)
    button(aiming(druid), "Use Wild Shape").click()
    expect(druid.get_by_role("group", name="Effects and conditions")).to_contain_text("Wolf")
    expect(button(druid.get_by_role("main"), "Bite")).to_contain_text("2d4+2 piercing")

    choose_from_all(ranger, "Longbow").get_by_role("radio", name="Silver arrow").check()
    look("ammunition", ranger=ranger)
    button(aiming(ranger), "Goblin 3").click()
    expect(journal(ranger)).to_contain_text("Fired: Silver arrow")


def test_a_target_that_falls_while_one_is_choosing_keeps_its_place_and_is_left_out(devices, server):
    links = set_up(server, "five_classes")
    gm, wizard = live(devices.laptop(links["gm"])), live(devices.phone(links["phones"][3]))
    choosing = choose_from_all(wizard, "Fireball")
    button(choosing, "Goblin 1").click()
    column = button(choosing, "Goblin 2").bounding_box()["x"]
    sheet(gm, "More for Goblin 1").get_by_label("Amount").fill("300")
    gm.keyboard.press("Enter")
    expect(button(choosing, "Goblin 1")).to_be_disabled()
    assert button(choosing, "Goblin 2").bounding_box()["x"] == column
    expect(choosing).to_contain_text("Targets: 0")
    expect(button(choosing, "Cast Fireball")).to_be_hidden()
    look("fallen-target", wizard=wizard)

    button(choosing, "Tick all").click()
    choosing.get_by_role("checkbox", name="They save with advantage").check()
    button(choosing, "Cast Fireball").click()
    expect(journal(wizard)).to_contain_text("casts Fireball on Goblin 2, Goblin 3 and Bugbear.")
    working = gm.get_by_role("region", name="The working", include_hidden=True)
    expect(working).to_contain_text("Advantage")

    # The GM's rulings sit under the line that they are for.
    shut(gm)
    first, second = working.get_by_role("radio").all()[:2]
    first.dblclick(delay=30)
    expect(first).to_be_checked()
    first.blur()
    tops = [each.bounding_box()["y"] for each in (first, button(working, "Succeeds"), second)]
    assert tops == sorted(tops)
    button(working, "No effect").click()
    expect(journal(gm).get_by_text("The GM rules for")).to_have_count(1)
