"""An aiosqlite connection on which a statement costs at most one trip to the worker thread.

A stock cursor makes four (open, execute, fetch, close). Each waits for a turn of the event loop
while the write lock is held, so under load the trips, not the disk, set the pace.
"""

import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, Self

import aiosqlite


class _Connection(aiosqlite.Connection):
    def cursor(self) -> Any:
        return _Cursor(self)

    def _begin_if_free(self) -> bool:
        """Takes the write lock without a trip, unless that would mean waiting for another process."""
        connection = self._conn
        (wait,) = connection.execute("PRAGMA busy_timeout").fetchone()
        connection.execute("PRAGMA busy_timeout=0")
        with suppress(sqlite3.OperationalError):
            connection.execute("BEGIN IMMEDIATE")
        connection.execute(f"PRAGMA busy_timeout={wait}")
        return connection.in_transaction

    async def run(self, method: str, sql: str, parameters: Any) -> tuple[list[Any], Any, int, int | None]:
        def execute(connection: sqlite3.Connection) -> tuple[list[Any], Any, int, int | None]:
            with closing(getattr(connection, method)(sql, parameters)) as cursor:
                return cursor.fetchall(), cursor.description, cursor.rowcount, cursor.lastrowid

        if sql == "BEGIN IMMEDIATE" and self._begin_if_free():
            return [], None, -1, None
        # With the write lock held a statement waits for nothing, and takes less time than the trip would.
        # A DELETE may cascade through a whole server's fights.
        if self._conn.in_transaction and not sql.startswith("DELETE"):
            return execute(self._conn)
        return await self._execute(execute, self._conn)  # type: ignore[no-untyped-call, no-any-return]


class _Cursor:
    """The part of a cursor that SQLAlchemy uses, holding a statement's whole result."""

    def __init__(self, connection: _Connection) -> None:
        self._connection = connection
        self._rows: list[Any] = []
        self.description: Any = None
        self.rowcount = -1
        self.lastrowid: int | None = None

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, sql: str, parameters: Any = ()) -> None:
        await self._run("execute", sql, parameters)

    async def executemany(self, sql: str, parameters: Any) -> None:
        await self._run("executemany", sql, parameters)

    async def _run(self, method: str, sql: str, parameters: Any) -> None:
        result = await self._connection.run(method, sql, parameters)
        self._rows, self.description, self.rowcount, self.lastrowid = result

    async def fetchall(self) -> list[Any]:
        return self._rows

    async def close(self) -> None:
        self._rows = []


async def connect(path: Path, wait: float, pragmas: Iterable[str]) -> aiosqlite.Connection:
    """Open a file that exists. The driver begins no transaction by itself."""

    def on_thread() -> sqlite3.Connection:
        # Without mode=rw, a database that was deleted under us would come back as an empty file.
        connection = sqlite3.connect(
            f"{path.as_uri()}?mode=rw", uri=True, timeout=wait, isolation_level=None, check_same_thread=False
        )
        for pragma in pragmas:
            connection.execute(f"PRAGMA {pragma}")
        return connection

    connection = _Connection(on_thread, iter_chunk_size=64)
    # A bot that is dropped without close() must not keep the interpreter alive.
    connection._thread.daemon = True
    return await connection
