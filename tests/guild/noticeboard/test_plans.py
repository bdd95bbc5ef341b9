"""Maps: what a scene uncovers, and the drawing."""

import io

import pytest
from PIL import Image, ImageStat
from pydantic import ValidationError

from games.pictures import store
from games.pictures.rules.keys import usable
from guild.noticeboard.drawing import maps
from guild.noticeboard.drawing.legend import legend
from guild.noticeboard.rules import plans
from guild.noticeboard.rules.plans import HEIGHT, WIDTH, Plan

each_plan = pytest.mark.parametrize("name", plans.names())


def uncovered(name, room):
    left, top, right, bottom = plans.area(name, room)
    return left * WIDTH, top * HEIGHT, right * WIDTH, bottom * HEIGHT


def holds(box, x, y):
    return box[0] - 1e-6 <= x <= box[2] + 1e-6 and box[1] - 1e-6 <= y <= box[3] + 1e-6


@each_plan
def test_a_scene_uncovers_all_of_its_room_and_nothing_of_another(name):
    rooms = plans.plan(name).rooms
    for room, own in rooms.items():
        area = uncovered(name, room)
        assert holds(area, *own.box[:2])
        assert holds(area, *own.box[2:])
        assert all(holds(area, thing.x, thing.y) for thing in own.furniture())
        # More than a cell of fog, to which an area is rounded.
        assert all(plans.gap_between(area, rooms[other].box) > 0.9 for other in {*rooms} - {room})


def test_rooms_that_fog_could_not_part_are_refused():
    rooms = {"hall": {"box": [0, 0, 10, 10]}, "vault": {"box": [11, 0, 20, 10]}}
    with pytest.raises(ValidationError, match="hall and vault are less than 3 apart"):
        Plan(name="Too close", rooms=rooms)


@each_plan
def test_a_map_draws_at_its_stated_size_with_something_in_every_room(name):
    image, info = maps.draw(name), plans.info(name)
    assert image.size == (info.width, info.height)
    for room in plans.plan(name).rooms.values():
        inside = image.crop([round(at * plans.PIXELS_PER_UNIT) for at in room.box]).convert("L")
        assert ImageStat.Stat(inside).stddev[0] > 12


def test_a_map_is_the_same_every_time():
    assert maps.draw("tower").tobytes() == maps.draw("tower").tobytes()


def test_the_legend_has_no_symbol_that_nothing_uses():
    used = {symbol for surface in legend().surfaces.values() for symbol in surface.grows}
    for plan in map(plans.plan, plans.names()):
        used |= {
            thing.symbol for each in (plan, *plan.rooms.values()) for thing in each.furniture()
        }
    assert used == set(legend().symbols)


def test_a_map_is_a_picture_that_anybody_may_show():
    assert usable("plan:crypt", (), 1).name == "A crypt"
    assert Image.open(io.BytesIO(store.read("plan:crypt"))).size == (1920, 1080)
    assert usable("plan:nowhere", (), 1) is None
    assert store.read("plan:nowhere") is None
