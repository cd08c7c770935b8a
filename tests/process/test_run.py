"""`calledshot run` from start to stop, through the HTTP and gateway layers that SimCord replaces."""

import re
import signal

import pytest
from yarl import URL

from bot import health
from tests.process import payloads
from tests.process.host import blow
from tests.process.loopback import TOKEN, until

# View channel, send messages, embed links, attach files, send messages in threads, pin messages.
LEAST_PERMISSIONS = sum(1 << bit for bit in (10, 11, 14, 15, 38, 51))


async def test_login_sync_attack_rate_limit_drop_and_resume(sqlite_host, discord):
    host = sqlite_host
    discord.throttle.append("/commands")
    bot = await host.start(installed=True, LOG_LEVEL="DEBUG")
    [session], [commands] = discord.sessions, discord.syncs
    assert session.identify["intents"] == 1
    assert {"attack", "encounter", "roll"} <= {command["name"] for command in commands}

    await host.open_fight()
    discord.throttle.append("/callback")
    card = await (await discord.deliver(blow())).answered()
    assert not discord.throttle
    assert "Troll" in card.text
    assert not card.private

    session.drop()
    missed = await discord.deliver(blow())
    await missed.answered()
    assert await host.blows_taken() == 2
    assert (session.resumed, len(discord.sessions), len(discord.syncs)) == (1, 1, 1)

    await until(lambda: health.problem(host.folder / "health.json") is None)
    await host.finish("health")
    assert await bot.stop() == 0
    assert await host.launch("health").status() == 1

    invite = URL(re.search(r"https://discord\.com/oauth2/\S+", bot.out)[0]).query
    assert invite["client_id"] == str(payloads.APPLICATION)
    assert invite["scope"] == "bot applications.commands"
    assert int(invite["permissions"]) == LEAST_PERMISSIONS
    assert TOKEN not in bot.out
    assert "Traceback" not in bot.out
    assert bot.err == ""


async def test_health_fails_while_the_gateway_is_away(sqlite_host, discord):
    report = sqlite_host.folder / "health.json"
    await sqlite_host.start()
    await until(lambda: health.problem(report) is None)
    discord.throttle.extend(["/gateway"] * 100)
    discord.sessions[0].drop()
    assert "not connected to Discord" in await until(lambda: health.problem(report))


async def last_words(process):
    assert await process.status() == 1
    [sentence] = process.err.splitlines()
    assert "Traceback" not in process.out
    return sentence


@pytest.mark.parametrize(
    ("token", "said"), [("", "is not set"), ("wrong.token", "rejected"), ("wrong.token\nmore", "character")]
)
async def test_a_missing_or_rejected_token(sqlite_host, token, said):
    bot = sqlite_host.launch("run", DISCORD_TOKEN=token, LOG_LEVEL="DEBUG")
    assert said in await last_words(bot)
    assert "wrong.token" not in bot.out + bot.err


@pytest.mark.parametrize(("setting", "scheme"), [("DISCORD_API_URL", "http"), ("DISCORD_GATEWAY_URL", "ws")])
async def test_an_unreachable_discord(sqlite_host, unused_tcp_port, setting, scheme):
    bot = sqlite_host.launch("run", **{setting: f"{scheme}://127.0.0.1:{unused_tcp_port}"})
    assert "Discord cannot be reached" in await last_words(bot)


@pytest.mark.parametrize("shards", ["", "1"])
@pytest.mark.parametrize(("code", "said"), [(4004, "DISCORD_TOKEN"), (4011, "SHARD_COUNT")])
async def test_a_gateway_that_turns_the_bot_away(sqlite_host, discord, code, said, shards):
    discord.close_code = code
    assert said in await last_words(sqlite_host.launch("run", SHARD_COUNT=shards))


@pytest.mark.parametrize("path", ["a-file/fights.db", "a-file", "a-folder"])
async def test_an_unusable_database_stops_the_bot_before_it_logs_in(sqlite_host, discord, path):
    (sqlite_host.folder / "a-file").write_text("These are notes, not a database. " * 10)
    (sqlite_host.folder / "a-folder").mkdir()
    sentence = await last_words(sqlite_host.launch("run", DATABASE_URL=f"sqlite:///{path}"))
    assert sentence.startswith(f"The database at {sqlite_host.folder / path} ")
    assert discord.requests == []


@pytest.mark.parametrize("number", ["SIGTERM", "SIGINT"])
async def test_a_signal_finishes_the_steps_under_way(host, discord, number):
    bot = await host.start()
    await host.open_fight()
    attacks = [await discord.deliver(blow()) for _ in range(40)]
    await discord.sessions[0].caught_up()
    assert await bot.stop(signal.Signals[number]) == 0
    assert all(attack.message and not attack.private for attack in attacks)
    assert "Traceback" not in bot.out
    assert bot.err == ""
    await host.start()
    assert await host.blows_taken() == 40


async def test_a_signal_during_start_up_exits_cleanly(sqlite_host, discord):
    discord.throttle.extend(["/commands"] * 4)
    bot = sqlite_host.launch("run")
    await until(lambda: len(discord.throttle) < 4)
    assert await bot.stop() == 0
    assert "Traceback" not in bot.out
    assert bot.err == ""


async def test_shards_that_start_together_migrate_and_sync_once(host, discord):
    bots = [host.launch("run", SHARD_COUNT="3", SHARD_IDS=str(n), HEALTH_FILE=f"{n}.json") for n in range(3)]
    await until(lambda: all(health.problem(host.folder / f"{n}.json") is None for n in range(3)))
    sessions = {tuple(session.identify["shard"]): session for session in discord.sessions}
    assert set(sessions) == {(0, 3), (1, 3), (2, 3)}
    assert len(discord.syncs) == 1
    start = await discord.deliver(payloads.slash("encounter start"), sessions[(payloads.GUILD >> 22) % 3, 3])
    assert not (await start.answered()).private
    assert [await bot.stop() for bot in bots] == [0, 0, 0]
