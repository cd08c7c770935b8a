"""The operator's commands, run as docs/hosting.md gives them, with a fight under way."""

from tests.process.host import blow


async def strike(discord):
    await (await discord.deliver(blow())).answered()


async def test_a_backup_taken_in_mid_fight_is_restored_and_played_on(host, discord, sqlite_url):
    bot = await host.start(COMMAND_BURST="5000")
    await host.open_fight()
    await strike(discord)
    copying = host.launch("backup", "saved.db")
    while copying.running:
        await strike(discord)
    assert await copying.status() == 0
    await strike(discord)
    latest = await host.blows_taken()
    await bot.stop()

    host.database_url = sqlite_url
    await host.finish("restore", "saved.db")
    await host.start()
    restored = await host.blows_taken()
    assert 1 <= restored < latest
    assert len(await host.logged()) == restored + len(["start", "add"])
    await strike(discord)
    assert await host.blows_taken() == restored + 1


async def test_restoring_under_a_running_bot_is_refused(sqlite_host, discord):
    await sqlite_host.start()
    await sqlite_host.open_fight()
    await sqlite_host.finish("backup", "saved.db")
    await strike(discord)
    restoring = sqlite_host.launch("restore", "saved.db")
    assert await restoring.status() == 1
    assert "stop the bot first" in restoring.err
    assert await sqlite_host.blows_taken() == 1


async def test_a_fight_moves_to_postgres_and_plays_on(postgres_url, sqlite_host, discord):
    host = sqlite_host
    bot = await host.start()
    await host.open_fight()
    for _ in range(3):
        await strike(discord)
    await bot.stop()

    await host.finish("move-to-postgres", postgres_url)
    host.database_url = postgres_url
    await host.start()
    await discord.slash("undo")
    assert await host.blows_taken() == 2
    await strike(discord)
    assert await host.blows_taken() == 3

    await discord.slash("encounter end")
    await host.open_fight()
    assert await host.blows_taken() == 0
