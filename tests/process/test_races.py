"""Nothing lost and nothing doubled, with one process and with two on the same database."""

import json

import pytest

from tests.process import payloads
from tests.process.host import blow

LINE = "troll roll 15 dmg 1"


async def join(discord, user_id, name):
    await discord.slash("character create", user_id=user_id, name=name, hp=20, stats="thac0 10, dart 1d1")
    await discord.slash("encounter join", user_id=user_id)
    return user_id


@pytest.fixture(params=[1, 2], ids=["one process", "two processes"])
async def sessions(request, host, discord):
    """Two gateway sessions to deliver to, which may be the same one, with a fight under way."""
    for _ in range(request.param):
        await host.start()
    await host.open_fight()
    return discord.sessions[0], discord.sessions[-1]


async def test_a_hundred_simultaneous_attacks_on_one_target_all_land(host, discord, sessions):
    # The bot queues each user's commands, so it takes several users to make them meet in the database.
    players = [await join(discord, payloads.PLAYER + n, f"Hero {n}") for n in range(10)]
    attacks = [
        await discord.deliver(payloads.slash("attack", user_id=player, target=LINE), session)
        for player in players * 5
        for session in sessions
    ]
    for attack in attacks:
        assert not (await attack.answered()).private, attack.text
    assert await host.blows_taken() == 100
    assert {attack.id for attack in attacks} <= await host.logged()


async def test_a_repeated_delivery_acts_once_even_after_a_restart(host, discord, sessions):
    async def restart():
        # Stopping finishes every step, so a second blow could not land after the count.
        for session in discord.sessions[-len(bots) :]:
            await session.caught_up()
        assert [await bot.stop() for bot in bots] == [0] * len(bots)
        bots[:] = [await host.start()]

    bots = list(host.processes)
    repeated = [blow() for _ in range(10)]
    attacks = []
    for payload in repeated:
        attacks.append(await discord.deliver(payload, sessions[0]))
        await discord.deliver(payload, sessions[1])
    await restart()
    await discord.deliver(repeated[0])
    await restart()
    assert await host.blows_taken() == 10
    shown = [attack.message for attack in attacks if attack.message] + discord.channel_posts
    assert sum("Fix" in json.dumps(message["components"]) for message in shown) == 10


async def test_two_people_pressing_one_button_act_once(host, discord, sessions):
    await join(discord, payloads.PLAYER, "Mira")
    card = (await discord.slash("attack", user_id=payloads.PLAYER, target=LINE)).message
    before = await host.logged()
    presses = [
        await discord.deliver(payloads.click(card, "Again", user_id), session)
        for user_id, session in zip((payloads.PLAYER, payloads.GM), sessions, strict=True)
    ]
    assert sorted([(await press.answered()).private for press in presses]) == [False, True]
    assert await host.logged() - before == {press.id for press in presses if not press.private}
