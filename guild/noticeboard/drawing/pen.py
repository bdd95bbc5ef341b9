"""Pillow's drawing, in a plan's units."""

from collections.abc import Iterable, Sequence

from PIL import Image, ImageDraw

from guild.noticeboard.drawing.outlines import Polygon
from guild.noticeboard.rules.plans import HEIGHT, PIXELS_PER_UNIT, WIDTH, Point

# Supersampling: Pillow's lines are not anti-aliased, so a map is drawn large and then reduced.
OVERSIZE = 2
SCALE = PIXELS_PER_UNIT * OVERSIZE
SIZE = (WIDTH * SCALE, HEIGHT * SCALE)

INK = "#2e2219"
FAINT = "#2e221950"
SHADOW = "#2e22193c"
FINE = 0.09

Colour = str | int


class Pen:
    """On a picture, a colour with an alpha is blended."""

    def __init__(self, image: Image.Image, origin: tuple[int, int] = (0, 0)) -> None:
        self.image = image
        self._origin = origin
        self._draw = ImageDraw.Draw(image, "RGBA" if image.mode == "RGB" else None)

    def _pixels(self, points: Sequence[Point]) -> list[tuple[int, int]]:
        left, top = self._origin
        return [(round(x * SCALE) - left, round(y * SCALE) - top) for x, y in points]

    def line(self, points: Sequence[Point], colour: Colour = INK, width: float = FINE) -> None:
        pixels, thick = self._pixels(points), max(1, round(width * SCALE))
        self._draw.line(pixels, colour, thick)
        if thick > 4:
            for point in pixels:
                self._draw.circle(point, thick / 2 - 0.5, colour)

    def edge(self, polygon: Polygon, colour: Colour = INK, width: float = FINE) -> None:
        self.line([*polygon, polygon[0]], colour, width)

    def fill(self, polygon: Polygon, colour: Colour) -> None:
        self._draw.polygon(self._pixels(polygon), colour)

    def dot(self, at: Point, radius: float, colour: Colour) -> None:
        self._draw.circle(self._pixels([at])[0], radius * SCALE, colour)


def mask_of(polygons: Iterable[Polygon], margin: float = 0) -> Image.Image:
    pen = Pen(Image.new("L", SIZE))
    for polygon in polygons:
        pen.fill(polygon, 255)
        if margin:
            pen.edge(polygon, 255, margin * 2)
    return pen.image


def value_at(mask: Image.Image, at: Point) -> int:
    """Beyond the mask, the value at its edge."""
    x, y = (min(max(round(each * SCALE), 0), most - 1) for each, most in zip(at, SIZE, strict=True))
    value = mask.getpixel((x, y))
    return value if isinstance(value, int) else 0
