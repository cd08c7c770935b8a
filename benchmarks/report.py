"""Results, and the Markdown table that shows them."""

import os
import platform
import sqlite3
from dataclasses import dataclass
from pathlib import Path

import discord
import psutil  # type: ignore[import-untyped]


@dataclass(frozen=True, slots=True)
class Row:
    work: str
    measured: str
    target: str = ""
    met: bool | None = None
    """None for a figure that has no target."""


def markdown(rows: list[Row]) -> str:
    verdicts = {True: "met", False: "**missed**", None: ""}
    lines = [f"| {row.work} | {row.measured} | {row.target} | {verdicts[row.met]} |" for row in rows]
    return "\n".join(["| Work | Measured | Target | Result |", "|---|---|---|---|", *lines])


def _processor() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(names, platform.processor() or platform.machine())


def hardware() -> str:
    return (
        f"{_processor()}, {os.cpu_count()} cores, {psutil.virtual_memory().total / 1e9:.0f} GB, {platform.system()}; "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, discord.py {discord.__version__}."
    )
