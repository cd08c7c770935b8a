import asyncio

import pytest
from sqlalchemy import delete

from bot.storage import address, backup
from bot.storage.database import StorageError
from bot.storage.schema import fights
from tests.storage.rows import GUILD, count, count_up, everything, new_fight, new_guild


@pytest.fixture
async def saved(sqlite_url, opened, tmp_path):
    """A backup in which the count is 0, of a closed database in which it has since become 1."""
    database = await opened(sqlite_url)
    await database.write(GUILD, new_guild)
    backup.back_up(sqlite_url, file := tmp_path / "saved.db")
    await database.write(GUILD, count_up)
    await database.close()
    return file


async def with_a_deleted_fight(database):
    """Leaves fight 1 stored, and the id 2 used up."""
    await database.write(GUILD, new_guild)
    for _ in range(2):
        await database.write(GUILD, new_fight)
    await database.write(GUILD, lambda connection: connection.execute(delete(fights).where(fights.c.id == 2)))
    return await database.read(everything)


async def test_a_backup_taken_among_writes_is_one_instant(database, database_url, opened, tmp_path):
    def step(connection):
        count_up(connection)
        new_fight(connection)

    await database.write(GUILD, new_guild)
    await database.write(GUILD, step)
    copying = asyncio.create_task(asyncio.to_thread(backup.back_up, database_url, tmp_path / "out" / "copy.db"))
    while not copying.done():
        await database.write(GUILD, step)
    await copying
    assert [file.name for file in (tmp_path / "out").iterdir()] == ["copy.db"]
    copy = await opened(f"sqlite:///{tmp_path}/out/copy.db")
    assert await copy.read(count) == len((await copy.read(everything))["fights"]) >= 1


async def test_a_backup_remembers_the_ids_that_were_used(database, database_url, opened, tmp_path):
    rows = await with_a_deleted_fight(database)
    await asyncio.to_thread(backup.back_up, database_url, tmp_path / "copy.db")
    copy = await opened(f"sqlite:///{tmp_path}/copy.db")
    assert await copy.read(everything) == rows
    assert await copy.write(GUILD, new_fight) == 3


def test_a_backup_overwrites_nothing_and_invents_nothing(sqlite_url, tmp_path):
    with pytest.raises(StorageError, match="no database"):
        backup.back_up(sqlite_url, tmp_path / "copy.db")
    assert list(tmp_path.iterdir()) == []
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(StorageError, match="already exists"):
        backup.back_up(sqlite_url, tmp_path / "notes")
    assert (tmp_path / "notes").read_text() == "mine"


async def test_restoring_keeps_the_database_that_it_replaces(saved, sqlite_url, opened):
    replaced = backup.restore(sqlite_url, saved)
    assert await (await opened(sqlite_url)).read(count) == 0
    assert await (await opened(f"sqlite:///{replaced}")).read(count) == 1


async def test_a_damaged_database_can_be_restored(saved, sqlite_url, opened):
    address.file_of(address.parse(sqlite_url)).write_bytes(b"rubbish" * 1000)
    with pytest.raises(StorageError, match="damaged"):
        await opened(sqlite_url)
    backup.restore(sqlite_url, saved)
    assert await (await opened(sqlite_url)).read(count) == 0


@pytest.mark.parametrize("length", [0, 50, 10_000])
async def test_a_backup_that_was_cut_short_is_refused(saved, sqlite_url, opened, length):
    saved.write_bytes(saved.read_bytes()[:length])
    with pytest.raises(StorageError, match=r"damaged|not a Called Shot database"):
        backup.restore(sqlite_url, saved)
    assert await (await opened(sqlite_url)).read(count) == 1


async def test_restoring_is_refused_while_the_database_is_open(saved, sqlite_url, opened):
    database = await opened(sqlite_url)
    with pytest.raises(StorageError, match="stop the bot first"):
        backup.restore(sqlite_url, saved)
    assert await database.write(GUILD, count_up) == 2


async def test_a_backup_is_restored_into_postgres_only_when_that_is_empty(saved, postgres_url, opened):
    await asyncio.to_thread(backup.restore, postgres_url, saved)
    database = await opened(postgres_url)
    assert await database.write(GUILD, count_up) == 1
    with pytest.raises(StorageError, match="already holds data"):
        await asyncio.to_thread(backup.restore, postgres_url, saved)
    assert await database.read(count) == 1


async def test_moving_carries_every_row_and_the_ids_that_were_used(sqlite_url, postgres_url, opened):
    source = await opened(sqlite_url)
    rows = await with_a_deleted_fight(source)
    with pytest.raises(StorageError, match="stop the bot first"):
        backup.move_to_postgres(sqlite_url, postgres_url)
    await source.close()
    assert await asyncio.to_thread(backup.move_to_postgres, sqlite_url, postgres_url) == 2
    target = await opened(postgres_url)
    assert await target.read(everything) == rows
    assert await target.write(GUILD, new_fight) == 3
