"""The running bot's way in to the database: whole transactions, one at a time for each server."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import Connection, select, text
from sqlalchemy.ext.asyncio import AsyncEngine
from sqlalchemy.util import greenlet_spawn

from bot.storage import address, engines
from bot.storage.errors import UNREACHABLE, StorageError, cause_of, explained
from bot.storage.migrate import migrate
from bot.storage.schema import guilds

__all__ = ["Database", "StorageError"]

T = TypeVar("T")
log = logging.getLogger(__name__)

_LOCK_GUILD = text("SELECT pg_advisory_xact_lock(:guild_id)")


class Database:
    """`work` is blocking-style code on a SQLAlchemy connection, run on the event loop's own thread."""

    def __init__(self, url: str) -> None:
        self._url = address.parse(url)
        self._sqlite = address.is_sqlite(self._url)
        self._scratch: TemporaryDirectory[str] | None = None
        self._engines: tuple[AsyncEngine, AsyncEngine] | None = None
        self._opening = asyncio.Lock()
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._writes: set[asyncio.Task[Any]] = set()
        self._reads: set[asyncio.Task[Any]] = set()

    @property
    def busy(self) -> bool:
        """Whether a write is running or waiting for its turn."""
        return any(not task.done() for task in self._writes)

    @property
    def location(self) -> str:
        return address.describe(self._url)

    async def open(self) -> None:
        """Create or upgrade the database, and connect. Does nothing when it is open already."""
        async with self._opening:
            if self._engines:
                return
            if address.in_memory(self._url):
                # Readers have connections of their own, which could not share a database in memory.
                self._scratch = TemporaryDirectory(prefix="calledshot-", ignore_cleanup_errors=True)
                self._url = address.of_file(Path(self._scratch.name, "calledshot.db"))
            await asyncio.to_thread(migrate, self._url)
            writer, reader = engines.for_play(self._url)
            # From here on the file is held open, which is how `restore` can tell that the bot is running.
            with explained(address.subject(self._url)):
                async with writer.connect() as connection:
                    await connection.run_sync(_probe)
            self._engines = writer, reader

    async def close(self) -> None:
        """Finish the transactions under way and queued, refuse new ones, and disconnect."""
        async with self._opening:
            opened, self._engines = self._engines or (), None
            if under_way := self._writes | self._reads:
                await asyncio.wait(under_way)
            for engine in opened:
                await engine.dispose()

    async def write(self, guild_id: int, work: Callable[[Connection], T]) -> T:
        """Run `work` as one transaction, in order of arrival. Cancelling the caller does not interrupt it."""
        writer, _ = self._open_engines()
        # SQLite has one writer for all servers.
        turn = self._turns.setdefault(0 if self._sqlite else guild_id, asyncio.Lock())

        async def in_turn() -> T:
            async with turn:
                return await _run(writer, lambda connection: self._transact(connection, guild_id, work))

        return await _shielded(in_turn(), self._writes)

    async def read(self, work: Callable[[Connection], T]) -> T:
        """Run `work` beside any write. Each statement sees all that was committed when it began."""
        _, reader = self._open_engines()
        return await _shielded(_run(reader, work), self._reads)

    async def ping(self) -> None:
        """Raise StorageError unless the database answers."""
        await self.read(_probe)

    def _open_engines(self) -> tuple[AsyncEngine, AsyncEngine]:
        if self._engines is None:
            raise StorageError("The bot is starting or stopping, so nothing was changed. Try again in a moment.")
        return self._engines

    def _transact(self, connection: Connection, guild_id: int, work: Callable[[Connection], T]) -> T:
        if self._sqlite:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.execute(_LOCK_GUILD, {"guild_id": guild_id})
        # If this raises, closing the connection rolls back.
        result = work(connection)
        try:
            connection.commit()
        except Exception as error:
            # SQLAlchemy does not roll back after a failed commit, and SQLite may still hold the transaction.
            connection.invalidate()
            if cause_of(error) == UNREACHABLE:
                log.warning("The database connection was lost during a commit")
                raise StorageError(
                    "The database was cut off while saving, so this may or may not have counted: "
                    "check /status before you try again."
                ) from error
            raise
        return result


def _probe(connection: Connection) -> None:
    connection.execute(select(guilds.c.id).limit(1))


async def _run(engine: AsyncEngine, work: Callable[[Connection], T]) -> T:
    def connected() -> T:
        with engine.sync_engine.connect() as connection:
            return work(connection)

    try:
        # This is what AsyncConnection.run_sync does, less the extra task that it makes for closing.
        return await greenlet_spawn(connected)
    except Exception as error:
        if cause := cause_of(error):
            log.warning("The database %s", cause)
            raise StorageError(
                f"The database {cause}, so nothing was changed. Try again, and tell whoever runs the bot if it lasts."
            ) from error
        raise


async def _shielded(job: Coroutine[Any, Any, T], under_way: set[asyncio.Task[Any]]) -> T:
    task = asyncio.create_task(job)
    under_way.add(task)
    task.add_done_callback(under_way.discard)
    return await asyncio.shield(task)
