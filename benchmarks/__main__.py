"""Runs the benchmarks and prints their table. The exit status is 1 if a full run misses a target."""

import argparse
import asyncio
import gc
import logging
import sys
from collections.abc import Callable, Coroutine
from dataclasses import replace
from typing import Any

import psutil  # type: ignore[import-untyped]

from benchmarks import burst, dice, memory, ratios, report, stored
from benchmarks.report import Row

BENCHMARKS: dict[str, Callable[[bool], Coroutine[Any, Any, list[Row]]]] = {
    "attack": ratios.attack,
    "burst": burst.burst,
    "long-fight": ratios.long_fight,
    "many-fights": ratios.many_fights,
    "crowd": ratios.crowd,
    "dice": dice.dice,
    "memory": memory.memory,
    "bytes": stored.step_bytes,
}


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description="Measure the bot's speed and memory.")
    parser.add_argument("--only", action="append", choices=BENCHMARKS, help="run just this one; may be repeated")
    parser.add_argument("--quick", action="store_true", help="tiny sizes, to check that it all runs; no verdicts")
    options = parser.parse_args(arguments)
    load = psutil.getloadavg()[0]
    rows: list[Row] = []
    for name in options.only or BENCHMARKS:
        print(f"Measuring {name}…", file=sys.stderr)
        gc.collect()
        rows += asyncio.run(BENCHMARKS[name](options.quick))
    if options.quick:
        rows = [replace(row, met=None) for row in rows]
    print(f"{report.markdown(rows)}\n\n{report.hardware()} Load average at the start: {load:.1f}.")
    return int(any(row.met is False for row in rows))


if __name__ == "__main__":
    # Its only warnings here are about voice support, which the bot does not use.
    logging.getLogger("discord.client").setLevel(logging.ERROR)
    sys.exit(main())
