"""Work on the database file itself: filling it, and weighing what a step adds."""

import sqlite3
from contextlib import closing
from pathlib import Path

from benchmarks.arena import open_arena
from benchmarks.report import Row
from bot.engine import limits

_ID_STRIDE = 1 << 32
_SHIFTED = {
    "guilds": ("id",),
    "fights": ("id", "guild_id", "channel_id"),
    "game_masters": ("fight_id", "user_id"),
    "characters": ("id", "guild_id", "user_id", "fight_id"),
    "steps": ("fight_id", "interaction_id", "actor_id"),
    "snapshots": ("fight_id",),
}


def copy_fights(path: Path, total: int) -> int:
    """Repeats the stored fights under new ids, with their servers, characters, logs and undo rings. Returns how
    many there then are."""
    with closing(sqlite3.connect(path)) as database:
        (present,) = database.execute("SELECT count(*) FROM fights").fetchone()
        database.execute("CREATE TEMP TABLE copies (shift INTEGER)")
        database.executemany("INSERT INTO copies VALUES (?)", ((n * _ID_STRIDE,) for n in range(1, total // present)))
        for table, shifted in _SHIFTED.items():
            names = [column[1] for column in database.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(f'"{name}" + shift' if name in shifted else f'"{name}"' for name in names)
            database.execute(f"INSERT INTO {table} SELECT {values} FROM copies CROSS JOIN {table}")
        database.commit()
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return int(database.execute("SELECT count(*) FROM fights").fetchone()[0])


def _packed_size(database: sqlite3.Connection) -> int:
    database.commit()
    database.execute("VACUUM")
    return int(database.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()[0])


def _bytes_each(path: Path, rows: str) -> float:
    """How much a packed copy of the file shrinks for each row deleted, so indexes and slack count."""
    with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(":memory:")) as copy:
        source.backup(copy)
        before = _packed_size(copy)
        deleted = copy.execute(f"DELETE FROM {rows}").rowcount
        return (before - _packed_size(copy)) / deleted


async def step_bytes(quick: bool) -> list[Row]:
    log, ring = {}, {}
    for size in (10,) if quick else (10, 200):
        async with open_arena() as arena:
            await arena.play_until(await arena.new_fight(size), 20 if quick else 500)
            log[size] = _bytes_each(arena.path, "steps WHERE kind = 'attack'")
            ring[size] = _bytes_each(arena.path, "snapshots")
    return [
        Row(work, "; ".join(f"**{each:,.0f} bytes** with {size} combatants" for size, each in sizes.items()))
        for work, sizes in (
            ("Stored for each attack: its log row", log),
            (f"Stored for each of a fight's last {limits.UNDO_DEPTH} steps: its slot in the undo ring", ring),
        )
    ]
