import asyncio
from contextlib import asynccontextmanager

import pytest
from sqlalchemy import delete, event
from sqlalchemy.exc import IntegrityError
from sqlalchemy.util import await_

from bot.engine.errors import Refusal
from bot.storage import engines
from bot.storage.database import Database, StorageError
from bot.storage.schema import guilds
from tests.storage.rows import GUILD, count, count_up, everything, new_fight, new_guild


@asynccontextmanager
async def held(database, guild=GUILD):
    """A write that has counted up, and does not commit until the block ends."""
    inside, release = asyncio.Event(), asyncio.Event()

    def work(connection):
        count_up(connection)
        inside.set()
        await_(release.wait())

    task = asyncio.create_task(database.write(guild, work))
    await inside.wait()
    try:
        yield task
    finally:
        release.set()
        await asyncio.wait([task])


async def test_simultaneous_writes_all_land_in_order_of_arrival(database):
    await database.write(GUILD, new_guild)
    assert await asyncio.gather(*(database.write(GUILD, count_up) for _ in range(200))) == list(range(1, 201))


async def test_two_writers_on_one_database_lose_nothing(database, database_url, opened):
    other = await opened(database_url)
    await database.write(GUILD, new_guild)
    await asyncio.gather(*(each.write(GUILD, count_up) for _ in range(50) for each in (database, other)))
    assert await database.read(count) == 100


@pytest.mark.parametrize("error", [Refusal("no"), KeyError("a bug")])
async def test_an_error_rolls_back_and_reaches_the_caller(database, error):
    def work(connection):
        count_up(connection)
        raise error

    await database.write(GUILD, new_guild)
    with pytest.raises(type(error)) as raised:
        await database.write(GUILD, work)
    assert raised.value is error
    assert await database.write(GUILD, count_up) == 1


async def test_a_reader_neither_waits_for_a_write_nor_sees_it_early(database):
    await database.write(GUILD, new_guild)
    assert not database.busy
    async with held(database):
        assert database.busy
        assert await database.read(count) == 0
    assert not database.busy
    assert await database.read(count) == 1


async def test_cancelling_the_caller_does_not_interrupt_the_transaction(database):
    await database.write(GUILD, new_guild)
    async with held(database) as caller:
        caller.cancel()
        await asyncio.wait([caller])
    assert caller.cancelled()
    assert await database.write(GUILD, count_up) == 2


async def test_closing_finishes_queued_writes_and_refuses_new_ones(database):
    await database.write(GUILD, new_guild)
    queued = [asyncio.create_task(database.write(GUILD, count_up)) for _ in range(20)]
    await asyncio.sleep(0)
    await database.close()
    await database.close()
    with pytest.raises(StorageError, match="nothing was changed"):
        await database.write(GUILD, count_up)
    await database.open()
    await database.open()
    assert await database.read(count) == len(await asyncio.gather(*queued)) == 20


async def test_foreign_keys_hold_and_ids_are_never_reused(database):
    with pytest.raises(IntegrityError):
        await database.write(GUILD, new_fight)
    await database.write(GUILD, new_guild)
    first = await database.write(GUILD, new_fight)
    await database.write(GUILD, lambda connection: connection.execute(delete(guilds)))
    assert (await database.read(everything))["fights"] == []
    await database.write(GUILD, new_guild)
    assert await database.write(GUILD, new_fight) > first


async def test_a_locked_database_is_explained_and_recovers(database, database_url, opened, monkeypatch):
    monkeypatch.setattr(engines, "LOCK_WAIT_SECONDS", 0.5)
    other = await opened(database_url)
    await database.write(GUILD, new_guild)
    async with held(database):
        with pytest.raises(StorageError, match=r"locked.*nothing was changed"):
            await other.write(GUILD, count_up)
    assert await other.write(GUILD, count_up) == 2


async def test_sqlite_is_durable_and_erases_what_is_deleted(sqlite_url, opened):
    def pragmas(connection):
        names = ("journal_mode", "synchronous", "secure_delete")
        return [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in names]

    assert await (await opened(sqlite_url)).write(GUILD, pragmas) == ["wal", 2, 1]


async def test_a_full_sqlite_database_is_explained_and_changes_nothing(sqlite_url, opened):
    def work(connection):
        count_up(connection)
        connection.exec_driver_sql("PRAGMA max_page_count=1")
        new_fight(connection, "x" * 100_000)

    database = await opened(sqlite_url)
    await database.write(GUILD, new_guild)
    with pytest.raises(StorageError, match="is full, so nothing was changed"):
        await database.write(GUILD, work)
    assert await database.write(GUILD, count_up) == 1


async def test_a_commit_that_fails_leaves_no_transaction_behind(sqlite_url, opened):
    def orphan(connection):
        connection.exec_driver_sql("PRAGMA defer_foreign_keys=ON")
        new_fight(connection)

    database = await opened(sqlite_url)
    with pytest.raises(IntegrityError):
        await database.write(GUILD, orphan)
    await database.write(GUILD, new_guild)
    assert (await database.read(everything))["fights"] == []


async def test_a_read_only_database_is_explained(database, database_url):
    def work(connection):
        sqlite = database_url.startswith("sqlite")
        connection.exec_driver_sql("PRAGMA query_only=ON" if sqlite else "SET TRANSACTION READ ONLY")
        new_guild(connection)

    with pytest.raises(StorageError, match="is read-only, so nothing was changed"):
        await database.write(GUILD, work)


async def test_a_database_in_memory_is_shared_with_its_readers_only(opened):
    first, second = await opened("sqlite:///:memory:"), await opened("sqlite://")
    await first.write(GUILD, new_guild)
    assert await first.read(count) == 0
    assert (await second.read(everything))["guilds"] == []


async def test_any_folder_name_will_do(tmp_path, opened):
    file = tmp_path / "Zoë's games #1" / "fights.db"
    await (await opened(f"sqlite:///{file}")).write(GUILD, new_guild)
    assert file.is_file()


async def test_on_postgres_one_server_does_not_wait_for_another(postgres_url, opened):
    database = await opened(postgres_url)
    await database.write(GUILD, new_guild)
    async with held(database):
        assert await database.write(GUILD + 1, count) == 0


@pytest.mark.parametrize(("at_commit", "advice"), [(False, "nothing was changed"), (True, "check /status")])
async def test_a_lost_postgres_connection_is_explained_and_replaced(postgres_url, opened, at_commit, advice):
    database = await opened(postgres_url)

    def work(connection):
        process = connection.exec_driver_sql("SELECT pg_backend_pid()").scalar()

        def cut(_=None):
            await_(database.read(lambda other: other.exec_driver_sql(f"SELECT pg_terminate_backend({process}, 5000)")))

        if at_commit:
            event.listen(connection, "commit", cut)
        else:
            cut()
        count_up(connection)

    await database.write(GUILD, new_guild)
    with pytest.raises(StorageError, match=advice):
        await database.write(GUILD, work)
    assert await database.write(GUILD, count_up) == 1


async def test_an_unreachable_server_is_named_without_its_password(unused_tcp_port):
    with pytest.raises(StorageError) as raised:
        await Database(f"postgres://me:hunter2@127.0.0.1:{unused_tcp_port}/fights?sslmode=require").open()
    assert str(raised.value) == f"The database at postgresql://127.0.0.1:{unused_tcp_port}/fights cannot be reached."
