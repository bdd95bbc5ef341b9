"""What is unshown or under fog reaches no other browser, and no member's copy."""

from random import Random

import pytest
from PIL import Image, ImageChops

from games.pictures import store
from games.pictures.rules.gallery import Exposure
from games.pictures.screens import burning
from tests.data.tables import exported, imported
from tests.support import maps
from tests.support.maps import FOG, OPEN, SECRET, WEST, add, colour_at, decoded, has_secret, seen
from tests.support.sitting import SCREEN
from tests.support.witness import who_can_tell

OTHERS = ("Mara", "Tom", SCREEN)


def everything_served(table, name, number, old=()):
    """Each picture that a viewer gets by asking for one in every way."""
    queries = ["", "small", "whole", "whole&small", "tiles=0,0,1,1", "whole&tiles=0,0,1,1", "v=0"]
    queries += ["side=64", "whole&side=64"]
    paths = [f"{table.base(name)}shown/{number}.jpg?{query}" for query in queries]
    paths += [table.base(name) + "shown/" + each.partition("/shown/")[2] for each in old]
    responses = map(table.client(name).get, paths)
    return [decoded(each.content) for each in responses if each.status_code == 200]


@pytest.mark.parametrize("size", [(320, 200), (1600, 1200), (3300, 1000)])
def test_no_address_gives_a_trace_of_what_is_under_fog(table, size):
    key = add(table, "Sam", maps.two_halves(size=size))
    shown = table.tap("Sam", "pictures.show", picture=key)
    old = maps.addresses(table.page("Mara"))
    table.tap("Sam", "pictures.wipe_all", shown=shown, cover=True)
    table.tap("Sam", "pictures.show", picture=key, area=WEST)
    old += maps.addresses(table.page("Sam"))
    assert any(map(has_secret, seen(table, "Sam")))
    for name in OTHERS:
        served = everything_served(table, name, shown, old) + seen(table, name, "recap/1/")
        assert colour_at(served[0], 0.45, 0.5) == OPEN
        assert not any(map(has_secret, served))
        assert table.get(name, f"album/{key}/small.jpg").status_code == 404
        for path in ("", "journal/", "recap/1/", "recap/1.md"):
            assert key not in (page := table.page(name, path))
            assert "traitor" not in page


def test_what_is_served_does_not_depend_on_any_pixel_under_ragged_fog(monkeypatch):
    """Byte for byte, so there is nothing for any amount of sharpening to find."""
    random, exposure = Random(1), Exposure(owner=1, width=1280, height=960, fog="")
    for step in range(30):
        points = [(random.random(), random.random()) for _ in range(2)]
        fog = exposure.mask.stroked(points, random.uniform(0.005, 0.08), cover=step % 3 == 0)
        exposure.fog = fog.packed
    clear = Image.frombytes("1", (fog.columns, len(fog.rows)), fog.bits, "raw", "1;R")
    plain = Image.new("RGB", (1280, 960), OPEN)
    hiding = Image.composite(plain, Image.new("RGB", plain.size, SECRET), clear.resize(plain.size))
    images = {"test:plain": plain, "test:hiding": hiding}
    monkeypatch.setattr(store, "image", lambda key, longest: images[key].copy())
    for longest, side in ((1280, burning.TILE), (640, burning.TILE), (1280, min(burning.SHRUNK))):
        plate = burning.plate_of(exposure, longest)
        first, second = (burning.encoded(plate._replace(picture=key), side=side) for key in images)
        assert first == second
        assert decoded(first).getextrema()[1][1] > 160


