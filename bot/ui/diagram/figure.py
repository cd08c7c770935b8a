"""The outline of every piece of any body, seen from the front.

The origin is between the shoulders and y runs down. The figure's own left is at positive x.
Angles are degrees outward from straight down.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import atan2, cos, pi, radians, sin

from bot.engine.body import Anatomy, Body, Part, body_of

Point = tuple[float, float]
Outline = tuple[Point, ...]

_TRUNK: dict[str, tuple[Point, Outline]] = {
    "groin": ((0, 192), ((0, 160), (26, 160), (22, 190), (10, 214), (0, 215))),
    "vitals": ((0, 158), ((0, 130), (34, 130), (32, 160), (18, 178), (0, 179))),
    "stomach": ((0, 120), ((0, 76), (48, 76), (46, 100), (41, 122), (44, 141), (30, 144), (0, 144))),
    "chest": ((0, 42), ((0, -8), (24, -10), (58, 0), (60, 44), (50, 92), (32, 98), (8, 88), (0, 86))),
    "stun-points": ((0, 88), ((0, 64), (24, 88), (0, 112))),
}
"""Each piece's centre and its left half, from back to front."""
_HIP: Outline = ((40, 126), (48, 150), (57, 186), (50, 196), (16, 208), (12, 190), (22, 140))
_MUZZLE: Outline = ((0, -38), (34, -30), (42, 2), (21, 22), (17, 46), (0, 48))
_HORN: Outline = ((16, -36), (26, -50), (42, -76), (42, -76), (38, -44))
_WING: Outline = ((0, 0), (34, -52), (66, -132), (104, -112), (138, -62), (152, 2), (146, 70))
_WING_TIPS: Outline = ((146, 70), (100, 62), (56, 66), (0, 52))
_ARM = ((0, 88, 19, 14.5), (-6, 78, 15, 10.5), (-6, 26, 11, 13.5))
_LEG = ((0, 104, 26, 18), (-3, 12, 18, 17), (-2, 96, 18, 11.5), (62, 24, 13, 11.5))
"""For each piece of a limb: its turn from the one before, its length, and its radius at each end."""


@dataclass(frozen=True, slots=True)
class Piece:
    part: Part
    outline: Outline
    centre: Point
    ribs: tuple[Outline, ...] = ()
    eyes: tuple[Outline, ...] = ()


def _step(start: Point, angle: float, length: float, sign: float = 1) -> Point:
    return start[0] + sign * length * sin(radians(angle)), start[1] + length * cos(radians(angle))


def _between(first: float, last: float, share: float) -> float:
    return first + (last - first) * share


def _rounded(points: Sequence[Point]) -> Outline:
    """Chaikin's corner cutting."""
    for _ in range(3):
        points = [
            (_between(a[0], b[0], share), _between(a[1], b[1], share))
            for a, b in zip(points, (*points[1:], points[0]), strict=True)
            for share in (0.25, 0.75)
        ]
    return tuple(points)


def _mirrored(half: Outline) -> Outline:
    return (*half, *((-x, y) for x, y in reversed(half[1:-1])))


def _curve(*controls: Point, steps: int = 24) -> list[Point]:
    """Points along a Bézier curve."""
    found = []
    for index in range(steps + 1):
        points = list(controls)
        while len(points) > 1:
            points = [
                (_between(a[0], b[0], index / steps), _between(a[1], b[1], index / steps)) for a, b in pairwise(points)
            ]
        found.append(points[0])
    return found


def _tube(spine: Sequence[Point], first: float, last: float, bulge: float = 0) -> Outline:
    """A tapering band with round ends."""
    end = len(spine) - 1
    there: list[Point] = []
    back: list[Point] = []
    for index, (x, y) in enumerate(spine):
        before, after = spine[max(index - 1, 0)], spine[min(index + 1, end)]
        heading = atan2(after[1] - before[1], after[0] - before[0])
        radius = _between(first, last, index / end) * (1 + bulge * sin(pi * index / end))
        turns = range(-16, -7) if index == 0 else range(-8, 1) if index == end else (-8,)
        for edge, way in ((there, 1), (back, -1)):
            angles = (heading + way * turn * pi / 16 for turn in turns)
            edge.extend((x + radius * cos(angle), y + radius * sin(angle)) for angle in angles)
    return (*there, *reversed(back))


