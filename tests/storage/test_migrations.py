import asyncio
import shutil
import sys

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect

from bot.storage import address, migrate
from bot.storage.database import StorageError
from bot.storage.schema import metadata
from tests.storage.rows import GUILD, everything, new_fight, new_guild


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Adds a revision, with the given lines as its body, to a copy of the real ones."""

    def release(*lines):
        head = f"import sqlalchemy as sa\nfrom alembic import op\nrevision = 'next'\ndown_revision = '{newest}'\n"
        (scripts / "versions" / "next.py").write_text(head + "\n    ".join(["def upgrade():", *lines]))
        monkeypatch.setattr(migrate, "SCRIPTS", scripts)

    newest = migrate.newest_format()
    scripts = shutil.copytree(migrate.SCRIPTS, tmp_path / "migrations")
    return release


async def stored(database):
    await database.write(GUILD, new_guild)
    await database.write(GUILD, new_fight)
    rows = await database.read(everything)
    await database.close()
    return rows


async def test_the_migrations_match_the_models(database):
    def differences(connection):
        return compare_metadata(MigrationContext.configure(connection), metadata)

    assert await database.read(differences) == []


async def test_several_processes_may_create_one_database_at_once(database_url, opened):
    # Each says when its imports are done and waits, so that they really do start together.
    script = (
        "import sys; from bot.storage import address, migrate; print(flush=True); sys.stdin.read();"
        "migrate.migrate(address.parse(sys.argv[1]))"
    )
    pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE}
    starters = [
        await asyncio.create_subprocess_exec(sys.executable, "-c", script, database_url, **pipes) for _ in range(4)
    ]
    for starter in starters:
        await starter.stdout.readline()
    for starter in starters:
        starter.stdin.close()
    assert [await starter.wait() for starter in starters] == [0, 0, 0, 0]
    assert (await (await opened(database_url)).read(everything))["guilds"] == []


async def test_a_sqlite_database_is_copied_before_an_upgrade_and_keeps_its_children(sqlite_url, opened, next_release):
    before = await stored(await opened(sqlite_url))
    folder = address.file_of(address.parse(sqlite_url)).parent
    await (await opened(sqlite_url)).close()
    assert list(folder.glob("*.bak")) == []

    next_release(
        "with op.batch_alter_table('guilds', recreate='always') as batch:",
        "    batch.add_column(sa.Column('motto', sa.Text))",
    )
    upgraded = await opened(sqlite_url)
    assert await upgraded.read(everything) == before
    assert await upgraded.read(lambda connection: migrate.stored_format(connection, "")) == "next"
    [copy] = folder.glob("*.bak")
    with migrate.engines.sqlite_file(copy) as connection:
        assert everything(connection) == before
        assert migrate.stored_format(connection, "") != "next"


async def test_an_upgrade_that_fails_halfway_changes_nothing(database, next_release):
    before = await stored(database)
    next_release("op.create_table('extra', sa.Column('id', sa.Integer))", "op.execute('DELETE FROM fights')", "1 / 0")
    with pytest.raises(ZeroDivisionError):
        await database.open()
    next_release("pass")
    await database.open()
    assert await database.read(everything) == before
    assert not await database.read(lambda connection: inspect(connection).has_table("extra"))


async def test_an_upgrade_that_would_orphan_rows_is_refused(sqlite_url, opened, next_release):
    before = await stored(await opened(sqlite_url))
    next_release("op.execute('DELETE FROM guilds')")
    with pytest.raises(StorageError, match="broken references"):
        await opened(sqlite_url)
    next_release("pass")
    assert await (await opened(sqlite_url)).read(everything) == before


async def test_a_database_from_a_newer_release_is_refused_untouched(database, next_release, monkeypatch, tmp_path):
    def files():
        return {file: file.read_bytes() for file in tmp_path.glob("data/*")}

    rows = await stored(database)
    next_release("pass")
    await database.open()
    await database.close()
    monkeypatch.undo()

    before = files()
    with pytest.raises(StorageError, match="newer release"):
        await database.open()
    assert files() == before
    next_release("pass")
    await database.open()
    assert await database.read(everything) == rows
