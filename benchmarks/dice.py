"""Parsing and rolling, against the d20 library."""

import random
import time
from collections.abc import Callable
from statistics import median

import d20  # type: ignore[import-untyped]

from benchmarks.report import Row
from benchmarks.wire import Unsound
from bot.engine.dice import Dice, parse_dice

_TOTALS = {"1d20+5": range(6, 26), "4d6kh3+2": range(5, 21)}


class _NoCache(dict[str, object]):
    def __setitem__(self, key: str, value: object) -> None:
        """Forgets at once, at less cost than clearing d20's own cache would add."""


def _die(sides: int) -> int:
    """The very call that d20 makes."""
    return random.randrange(sides) + 1


def _seconds_each(roll: Callable[[str], int], text: str, count: int) -> float:
    start = time.perf_counter()
    totals = [roll(text) for _ in range(count)]
    seconds = time.perf_counter() - start
    if not set(totals) <= set(_TOTALS[text]):
        raise Unsound(f"{text} gave a total that it cannot have.")
    return seconds / count


async def dice(quick: bool) -> list[Row]:
    batches, size = (3, 10) if quick else (200, 100)
    roller = d20.Roller()
    roller._parse_cache = _NoCache()
    rollers: tuple[Callable[[str], int], ...] = (
        lambda text: Dice(_die).roll(parse_dice(text)).total,
        lambda text: roller.roll(text).total,
    )
    rows = []
    for text in _TOTALS:
        pairs = [[_seconds_each(roll, text, size) for roll in rollers] for _ in range(batches)]
        ours, theirs = map(median, zip(*pairs, strict=True))
        measured = f"**{theirs / ours:.1f}× as fast**: {ours * 1e6:.1f} µs against {theirs * 1e6:.1f} µs"
        rows.append(Row(f"Parsing and rolling `{text}`, against `d20`", measured, "at least 2×", theirs >= 2 * ours))
    return rows