def _oval(centre: Point, across: float, down: float, chin: float = 0) -> Outline:
    angles = (index * pi / 20 for index in range(40))
    return tuple((centre[0] + across * cos(a) * (1 - chin * sin(a)), centre[1] + down * sin(a)) for a in angles)


def _ranks(parts: Sequence[Part]) -> Iterator[tuple[Part, int, float]]:
    """Each limb, the sign of its side, and how far down that side's row it is, from 0 to 1."""
    rows = (len(parts) + 1) // 2
    for index, part in enumerate(parts):
        yield part, -1 if part.side == "right" else 1, index // 2 / (rows - 1) if rows > 1 else 1


def _limb(
    body: Body, limb: Part, sign: int, start: Point, angle: float, *, bend: float, length: float, girth: float
) -> list[Piece]:
    parts = [part for part in body.parts.values() if part.parent == limb]
    pieces = []
    for part, (turn, reach, first, last) in zip(parts, _ARM if limb.kind == "arm" else _LEG, strict=True):
        angle += turn - (bend if part.kind.startswith("lower") else 0)
        spine = _curve(start, _step(start, angle, reach * length, sign))[::3]
        bulge = 0.1 if reach > 50 else 0
        pieces.append(Piece(part, _tube(spine, first * girth, last * girth, bulge), spine[4]))
        start = spine[-1]
    return sorted(pieces, key=lambda piece: piece.part.kind == "knee")


def _arms(body: Body) -> Iterator[Piece]:
    arms = body.of_kind("arm")
    rows = (len(arms) + 1) // 2
    for arm, sign, share in _ranks(arms):
        angle = _between(min(22 + 26 * rows, 140), 17, share)
        girth = min(1, (2 / rows) ** 0.55)
        yield from _limb(body, arm, sign, (sign * 66, 22), angle, bend=0, length=1, girth=girth)


def _legs(body: Body) -> Iterator[Piece]:
    legs = body.of_kind("leg")
    rows = (len(legs) + 1) // 2
    for leg, sign, share in _ranks(legs):
        if rows > 1 and not body.anatomy.arms:
            # With no arms in the way, a beast's legs run down its flanks from shoulder to hip.
            start = (sign * _between(62, 38, share), _between(26, 186, share))
            angle = _between(min(18 * rows + 10, 125), 24 if rows == 2 else 34, share)
            bend, length, girth = _between(38, 22, share), 0.74, min(0.85, 1.25 / rows**0.55)
        else:
            start = (sign * 29 if len(legs) > 1 else 0, 198)
            angle = _between(min(20 * rows, 68), 6, share) if len(legs) > 1 else 2
            bend, length, girth = _between(16, 0, share), 1, rows**-0.45
        yield from _limb(body, leg, sign, start, angle, bend=bend, length=length, girth=girth)


def _wings(body: Body) -> Iterator[Piece]:
    wings = body.of_kind("wing")
    for wing, sign, share in _ranks(wings):
        tilt = radians(_between(-14, min(9 * len(wings), 75), share) if len(wings) > 2 else -10)

        def placed(points: Sequence[Point], tilt: float = tilt, sign: int = sign) -> Outline:
            return tuple(
                (sign * (40 + x * cos(tilt) - y * sin(tilt)), 6 + x * sin(tilt) + y * cos(tilt)) for x, y in points
            )

        root, elbow, wrist, *edge = _WING
        outline = [*_curve(root, (elbow[0] + 14, elbow[1] + 14), wrist), *_curve(wrist, *edge)]
        for a, b in pairwise(_WING_TIPS):
            outline += _curve(a, ((a[0] + b[0]) / 2 + 2, min(a[1], b[1]) - 36), b)
        ribs = tuple(placed(_curve(wrist, (tip[0] + 12, -50), tip)) for tip in _WING_TIPS[1:3])
        yield Piece(wing, placed(outline), placed([(106, -44)])[0], ribs)


