"""Lays out a painted figure between two columns of labels."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

from bot.engine.body import Anatomy, Part
from bot.engine.text import counted
from bot.ui.diagram.canvas import GROUND, QUIET, TRACK, Canvas, Paint, text_width
from bot.ui.diagram.figure import Piece, Point, figure_of
from bot.ui.diagram.labels import GAP, LINE, Label, Line, height_of, stacked, trimmed

ALT_LIMIT = 1000
WIDTH = 720
COLUMN = 190
_NARROWEST_COLUMN = 130
_MARGIN = 18
_HEADER = 54
_COMPACT_HEIGHT, _USUAL_HEIGHT, _GREATEST_HEIGHT = 360, 600, 900


@dataclass(frozen=True, slots=True)
class Picture:
    png: bytes
    alt: str


def alt_text(opening: str, sentences: Sequence[str]) -> str:
    """The sentences, most important first, as far as they fit."""
    for kept in range(len(sentences), 0, -1):
        rest = [f"{counted(len(sentences) - kept, 'more detail')} left out."] if kept < len(sentences) else []
        text = " ".join([opening, *sentences[:kept], *rest])
        if len(text.encode("utf-16-le")) // 2 <= ALT_LIMIT:
            return text
    return opening


def _columns(labels: Sequence[Label], centres: Mapping[str, Point]) -> dict[int, list[Label]]:
    """Labels by the sign of their column. Those on the midline go wherever there is more room nearby."""
    signs: dict[Label, int] = {}
    places = {label: centres[label.at.name] for label in labels if label.at}
    for label, (x, y) in sorted(places.items(), key=lambda item: abs(item[1][0]) < 1):
        crowding = sum(sign * other.height / (60 + abs(places[other][1] - y)) for other, sign in signs.items())
        signs[label] = (1 if x > 0 else -1) if abs(x) >= 1 else -1 if crowding > 0 else 1
    return {sign: [label for label in labels if signs[label] == sign] for sign in (-1, 1)}


def _fit(pieces: Sequence[Piece], width: float, top: float, bottom: float) -> tuple[float, Callable[[Point], Point]]:
    across, down = zip(*(point for piece in pieces for point in piece.outline), strict=True)
    scale = min(width / 2 / max(map(abs, across)), (bottom - top) / (max(down) - min(down)), 1.25)
    middle = (top + bottom - (max(down) + min(down)) * scale) / 2
    return scale, lambda point: (WIDTH / 2 + point[0] * scale, middle + point[1] * scale)


def _draw_column(
    canvas: Canvas, sign: int, labels: list[Label], spots: Mapping[str, Point], column: float, bottom: float
) -> None:
    def wish(label: Label) -> float:
        return spots[label.at.name][1] - (LINE + GAP) / 2 if label.at else bottom

    labels = sorted(labels, key=wish)
    tops = stacked([wish(label) for label in labels], [label.height for label in labels], _HEADER, bottom)
    for label, top in zip(labels, tops, strict=True):
        middle = top + (LINE + GAP) / 2
        for index, line in enumerate(label.lines):
            size = line.size_in(COLUMN)
            width = line.width(size)
            line.draw(canvas, _MARGIN if sign < 0 else WIDTH - _MARGIN - width, middle + index * LINE, size)
            if label.at and not index:
                edge = WIDTH / 2 + sign * (WIDTH / 2 - _MARGIN)
                leader = [(edge - sign * (width + 8), middle), (edge - sign * (column + 8), middle)]
                leader.append(spots[label.at.name])
                canvas.line(leader, GROUND, 4)
                canvas.line(leader, QUIET, 1.7)


def fits(anatomy: Anatomy, labels: Sequence[Label], compact: bool) -> bool:
    """Whether every label can be shown without making the picture taller."""
    centres = {piece.part.name: piece.centre for piece in figure_of(anatomy)}
    room = (_COMPACT_HEIGHT if compact else _USUAL_HEIGHT) - _HEADER - GAP
    return all(height_of(column) <= room for column in _columns(labels, centres).values())


def compose(
    anatomy: Anatomy,
    paints: Mapping[str, Paint],
    labels: Sequence[Label],
    *,
    struck: Collection[Part] = (),
    notes: Sequence[Line] = (),
    compact: bool = False,
) -> bytes:
    """Only the pieces named in `paints` are drawn. `labels` come most important first."""
    pieces = [piece for piece in figure_of(anatomy) if piece.part.name in paints]
    centres = {piece.part.name: piece.centre for piece in pieces}
    room = (_COMPACT_HEIGHT if compact else _GREATEST_HEIGHT) - _HEADER - GAP
    columns = {sign: trimmed(side, room) for sign, side in _columns(labels, centres).items()}
    needed = max(map(height_of, columns.values())) + _HEADER + GAP
    height = _COMPACT_HEIGHT if compact else max(_USUAL_HEIGHT, needed)
    canvas = Canvas(WIDTH, height + (len(notes) * LINE + 2 * GAP if notes else 0))

    widths = [line.width(line.size_in(COLUMN)) for side in columns.values() for label in side for line in label.lines]
    column = max([_NARROWEST_COLUMN, *widths])
    between = WIDTH - 2 * (_MARGIN + column + 10)
    scale, place = _fit(pieces, between, _MARGIN, height - _MARGIN)
    for piece in pieces:
        paint = paints[piece.part.name]
        canvas.shape([place(point) for point in piece.outline], paint, 1.2 + 1.3 * scale)
        for rib in piece.ribs:
            canvas.line([place(point) for point in rib], paint.edge, 0.8 + scale)
        for eye in piece.eyes:
            canvas.shape([place(point) for point in eye], Paint(paint.edge), 0)

    spots = {name: place(centre) for name, centre in centres.items()}
    for sign, heading in ((-1, "RIGHT SIDE"), (1, "LEFT SIDE")):
        width = text_width(heading, 24, True)
        left = _MARGIN if sign < 0 else WIDTH - _MARGIN - width
        canvas.text((left, 27), heading, QUIET, 24, True)
        canvas.line(((left, 46), (left + width, 46)), TRACK, 2)
        _draw_column(canvas, sign, columns[sign], spots, column, height - GAP)
        for label in columns[sign]:
            if label.at and label.at not in struck:
                canvas.ring(spots[label.at.name], 4.5, GROUND, 1.5, QUIET)
    for part in struck:
        canvas.crosshair(spots[part.name], 6 + 13 * scale)

    if notes:
        canvas.line(((_MARGIN, height), (WIDTH - _MARGIN, height)), TRACK, 2)
    for index, note in enumerate(notes):
        size = min(note.size_in(WIDTH - 2 * _MARGIN), 26)
        note.draw(canvas, (WIDTH - note.width(size)) / 2, height + GAP + (index + 0.5) * LINE, size)
    return canvas.png()
