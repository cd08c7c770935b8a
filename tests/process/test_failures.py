"""A process that dies, and a database that will not take a write."""

import asyncio
import random
import signal
import sys

import psutil
import pytest
from sqlalchemy.util import await_

from bot.storage import address, engines
from bot.storage.database import Database
from tests.process import payloads
from tests.process.host import blow


async def test_fifty_kills_lose_no_blow_that_was_shown_and_leave_none_half_applied(host, discord):
    moments = random.Random(6)
    attacks = []
    bot = await host.start()
    await host.open_fight()
    for _ in range(50):
        volley = [await discord.deliver(blow()) for _ in range(12)]
        attacks += volley
        await moments.choice(volley[:4]).answered()
        await asyncio.sleep(moments.uniform(0, 0.01))
        await bot.stop(signal.SIGKILL)

        bot = await host.start()
        taken = await host.blows_taken()
        logged = await host.logged() & {attack.id for attack in attacks}
        assert {attack.id for attack in attacks if attack.message} <= logged
        assert taken == len(logged)
    assert len(logged) < len(attacks), "no kill came while there was work to do"

    # Undo's own records were written in the same transactions, so it takes back one blow at a time.
    for _ in range(20):
        await discord.slash("undo")
    assert await host.blows_taken() == len(logged) - 20


async def refused_then_recovers(host, refusal, cause):
    assert refusal.private
    assert cause in refusal.text
    assert "nothing was changed" in refusal.text
    await (await host.discord.deliver(blow())).answered()
    assert await host.blows_taken() == 1
    assert refusal.id not in await host.logged()


async def test_a_locked_database(host, discord):
    async def attack():
        return await (await discord.deliver(blow())).answered()

    await host.start()
    await host.open_fight()
    other_program = Database(host.database_url)
    await other_program.open()
    refusal = await other_program.write(payloads.GUILD, lambda _: await_(attack()))
    await other_program.close()
    await refused_then_recovers(host, refusal, "locked")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit the files of another process")
async def test_a_full_disk_under_sqlite(sqlite_host, discord):
    bot = psutil.Process((await sqlite_host.start()).pid)
    await sqlite_host.open_fight()
    usual = bot.rlimit(psutil.RLIMIT_FSIZE)
    bot.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))
    refusal = await (await discord.deliver(blow())).answered()
    bot.rlimit(psutil.RLIMIT_FSIZE, usual)
    await refused_then_recovers(sqlite_host, refusal, "full")


async def test_a_full_disk_under_postgres(postgres_url, sqlite_host, discord):
    async def execute(sql):
        url = address.parse(postgres_url)
        await asyncio.to_thread(engines.on_postgres, url, lambda connection: connection.exec_driver_sql(sql))

    sqlite_host.database_url = postgres_url
    await sqlite_host.start()
    await sqlite_host.open_fight()
    # The server raises the error that it gives for a full disk.
    await execute("CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'")
    await execute("CREATE TRIGGER no_room AFTER INSERT ON steps EXECUTE FUNCTION no_room()")
    refusal = await (await discord.deliver(blow())).answered()
    await execute("DROP TRIGGER no_room ON steps")
    await refused_then_recovers(sqlite_host, refusal, "full")
