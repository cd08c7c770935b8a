"""How connections are made, and the settings that each kind carries."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, NullPool, create_engine
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.storage import address
from bot.storage.errors import StorageError
from bot.storage.sqlite_connection import connect

T = TypeVar("T")

# Short enough that a locked database is reported within the three seconds that Discord allows.
LOCK_WAIT_SECONDS = 2.5
# Maintenance may have to wait for another process's migration.
MAINTENANCE_WAIT_SECONDS = 60.0


def for_play(url: URL) -> tuple[AsyncEngine, AsyncEngine]:
    """The engine that writes, and the one that reads outside any transaction."""
    if address.is_sqlite(url):
        writer = _sqlite(url, 1, "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")
        return writer, _sqlite(url, 4, "query_only=ON")
    limits = {
        "timeout": LOCK_WAIT_SECONDS,
        "command_timeout": 30,
        "server_settings": {
            "lock_timeout": f"{LOCK_WAIT_SECONDS}s",
            # A machine that dies in mid-step must not keep its server's lock.
            "idle_in_transaction_session_timeout": "30s",
        },
    }
    pool = {"pool_size": 5, "max_overflow": 0, "pool_pre_ping": True, "connect_args": limits}
    # A stricter level would take its snapshot before the lock is granted, and so miss the step before.
    return _postgres(url, isolation_level="READ COMMITTED", **pool), _postgres(
        url, isolation_level="AUTOCOMMIT", **pool
    )


def _sqlite(url: URL, size: int, *pragmas: str) -> AsyncEngine:
    path = address.file_of(url)
    return create_async_engine(
        address.of_file(path),
        async_creator=lambda: connect(path, LOCK_WAIT_SECONDS, pragmas),
        pool_size=size,
        max_overflow=0,
        pool_use_lifo=True,
        pool_reset_on_return=None,
        hide_parameters=True,
    )


def _postgres(url: URL, **options: Any) -> AsyncEngine:
    if find_spec("asyncpg") is None:
        raise StorageError("PostgreSQL needs the postgres extra: run pip install '.[postgres]' in the checkout.")
    return create_async_engine(url, hide_parameters=True, **options)


@contextmanager
def sqlite_file(path: Path, wait: float = MAINTENANCE_WAIT_SECONDS) -> Iterator[Connection]:
    """A blocking connection for maintenance. Foreign keys are off, and BEGIN is left to the caller."""
    engine = create_engine(
        "sqlite://",
        creator=lambda: sqlite3.connect(path, timeout=wait, isolation_level=None),
        poolclass=NullPool,
        hide_parameters=True,
    )
    with engine.connect() as connection:
        yield connection


def on_postgres(url: URL, work: Callable[[Connection], T], isolation: str = "READ COMMITTED") -> T:
    """Do maintenance in one transaction. This blocks, so it must not be called on an event loop."""

    async def run() -> T:
        engine = _postgres(url, poolclass=NullPool, isolation_level=isolation, connect_args={"timeout": 10})
        async with engine.begin() as connection:
            return await connection.run_sync(work)

    return asyncio.run(run())
