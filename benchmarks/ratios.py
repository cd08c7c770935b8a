"""One attack at a time, against another timed in turn with it."""

import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from itertools import cycle
from statistics import median

from benchmarks.arena import Arena, Table, open_arena
from benchmarks.bare import bare_command
from benchmarks.report import Row
from benchmarks.stored import copy_fights
from benchmarks.wire import Exchange, Unsound

_RUN = 25


@dataclass(frozen=True, slots=True)
class Sample:
    reply: float
    cpu: float
    settled: float
    """Until the work that follows the reply is done too."""


Sampler = Callable[[], Awaitable[Sample]]


async def _sample(exchange: Exchange, arena: Arena | None = None) -> Sample:
    await exchange.finished()
    if exchange.files:
        raise Unsound("A reply came with a picture.")
    if arena:
        await arena.settle()
    return Sample(exchange.seconds, exchange.cpu_seconds, time.perf_counter() - exchange.arrived)


def _attacks(arena: Arena, *tables: Table) -> Sampler:
    turns = cycle(tables)
    return lambda: _sample(arena.attack(next(turns)), arena)


async def _interleave(first: Sampler, second: Sampler, count: int, warm_up: int = 0) -> tuple[list[Sample], ...]:
    """Strictly in turn, so that neither ever runs on processor caches that it has just warmed for itself."""
    pairs = [(await first(), await second()) for _ in range(warm_up + count)][warm_up:]
    return [pair[0] for pair in pairs], [pair[1] for pair in pairs]


def _against(ours: float, base: float) -> str:
    return f"**{ours / base:.2f}×**: {ours * 1000:.2f} ms against {base * 1000:.2f} ms"


def _row(work: str, ours: list[Sample], base: list[Sample], most: float, aim: str = "") -> Row:
    reply, base_reply = (median(each.reply for each in side) for side in (ours, base))
    cpu, base_cpu = (median(each.cpu for each in side) for side in (ours, base))
    # A coarse clock, as on Windows, reads zero for most samples.
    check = f" (CPU time {cpu / base_cpu:.2f}×)" if base_cpu else ""
    return Row(work, _against(reply, base_reply) + check, f"at most {most:g}×{aim}", reply <= most * base_reply)


async def attack(quick: bool) -> list[Row]:
    async with open_arena() as arena, bare_command(arena.path.with_name("bare.db")) as send:
        strike = _attacks(arena, await arena.new_fight())

        def reference() -> Awaitable[Sample]:
            return _sample(send())

        ours, base = await _interleave(strike, reference, *((10, 2) if quick else (1000, 100)))
        runs = [
            [await sampler() for _ in range(2 if quick else _RUN)]
            for _ in range(1 if quick else 20)
            for sampler in (strike, reference)
        ]
    warm = (median(each.reply for run in runs[side::2] for each in run) for side in (0, 1))
    settled = (median(each.settled for each in side) for side in (ours, base))
    return [
        _row("`/attack` to its reply, 10 combatants, against a bare command", ours, base, 5, ", aiming for 3×"),
        Row(f"The same, taking turns in runs of {_RUN}", _against(*warm)),
        Row("The same, until the tracker has been edited too", _against(*settled)),
    ]


async def long_fight(quick: bool) -> list[Row]:
    """Ten young fights take turns, so that all of their samples fall within ten steps of the 50th."""
    late, early, young, each = (30, 10, 1, 6) if quick else (5000, 50, 10, 20)
    async with open_arena() as arena:
        old = await arena.new_fight()
        await arena.play_until(old, late - young * each // 2)
        fresh = [await arena.new_fight() for _ in range(young)]
        for table in fresh:
            await arena.play_until(table, early - each // 2)
        ours, base = await _interleave(_attacks(arena, old), _attacks(arena, *fresh), young * each)
    return [_row(f"Step {late:,} of a fight against step {early}", ours, base, 1.3)]


async def many_fights(quick: bool) -> list[Row]:
    many, few, count = (20, 2, 6) if quick else (10_000, 10, 500)
    async with open_arena() as full, open_arena() as sparse:
        for arena in (full, sparse):
            for _ in range(few):
                await arena.play_until(await arena.new_fight(), 10)
        stored = copy_fights(full.path, many)
        ours, base = await _interleave(_attacks(full, *full.tables), _attacks(sparse, *sparse.tables), count, few)
    return [_row(f"{stored:,} stored fights against {few}", ours, base, 1.3)]


async def crowd(quick: bool) -> list[Row]:
    async with open_arena() as arena:
        large, small = [_attacks(arena, await arena.new_fight(size)) for size in (200, 20)]
        ours, base = await _interleave(large, small, *((4, 1) if quick else (300, 20)))
    return [_row("200 combatants against 20", ours, base, 10)]
