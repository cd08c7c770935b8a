"""Many interactions at once, fed straight to the bot since a SimCord actor sends one at a time."""

from simcord.interactions import base_payload

from tests.discord.table import Seat, text_of


def send_attack(table, seat, line):
    backend = table.env.backend
    guild = seat.actor.guild
    command = backend.find_command("attack", guild.id, type=1)
    data = {"id": command["id"], "name": "attack", "type": 1, "options": [{"name": "target", "type": 3, "value": line}]}
    _, payload = base_payload(
        backend, type=2, channel_id=seat.channel.id, guild_id=guild.id, user_id=seat.id, data=data
    )
    backend.emit("INTERACTION_CREATE", payload)


async def test_one_users_flood_holds_one_place_in_the_queue(table):
    await table.fight("Wall hp 1000")
    await table.ally()
    for _ in range(60):
        send_attack(table, table.player, "wall roll 20 dmg 1")
    send_attack(table, table.other, "wall roll 20 dmg 1")
    await table.env.settle()
    blows = [line for line in (await table.log(table.gm)).splitlines() if " hits Wall" in line]
    assert len(blows) == 61
    assert "Mira" in blows[1]
    assert await table.hp("Wall") == 1000 - 61


async def test_rapid_blows_share_tracker_edits_and_the_last_one_is_true(table):
    await table.fight(stats="hp 100")
    before = len(table.env.http_requests)
    for _ in range(40):
        send_attack(table, table.gm, "ogre > zaross roll 20 dmg 1")
    await table.env.settle()
    edits = [each for each in table.env.http_requests[before:] if each.path.endswith(f"/messages/{table.tracker.id}")]
    assert 1 <= len(edits) <= 10
    assert "60/100" in text_of(table.tracker)


async def test_the_cards_of_many_servers_are_noted_together(table, monkeypatch):
    seats = []
    for number in range(12):
        guild = table.env.create_guild()
        seats.append(
            Seat(table, guild.add_member(table.env.create_user(f"gm {number}")), guild.create_text_channel("t"))
        )
        await seats[-1]("encounter start")
        await seats[-1]("encounter add", combatants="2 Ogre hp 27")
    write, writes = table.bot.database.write, []
    monkeypatch.setattr(
        table.bot.database, "write", lambda guild_id, work: writes.append(guild_id) or write(guild_id, work)
    )
    for seat in seats:
        send_attack(table, seat, "o1 > o2 roll 20 dmg 1")
    await table.env.settle()
    assert len(writes) <= len(seats) + 4
    card = seats[0].channel.last_message
    await seats[0]("undo")
    assert text_of(next(each for each in seats[0].channel.history() if each.id == card.id)).startswith("Undone")
