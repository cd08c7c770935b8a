"""Colours, hatching and type, and a surface that smooths whatever is drawn on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from importlib.resources import files
from io import BytesIO
from typing import Literal

from PIL import Image, ImageDraw, ImageFont

from bot.ui.diagram.figure import Point

Colour = tuple[int, int, int]
Hatch = Literal["dots", "stripes", "lattice", "bars"]

# The picture brings its own ground, so its contrast does not depend on the viewer's theme.
GROUND: Colour = (22, 27, 38)
BRIGHT: Colour = (244, 246, 250)
QUIET: Colour = (170, 180, 198)
TRACK: Colour = (62, 71, 90)
_FINE = 3
_PITCH = 11 * _FINE


@dataclass(frozen=True, slots=True)
class Paint:
    fill: Colour
    edge: Colour = GROUND
    hatch: Hatch | None = None
    ink: Colour = GROUND


@lru_cache(maxsize=16)
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    file = files("font_source_sans_pro") / "files" / f"SourceSansPro-{'Bold' if bold else 'Semibold'}.ttf"
    return ImageFont.truetype(BytesIO(file.read_bytes()), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def text_width(text: str, size: int, bold: bool = False) -> float:
    return _font(size, bold).getlength(text)


def _hatched(paint: Paint, left: int, top: int, size: tuple[int, int]) -> Image.Image:
    """A patch of pattern, in step with every other patch on the canvas."""
    patch = Image.new("RGB", size, paint.fill)
    pen = ImageDraw.Draw(patch)
    width, height = size
    if paint.hatch == "dots":
        for y in range(-(top % _PITCH), height, _PITCH):
            for x in range(-((left + (y + top) // 2) % _PITCH), width, _PITCH):
                pen.ellipse((x, y, x + 4.4 * _FINE, y + 4.4 * _FINE), paint.ink)
    elif paint.hatch == "bars":
        for y in range(-(top % _PITCH), height, _PITCH):
            pen.line((0, y, width, y), paint.ink, 2 * _FINE)
    else:
        pitch = _PITCH * 4 // 3
        weight = 4 * _FINE if paint.hatch == "stripes" else 5 * _FINE // 2
        for x in range(-((left + top) % pitch), width + height + pitch, pitch):
            pen.line((x + pitch, -pitch, x - height - pitch, height + pitch), paint.ink, weight)
        if paint.hatch == "lattice":
            for x in range(-((left - top) % pitch) - (height // pitch + 1) * pitch, width + pitch, pitch):
                pen.line((x - pitch, -pitch, x + height + pitch, height + pitch), paint.ink, weight)
    return patch


class Canvas:
    """Shapes are drawn oversize and shrunk. Text goes on afterwards, since the font smooths itself."""

    def __init__(self, width: int, height: int) -> None:
        self._image = Image.new("RGB", (width * _FINE, height * _FINE), GROUND)
        self._pen = ImageDraw.Draw(self._image)
        self._texts: list[tuple[Point, str, Colour, ImageFont.FreeTypeFont]] = []

    def line(self, points: Sequence[Point], colour: Colour, weight: float) -> None:
        self._pen.line([(x * _FINE, y * _FINE) for x, y in points], colour, round(weight * _FINE))

    def shape(self, outline: Sequence[Point], paint: Paint, weight: float = 2.4) -> None:
        points = [(x * _FINE, y * _FINE) for x, y in outline]
        if paint.hatch:
            across, down = zip(*points, strict=True)
            left, top = int(min(across)), int(min(down))
            size = (int(max(across)) - left + 1, int(max(down)) - top + 1)
            mask = Image.new("1", size)
            ImageDraw.Draw(mask).polygon([(x - left, y - top) for x, y in points], 1)
            self._image.paste(_hatched(paint, left, top, size), (left, top), mask)
        else:
            self._pen.polygon(points, paint.fill)
        if weight:
            self.line([*outline, outline[0]], paint.edge, weight)

    def box(self, left: float, top: float, width: float, height: float, paint: Paint, weight: float = 0) -> None:
        right, bottom = left + width, top + height
        self.shape(((left, top), (right, top), (right, bottom), (left, bottom)), paint, weight)

    def ring(self, centre: Point, radius: float, colour: Colour, weight: float, fill: Colour | None = None) -> None:
        outer = (radius + weight / 2) * _FINE
        self._pen.circle((centre[0] * _FINE, centre[1] * _FINE), outer, fill, colour, round(weight * _FINE))

    def crosshair(self, centre: Point, radius: float) -> None:
        x, y = centre
        for colour, weight, halo in ((GROUND, radius / 5 + 5, 2.5), (BRIGHT, radius / 5 + 0.5, 0)):
            self.ring(centre, radius, colour, weight)
            near, far = radius * 0.45 - halo, radius * 1.5 + halo
            for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                self.line(((x + dx * near, y + dy * near), (x + dx * far, y + dy * far)), colour, weight)

    def text(self, start: Point, text: str, colour: Colour, size: int, bold: bool = False) -> None:
        """`start` is the middle of the text's left edge."""
        self._texts.append(((round(start[0]), round(start[1])), text, colour, _font(size, bold)))

    def png(self) -> bytes:
        image = self._image.reduce(_FINE)
        pen = ImageDraw.Draw(image)
        for start, text, colour, font in self._texts:
            pen.text(start, text, colour, font, anchor="lm")
        file = BytesIO()
        image.quantize(256, Image.Quantize.FASTOCTREE).save(file, "PNG")
        return file.getvalue()