def _tails(body: Body) -> Iterator[Piece]:
    tails = body.of_kind("tail")
    if len(tails) == 1 and not body.anatomy.legs:
        spine = _curve((0, 176), (-10, 300), (-260, 340), (60, 540), (230, 400), (70, 340), steps=72)
        yield Piece(tails[0], _tube(spine, 36, 4), spine[36])
        return
    for tail, sign, share in _ranks(tails):
        # Tails sweep out from behind the hip, clear of the legs.
        drop = _between(-90, 20, share) if len(tails) > 2 else 0
        bends = ((20, 176), (130, 200 + drop / 2), (70, 400 + drop), (200, 420 + drop * 1.6), (166, 296 + drop * 1.3))
        spine = _curve(*((sign * x, y) for x, y in bends), steps=48)
        yield Piece(tail, _tube(spine, 24 * len(tails) ** -0.3, 3), spine[28])


def _face(anatomy: Anatomy, head: Part, centre: Point, size: float) -> Piece:
    """A creature with no arms gets a muzzle, and horns too if it flies."""

    def placed(points: Sequence[Point], sign: int = 1) -> Outline:
        return tuple((centre[0] + sign * x * size, centre[1] + y * size) for x, y in points)

    if anatomy.arms:
        outline, eye = _oval((0, 0), 32, 39, 0.12), _oval((12, 2), 4, 5)
    else:
        outline = _rounded(_mirrored((_MUZZLE[0], *(_HORN if anatomy.wings else ()), *_MUZZLE[1:])))
        eye = _rounded(((7, 9), (13, -3), (27, -6), (21, 7)))
    return Piece(head, placed(outline), placed([(0, -17)])[0], eyes=(placed(eye), placed(eye, -1)))


def _heads(body: Body) -> Iterator[Piece]:
    heads = body.of_kind("head")
    count = len(heads)
    necks = dict(zip(heads, body.of_kind("neck"), strict=True))
    fan = [*heads[::2], *reversed(heads[1::2])]
    spread = min(16 + 32 * (count - 1), 128)
    size = min(1, (2 / max(count, 1)) ** 0.4)
    faces = []
    for index, head in enumerate(fan):
        angle = 180 + spread * (index / (count - 1) - 0.5) if count > 1 else 180
        # A crowd of heads stands in two rows.
        reach = min(62 + 30 * (count - 1), 176) - (44 if count > 9 and index % 2 else 0)
        x, y = _step((0, 4), angle, reach)
        spine = _curve((x * 0.2, 4), (x * 0.3, y * 0.6), (x, y))
        yield Piece(necks[head], _tube(spine, 17 * size, 14 * size), spine[6 if count == 1 else 11])
        faces.append(_face(body.anatomy, head, (x, y), size))
    yield from faces


def _trunk(body: Body) -> list[Piece]:
    limbless = not (body.anatomy.arms or body.anatomy.legs)
    slim = 0.72 if limbless else 1
    pieces = [
        Piece(hip, _rounded([(sign * x * slim, y) for x, y in _HIP]), (sign * 40 * slim, 174))
        for hip, sign, _ in _ranks(body.of_kind("hip"))
    ]
    for name, (centre, half) in _TRUNK.items():
        pieces.append(Piece(body.parts[name], _rounded([(x * slim, y) for x, y in _mirrored(half)]), centre))
    for shoulder, sign, _ in _ranks(body.of_kind("shoulder")):
        if limbless:
            # A serpent's shoulders are its hood.
            hood = ((10, -26), (60, -26), (80, 24), (52, 84), (24, 124))
            pieces.insert(0, Piece(shoulder, _rounded([(sign * x, y) for x, y in hood]), (sign * 56, 20)))
        else:
            pieces.append(Piece(shoulder, _oval((sign * 62, 16), 24, 23), (sign * 62, 16)))
    return pieces


@lru_cache(maxsize=32)
def figure_of(anatomy: Anatomy) -> tuple[Piece, ...]:
    """The pieces in painting order. A part with no piece of its own, such as an arm, is the sum of those it holds."""
    body = body_of(anatomy)
    return tuple(piece for grow in (_wings, _tails, _legs, _arms, _heads, _trunk) for piece in grow(body))
