from games.engine import memo
from games.engine.people import Viewer
from games.engine.view_context import ViewContext
from games.models import Entry
from games.table.commit import gate, taps
from games.tools.registration import TOOLS
from tests.support.sitting import SCREEN, Sitting


def test_nothing_stored_tells_who_added_a_topic_or_in_what_order(db):
    def stored(*additions):
        table = Sitting("ez", "Table", "Sam", "Mara", "Tom")
        for name, topic in additions:
            table.tap(name, "tools.avoid", topic=topic)
        assert "drowning Spiders" in table.reads("Sam")
        rows = Entry.objects.filter(table=table.snapshot.table.id, op="tools.avoid").values()
        random = {"id": 0, "table_id": 0, "tap": 0, "created": 0}
        return table.snapshot.tools.document, [row | random for row in rows.order_by("number")]

    assert stored(("Mara", "Spiders"), ("Tom", "drowning")) == stored(
        ("Sam", "drowning"), ("Tom", "Spiders")
    )


def test_only_the_gm_takes_a_topic_off_and_everyone_is_told(table):
    table.tap("Mara", "tools.avoid", topic="Spiders")
    table.tap("Tom", "tools.avoid", topic="spiders")
    assert table.snapshot.tools.state.topics == ["Spiders"]
    table.refused("Tom", "tools.drop_topic", topic="Spiders")
    table.tap("Sam", "tools.drop_topic", topic="Spiders")
    assert "Sam took “Spiders” off the topics to avoid." in table.reads("Mara")


def test_notes_belong_to_the_seat_and_not_to_the_chair(table):
    table.tap("Sam", "tools.note", text="The butler did it")
    table.tap("Sam", "table.hand_over", seat=table.seat("Mara"))
    assert "butler" in table.reads("Sam")
    assert "butler" not in table.page("Mara") + table.page("Mara", "as/1/")
    assert "private" in table.refused("Mara", "tools.note", acting_for="Sam", text="")


def test_a_note_edited_on_two_devices_keeps_what_both_typed(table):
    info = table.snapshot.table
    table.tap("Sam", "tools.note", text="Suspects:")
    table.tap("Sam", "tools.note", text="Suspects: the butler")
    stale = {"args": {"text": "Suspects: the cook"}, "was": {"text": "Suspects:"}}
    gate.submit(taps.read(info.id, info.keys[1], {"id": "a", "op": "tools.note", **stale}))
    note = table.snapshot.tools.state.notes[1][1]
    assert "butler" in note
    assert "cook" in note


def test_a_clock_fills_on_every_screen_and_can_be_undone(table):
    clock = table.tap("Sam", "tools.start_clock", name="The guards wake", segments=4)
    table.tap("Sam", "tools.set_clock", clock=clock, filled=3)
    full = table.tap("Sam", "tools.set_clock", clock=clock, filled=4)
    assert table.last.verdict == "Time’s up."
    assert table.tap("Sam", "tools.set_clock", clock=clock, filled=4) == full
    table.tap("Sam", "table.undo", entry=full)
    assert 'aria-label="3 of 4"' in table.page(SCREEN)
    assert "only 4" in table.refused("Sam", "tools.set_clock", clock=clock, filled=5)
    assert "Only the GM" in table.refused("Tom", "tools.set_clock", clock=clock, filled=0)
    table.tap("Sam", "tools.remove_clock", clock=clock)
    assert "removed" in table.refused("Sam", "tools.set_clock", clock=clock, filled=1)


def test_the_tools_are_not_drawn_again_while_they_stay_the_same(table, request):
    token = memo.CACHE.set({})
    request.addfinalizer(lambda: memo.CACHE.reset(token))
    context = ViewContext(Viewer(2, False, 2), table.snapshot.table.party)
    first = TOOLS.view(table.snapshot.tools.state, context)
    table.tap("Sam", "ez.choose", premise="heist")
    assert TOOLS.view(table.snapshot.tools.state, context) is first
