"""What the other browser tests lean on: dice that repeat, and a check that ignores scrolling."""

import pytest

from tests.support.devices import check_accessible, live

ROLL = "from games.table.commit.applying import chance; print([chance(20) for _ in range(20)])"
COMPRESS = "from django.utils.text import compress_string as c; c(b'', max_random_bytes=99); "
SCROLL_UNTIL_AXE_OBJECTS = """async () => {
  for (let top = 0; top < document.documentElement.scrollHeight; top += 7) {
    scrollTo({ top, behavior: "instant" });
    const found = await axe.run({ runOnly: ["target-size"], preload: false });
    if (found.violations.length) return true;
  }
}"""


def test_a_test_has_the_same_dice_each_time_and_another_has_others(server):
    first = server.run_python(ROLL)
    assert server.run_python(COMPRESS + ROLL) == first
    server.seed("another test")
    assert server.run_python(ROLL) != first


def test_a_target_under_the_dock_passes_and_a_small_one_does_not(devices, server):
    phone = live(devices.phone(server.demo("zero").gm))
    check_accessible(phone)
    assert phone.evaluate(SCROLL_UNTIL_AXE_OBJECTS)
    check_accessible(phone)

    phone.locator("#dock").get_by_role("group").evaluate("(each) => (each.style.scale = 0.2)")
    with pytest.raises(AssertionError, match="target-size"):
        check_accessible(phone)