def test_a_tile_whose_checksum_is_unchanged_has_the_same_pixels(table):
    random, key = Random(2), add(table, "Sam")
    exposure = Exposure(owner=1, picture=key, width=1600, height=1200, fog="")
    before, unchanged = None, 0
    for _ in range(12):
        stroke = [(random.random(), random.random())]
        exposure.fog = exposure.mask.stroked(stroke, 0.1, cover=False).packed
        plate = burning.plate_of(exposure)
        sums = burning.checksums(plate).split()
        places = [(at % plate.columns, at // plate.columns) for at in range(len(sums))]
        pixels = [decoded(burning.encoded(plate, (x, y, x + 1, y + 1))) for x, y in places]
        now = list(zip(sums, pixels, strict=True))
        for (old_sum, old), (new_sum, new) in zip(before or now, now, strict=True):
            if before and old_sum == new_sum:
                unchanged += 1
                assert ImageChops.difference(old, new).getbbox() is None
        before = now
    assert unchanged > 11 * len(sums) / 2


@pytest.mark.parametrize("tiles", ["", "0,0,0,0", "0,0,99,1", "-1,0,1,1", "1,2,3", "a,b,c,d"])
def test_tiles_that_a_picture_lacks_are_not_found(table, tiles):
    shown = table.tap("Sam", "pictures.show", picture=add(table, "Sam"), fog=True)
    assert table.get("Mara", f"shown/{shown}.jpg?tiles={tiles}").status_code == 404


def test_a_picture_is_shrunk_only_to_the_sizes_on_offer(table):
    shown = table.tap("Sam", "pictures.show", picture=add(table, "Sam"), fog=True)
    shrunk = table.get("Mara", f"shown/{shown}.jpg?side=64")
    assert (shrunk["Content-Type"], decoded(shrunk.content).size) == ("image/webp", (400, 300))
    for side in ("0", "65", "9999", "wide"):
        assert table.get("Mara", f"shown/{shown}.jpg?side={side}").status_code == 404


def test_a_new_gm_can_neither_see_through_the_fog_nor_wipe_it(table):
    shown = table.tap("Sam", "pictures.show", picture=add(table, "Sam"), fog=True, area=WEST)
    table.tap("Sam", "pictures.place", shown=shown, name="Lurker", x=0.8, y=0.5)
    table.tap("Sam", "table.hand_over", seat=table.seat("Tom"))
    assert not any(map(has_secret, seen(table, "Tom") + everything_served(table, "Tom", shown)))
    assert "Lurker" not in table.page("Tom")
    assert "whoever showed" in table.refused("Tom", "pictures.wipe_all", shown=shown)
    table.tap("Tom", "pictures.lift", shown=shown)
    assert len(table.snapshot.tools.state.current.markers) == 1


def test_nobody_else_can_tell_who_was_handed_what(table):
    keys = add(table, "Sam"), add(table, "Sam", maps.two_halves(OPEN))

    def evening(key, name):
        yield (entry := table.tap("Sam", "pictures.hand", picture=key, to=table.seat(name)))
        for other in ("Priya", SCREEN):
            assert not everything_served(table, other, entry)
        yield table.tap("Sam", "table.hand_over", seat=table.seat("Priya"))

    evenings = map(evening, keys, ("Mara", "Tom"))
    assert who_can_tell(table, *evenings, "dice") == {"Sam", "Mara", "Tom"}


def test_nobody_else_can_tell_what_stands_under_fog(table):
    shown = table.tap("Sam", "pictures.show", picture=add(table, "Sam"), fog=True, area=WEST)

    def evening(**marker):
        yield table.tap("Sam", "pictures.place", shown=shown, y=0.5, **marker)

    evenings = evening(name="Lurker", x=0.51), evening(marker="seat-2", x=0.9)
    assert who_can_tell(table, *evenings, "dice") == {"Sam"}


@pytest.mark.parametrize("is_filed", [False, True])
def test_a_members_copy_has_a_map_only_as_far_as_it_was_uncovered(table, is_filed):
    key, letter = add(table, "Sam"), add(table, "Sam", maps.two_halves(FOG))
    shown = table.tap("Sam", "pictures.show", picture=key, fog=True, area=WEST)
    table.tap("Sam", "pictures.place", shown=shown, name="Lurker", x=0.8, y=0.5)
    table.tap("Sam", "pictures.hand", picture=letter, to=table.seat("Tom"))
    if is_filed:
        table.tap("Sam", "table.start_game", kind="ez", after=1)
    for name, handouts in (("Mara", 0), ("Tom", 1)):
        file = exported(table, name)
        assert not any(each.encode() in file for each in (key, letter, "Lurker", "traitor"))
        copy = imported(file)
        assert len(copy.snapshot.tools.state.handouts) == handouts
        assert len(seen(copy, name)) == handouts + (not is_filed)
        # In the copy, anybody could sit in the GM's seat and ask for the whole picture.
        served = everything_served(copy, "Sam", shown)
        assert colour_at(served[0], 0.25, 0.5) == OPEN
        assert not any(map(has_secret, served))
    whole = imported(exported(table))
    assert has_secret(decoded(whole.get("Sam", f"shown/{shown}.jpg?whole").content))


@pytest.mark.parametrize("size", [(2000, 1300), (300, 170)])
def test_fog_painted_tile_by_tile_is_as_if_painted_all_at_once(size):
    random, picture = Random(3), Image.new("RGB", size, OPEN)
    fog = Exposure(owner=1, width=size[0], height=size[1], fog="").mask
    for step in range(6):
        points = [(random.random(), random.random()) for _ in range(2)]
        fog = fog.stroked(points, random.uniform(0.02, 0.3), cover=step % 3 == 2)
        whole, plate = picture.copy(), burning.Plate("", *size, fog)
        mask = burning._cover(fog).resize(size, Image.Resampling.BILINEAR)
        whole.paste(burning.FOG_COLOUR, mask=mask)
        tiled = burning._burnt(picture, fog, (0, 0, plate.columns, plate.rows))
        assert ImageChops.difference(whole, tiled).convert("L").getextrema()[1] <= 1
