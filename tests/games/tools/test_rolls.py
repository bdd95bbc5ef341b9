from games.tools.rules.rolls import MOST_HIDDEN, MOST_SAVED
from tests.support.sitting import SCREEN


def test_a_roll_says_how_it_was_read(table):
    table.tap("Mara", "tools.roll", text="d20+5 adv sneak past", faces=[20, 6])
    assert (table.last.verdict, table.last.text) == ("25", "Mara rolled 2d20kh1 + 5 for sneak past")
    assert [face.mark for face in table.last.faces] == ["", "dropped"]
    assert "2d20: keep the highest 1 die." in table.reads(SCREEN)


def test_a_hidden_roll_stays_with_those_entitled_when_it_was_rolled(table):
    roll = table.tap("Mara", "tools.roll", text="d20 pickpocket", seen_by="me and the GM")
    table.tap("Sam", "table.hand_over", seat=table.seat("Tom"))
    readers = ("Sam", "Mara", "Tom", "Priya", SCREEN)
    assert [name for name in readers if "pickpocket" in table.page(name)] == ["Sam", "Mara"]
    assert "pickpocket" not in table.page("Tom", f"as/{table.seat('Mara')}/")
    assert "no such hidden roll" in table.refused("Tom", "tools.reveal", entry=roll)
    assert "no such" in table.refused("Tom", "tools.reveal", acting_for="Mara", entry=roll)


def test_a_roll_for_only_the_gm_is_hidden_from_its_roller(table):
    roll = table.tap("Mara", "tools.roll", text="d20 insight", seen_by="the GM")
    assert "insight" in table.reads("Sam")
    assert "for insight:" not in table.reads("Mara")
    assert "Only the GM has seen 1 of your rolls" in table.reads("Mara")
    table.refused("Mara", "tools.reveal", entry=roll)


def test_a_blind_roll_tells_its_roller_that_it_was_rolled(table):
    table.tap("Mara", "tools.send", text="/br d20 insight")
    assert "Rolled blind. Mara rolled 1d20 for insight. Only the GM" in table.reads("Mara")
    second = table.tap("Mara", "tools.send", text="/br d20 insight")
    assert "after 1 other blind roll" in table.reads("Mara")
    others = table.page("Tom") + table.page(SCREEN) + table.page("Sam", "as/2/")
    assert "Rolled blind" not in others
    table.tap("Mara", "tools.dismiss_receipt", entry=second)
    assert "Rolled blind" not in table.page("Mara")
    table.tap("Mara", "tools.send", text="/br d6")
    assert "Rolled blind. Mara rolled 1d6. Only the GM" in table.reads("Mara")


def test_saving_a_roll_under_a_name_that_exists_asks_first(table):
    for _ in range(2):
        table.tap("Mara", "tools.save_roll", text="d20+7 Longbow")
    assert "d20+7 Longbow. Replace" in table.refused("Mara", "tools.save_roll", text="d8 Longbow")
    table.tap("Mara", "tools.save_roll", text="d8 Longbow", replace=True)
    assert table.snapshot.tools.state.saved == {2: {"Longbow": "d8 Longbow"}}


def test_a_reveal_shows_everyone_the_same_dice_once(table):
    roll = table.tap("Sam", "tools.roll", text="2d6 ambush", seen_by="the GM", faces=[3, 4])
    table.tap("Sam", "tools.reveal", entry=roll)
    for reader in (SCREEN, "Sam"):
        assert table.reads(reader, "journal/").count("Sam rolled 2d6 for ambush") == 1
    assert (table.last.verdict, table.last.by_hand) == ("7", True)
    assert [face.value for face in table.last.faces] == [3, 4]
    table.refused("Sam", "tools.reveal", entry=roll)
    table.refused("Sam", "table.undo", entry=roll)


def test_an_undone_roll_cannot_be_revealed(table):
    roll = table.tap("Sam", "tools.roll", text="d6", seen_by="the GM")
    table.tap("Sam", "table.undo", entry=roll)
    table.refused("Sam", "tools.reveal", entry=roll)


def test_old_hidden_rolls_make_way_only_for_the_same_persons(table):
    hers = table.tap("Mara", "tools.roll", text="d6", seen_by="the GM")
    his = [table.tap("Sam", "tools.roll", text="d6", seen_by="the GM") for _ in range(12)]
    assert set(table.snapshot.tools.state.hidden) == {hers, *his[-MOST_HIDDEN:]}


def test_saved_rolls_belong_to_their_seat(table):
    table.tap("Mara", "tools.save_roll", text="d20+7 Longbow")
    assert "Longbow" in table.reads("Mara")
    assert "Longbow" not in table.page("Sam", f"as/{table.seat('Mara')}/") + table.page("Tom")
    assert "Use >=" in table.refused("Mara", "tools.save_roll", text="5d6>4")
    table.tap("Mara", "tools.forget_roll", name="Longbow")
    assert "Longbow" not in table.page("Mara")


def test_saved_rolls_have_a_limit(table):
    for bonus in range(MOST_SAVED):
        table.tap("Mara", "tools.save_roll", text=f"d6+{bonus}")
    assert "Forget one" in table.refused("Mara", "tools.save_roll", text="d8")
