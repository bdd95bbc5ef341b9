"""A whole map, painted from the ground up."""

from collections.abc import Sequence
from itertools import groupby
from random import Random

from PIL import Image, ImageChops, ImageFilter

from guild.noticeboard.drawing import outlines, symbols, textures
from guild.noticeboard.drawing.legend import Surface, legend
from guild.noticeboard.drawing.outlines import Polygon
from guild.noticeboard.drawing.pen import INK, OVERSIZE, SCALE, SIZE, Pen, mask_of, value_at
from guild.noticeboard.rules import plans
from guild.noticeboard.rules.plans import HEIGHT, WIDTH, Patch, Plan, Thing

# A surface's name, and where it lies.
Laid = tuple[str, Polygon]


class Sheet:
    def __init__(self, plan: Plan, chance: Random) -> None:
        self.plan, self.chance = plan, chance
        self.image = Image.new("RGB", SIZE)
        self.pen = Pen(self.image)
        # An index buffer: which surface is on top at each pixel, so that things grow only there.
        self.topmost = Pen(Image.new("L", SIZE))
        self.indexes = {name: index for index, name in enumerate(legend().surfaces, 1)}

    def _laid(self, patches: Sequence[Patch]) -> list[Laid]:
        floor = self.plan.floor
        return [(each.surface or floor, outlines.of_patch(each, self.chance)) for each in patches]

    def _rooms(self, walled: bool) -> list[Laid]:
        return [
            (room.surface or self.plan.floor, outlines.in_box(room.shape, room.box, self.chance))
            for room in self.plan.rooms.values()
            if room.walled == walled and room.surface != "none"
        ]

    def _paint(
        self, surface: Surface, polygons: list[Polygon], edged: bool, within: Image.Image | None
    ) -> None:
        mask = mask_of(polygons)
        if edged:
            # The fill covers the inner half of each outline, so patches that touch become one.
            edges = mask_of(polygons, 0.1)
            self.image.paste(INK, mask=ImageChops.darker(edges, within) if within else edges)
        if within:
            mask = ImageChops.darker(mask, within)
        if not (pixels := mask.getbbox()):
            return
        left, top, right, bottom = pixels
        tile = Image.new("RGB", (right - left, bottom - top), legend().colours[surface.colour])
        if marks := textures.MARKS.get(surface.marks):
            box = (left / SCALE - 1, top / SCALE - 1, right / SCALE, bottom / SCALE)
            marks(Pen(tile, (left, top)), box, self.chance)
        self.image.paste(tile, pixels, mask.crop(pixels))

    def lay(self, laid: list[Laid], edged: bool = True, within: Image.Image | None = None) -> None:
        for name, group in groupby(laid, key=lambda each: each[0]):
            surface, polygons = legend().surfaces[name], [polygon for _, polygon in group]
            self._paint(surface, polygons, edged and surface.edged, within)
            for polygon in polygons:
                self.topmost.fill(polygon, self.indexes[name])

    def build(self, floors: list[Laid], yards: list[Laid]) -> None:
        """Walls go round the union of the floors, so a passage opens whatever it runs into."""
        polygons, colours = [polygon for _, polygon in floors], legend().colours
        if self.plan.ground == "rock":
            everything = [*polygons, *(polygon for _, polygon in yards)]
            textures.hatch(self.pen, mask_of(everything, 2), colours["rock"], self.chance)
            layers = [(INK, 0.6)]
        else:
            layers = [(INK, 1.5), (colours["wall"], 1.26), (INK, 0.36)]
        for colour, width in layers:
            for polygon in polygons:
                self.pen.edge(polygon, colour, width)
        self.lay(floors, edged=False)
        inside = mask_of(polygons)
        self.lay(self._laid(self.plan.inlays), within=inside)
        lit = ImageChops.offset(inside, SCALE // 2, SCALE // 2)
        self.image.paste(INK, mask=ImageChops.subtract(inside, lit, scale=5))

    def grow(self) -> None:
        for name, surface in legend().surfaces.items():
            if not surface.grows:
                continue
            for x, y in textures.strewn(textures.SHEET, surface.spacing, self.chance):
                symbol = self.chance.choice(surface.grows)
                width = legend().symbols[symbol].size[0] * self.chance.uniform(0.75, 1.15)
                reach = width * 0.3
                under = outlines.oval((x - reach, y - reach, x + reach, y + reach), 6)
                if all(value_at(self.topmost.image, at) == self.indexes[name] for at in under):
                    thing = Thing(symbol, x, y, self.chance.uniform(-15, 15), width)
                    symbols.draw(self.pen, thing, self.chance)

    def paint(self) -> Image.Image:
        plan = self.plan
        self.lay([(plan.ground, outlines.corners(textures.SHEET))], edged=False)
        yards = self._rooms(walled=False)
        if floors := [*self._laid(plan.passages), *self._rooms(walled=True)]:
            self.lay(self._laid(plan.land))
            self.build(floors, yards)
            self.lay(yards)
        else:
            # Out of doors, a road runs on through the clearings.
            self.lay([*yards, *self._laid(plan.land)])
        self.grow()
        for furnished in (*plan.rooms.values(), plan):
            for thing in furnished.furniture():
                symbols.draw(self.pen, thing, self.chance)
        for inset, width in ((0.5, 0.16), (0.9, 0.06)):
            frame = outlines.corners((inset, inset, WIDTH - inset, HEIGHT - inset))
            self.pen.edge(frame, INK, width)
        return self.image.reduce(OVERSIZE)


def _aged(image: Image.Image, chance: Random) -> Image.Image:
    """Three octaves of value noise stain the paper, and its edges are browned."""
    size = (WIDTH * 5, HEIGHT * 5)
    stain = Image.new("L", size, 130)
    stain.paste(0, (5, 5, size[0] - 5, size[1] - 5))
    stain = stain.filter(ImageFilter.GaussianBlur(12))
    for across, faintness in ((16, 11), (64, 18), (480, 24)):
        down = across * HEIGHT // WIDTH
        noise = Image.frombytes("L", (across, down), chance.randbytes(across * down))
        noise = noise.resize(size, Image.Resampling.BICUBIC)
        stain = ImageChops.add(stain, noise.point([level // faintness for level in range(256)]))
    browned = ImageChops.multiply(image, Image.new("RGB", image.size, "#b48c58"))
    return Image.composite(browned, image, stain.resize(image.size, Image.Resampling.BILINEAR))


def draw(name: str) -> Image.Image:
    chance = Random(name)
    return _aged(Sheet(plans.plan(name), chance).paint(), chance)
