"""The live tracker and `/status`."""

import discord

from tests.discord.table import text_of


def edits(table):
    return [each for each in table.env.http_requests if each.method == "PATCH" and each.path.startswith("/channels")]


async def test_the_tracker_is_pinned_and_follows_the_fight(table):
    await table.fight()
    await table.gm("next", rolls=[5, 2])
    await table.player.attack("ogre right arm roll 20 dmg 7")
    shown = text_of(table.tracker)
    for told in ("Round 1", "Turn: party", "Zaross · 27/27 HP", "Ogre · hurt", "right arm Numbed until round 2 starts"):
        assert told in shown
    assert [each.id for each in table.channel.pinned_messages()] == [table.tracker.id]
    await table.gm("encounter end")
    assert table.channel.pinned_messages() == []
    await table.gm("undo")
    assert len(table.channel.pinned_messages()) == len(table.trackers()) == 1


async def test_a_lost_or_worn_out_tracker_is_posted_again(table):
    await table.fight()
    first = table.tracker.id
    table.env.backend.delete_message(table.channel.id, first)
    await table.player.attack("ogre", 2)
    second = table.tracker.id
    table.env.inject_error("PATCH", f"/channels/*/messages/{second}", status=400, code=30046)
    await table.player.attack("ogre", 2)
    assert len({first, second, table.tracker.id}) == 3
    assert len(table.trackers()) == 1


async def test_a_missing_permission_is_explained_once_and_fails_no_blow(table):
    denied = discord.PermissionOverwrite(send_messages=False, attach_files=False)
    quiet = table.guild.create_text_channel("quiet", overwrites={table.guild.me: denied})
    gm = table.gm.at(quiet)
    assert "Send Messages" in (await gm("encounter start")).asides
    await table.restart()
    assert (await gm("encounter add", combatants="2 Ogre hp 27, club 1d10")).asides == ""
    assert (await gm.attack("o1 > o2 left arm roll 20 dmg 14")).asides == ""
    assert (await table.export(quiet))["combatants"][1]["hp"] == 13
    assert table.trackers(quiet) == []


async def test_a_forbidden_tracker_is_not_tried_in_a_loop(table):
    await table.fight()
    before = len(edits(table))
    table.env.inject_error("PATCH", "/channels/*", status=403, code=50013, times=None)
    for _ in range(3):
        await table.player.attack("ogre roll 20 dmg 1")
    assert len(edits(table)) == before + 1
    assert await table.hp("Ogre") == 24


async def test_two_hundred_combatants_fit_on_pages(table):
    await table.fight("199 Goblin hp 4")
    assert "page 1 of 8" in text_of(table.tracker)
    page = await table.player.press(table.tracker, "Next page")
    assert page.private
    seen = text_of(table.tracker)
    for _ in range(7):
        seen += page.text
        await table.player.press(page, "Next page")
    assert all(f"Goblin {number} ·" in seen for number in range(1, 200))
    assert "Zaross" in seen


async def test_status_tells_what_happened_since_the_asker_last_acted(table):
    await table.fight()
    await table.player.attack("ogre roll 20 dmg 3")
    await table.gm.attack("ogre > zaross left arm roll 20 dmg 7")
    since = (await table.player("status")).text.partition("Since you last acted")[2]
    assert "Ogre hits Zaross in the left arm (7 damage, left arm Numbed)" in since
    assert "Zaross hits" not in since


async def test_a_wound_and_a_status_carry_a_diagram_with_alt_text(table):
    await table.fight()
    assert (await table.player.attack("ogre left arm roll 20 dmg 1")).message.attachments == []
    card = await table.player.attack("ogre left arm roll 20 dmg 14")
    for said in (card, await table.player("status", name="ogre")):
        assert (await said.file()).startswith(b"\x89PNG")
        assert "left arm" in said.message.attachments[0].description.lower()
