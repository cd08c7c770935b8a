"""Taking data away, and having it deleted."""

import json
import sqlite3
from contextlib import closing

DAY = 24 * 60 * 60


def dump(table):
    with closing(sqlite3.connect(table.path)) as connection:
        return "\n".join(connection.iterdump())


async def test_export_holds_the_users_own_data_and_no_monster(table):
    await table.fight()
    await table.gm.attack("ogre > zaross roll 20 dmg 5")
    await table.player.attack("ogre # for the king", 2)
    said = await table.player("data export")
    data = await said.file()
    held = json.loads(data)
    assert said.private
    assert [each["name"] for each in held["characters"]] == ["Zaross"]
    assert [(step["kind"], step["comment"]) for step in held["steps"]] == [("join", None), ("attack", "for the king")]
    assert b"Ogre" not in data


async def test_deletion_asks_first_reaches_the_log_and_breaks_no_fight(table):
    await table.fight()
    await table.gm("encounter gm", user=table.player.actor)
    await table.player.attack("ogre roll 20 dmg 5 # for the king")
    await table.player.press(await table.player("data delete"), "Cancel")
    assert str(table.player.id) in dump(table)
    await table.player.press(await table.player("data delete"), "Delete my data")
    assert str(table.player.id) not in dump(table)
    assert "for the king" not in dump(table)
    await table.gm.attack("zaross > ogre roll 20 dmg 5")
    await table.gm("encounter end")
    for _ in range(5):
        await table.gm("undo")
    assert await table.hp("Ogre") == 27
    assert str(table.player.id) not in dump(table)


async def test_a_servers_data_goes_thirty_days_after_the_bot_is_removed(table):
    await table.fight()
    table.env.backend.remove_guild(table.guild.id)
    await table.env.settle()
    await table.env.advance_time(29 * DAY)
    await table.restart()
    assert "Zaross" in dump(table)
    await table.env.advance_time(DAY + 60)
    assert str(table.guild.id) not in dump(table)
    assert "Zaross" not in dump(table)
    assert "Ogre" not in dump(table)


async def test_a_removal_while_offline_counts_too(table):
    await table.fight()
    del table.env.backend.guilds[table.guild.id]
    await table.restart()
    await table.env.advance_time(29 * DAY)
    assert "Zaross" in dump(table)
    await table.env.advance_time(DAY + 60)
    assert "Zaross" not in dump(table)


async def test_an_outage_is_not_a_removal(table):
    await table.fight()
    table.env.backend.emit("GUILD_DELETE", {"id": str(table.guild.id), "unavailable": True})
    await table.env.settle()
    assert table.bot.get_guild(table.guild.id).unavailable
    await table.bot.get_cog("Retention").on_ready()
    await table.env.advance_time(90 * DAY)
    assert "Zaross" in dump(table)


async def test_inviting_the_bot_back_keeps_everything(table):
    await table.fight()
    kept = table.env.backend.guilds.pop(table.guild.id)
    await table.restart()
    await table.env.advance_time(20 * DAY)
    table.env.backend.guilds[table.guild.id] = kept
    await table.restart()
    await table.env.advance_time(60 * DAY)
    assert await table.hp("Zaross") == 27
