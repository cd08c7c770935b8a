"""Undo and Fix."""

from bot.engine import limits

TWO = "Ogre hp 27 ac 5, club 1d10\nTroll hp 40 ac 9, claw 1d4"


async def test_undo_gives_back_hit_points_wound_and_weapon_and_marks_the_card(table):
    await table.fight()
    before = await table.export()
    card = await table.player.attack("ogre right arm", 20, 8)
    assert {"Undo", "Fix"} <= set(card.buttons)
    await table.restart()
    await table.player("undo", refused="rolled dice")
    await table.gm("undo")
    assert await table.export() == before
    assert card.text.startswith("Undone")
    assert (card.buttons, card.message.attachments) == ([], [])


async def test_a_player_undoes_only_their_own_latest_step_that_rolled_nothing(table):
    await table.fight()
    await table.ally()
    mine = await table.player("damage", target="ogre", amount="3")
    await table.other.press(mine, "Undo", refused="only your own")
    await table.other("damage", target="ogre", amount="4")
    await table.player.press(mine, "Undo", refused="no longer the latest")
    await table.other("undo")
    await table.player.press(mine, "Undo")
    assert await table.hp("Ogre") == 27


async def test_undo_reaches_back_its_whole_depth_however_many_undos_came_between(table):
    await table.fight("Wall hp 1000")
    for _ in range(limits.UNDO_DEPTH + 5):
        await table.gm("damage", target="wall", amount="1")
    for _ in range(limits.UNDO_DEPTH):
        await table.gm("undo")
    await table.gm("undo", refused="100 steps")
    assert await table.hp("Wall") == 995


async def test_undo_never_reverts_a_character_edit(table):
    await table.fight()
    await table.gm.attack("ogre > zaross roll 20 dmg 7")
    await table.player("character edit", name="Zaross", hp=31)
    await table.gm("encounter end")
    await table.player("character edit", name="Zaross", stats="ac 1")
    await table.gm("undo")
    await table.gm("undo")
    zaross = await table.combatant("Zaross")
    assert (zaross["hp"], zaross["max_hp"]) == (31, 31)
    assert "ac 1 " in zaross["stats"]


async def test_undoing_back_past_an_ending_restores_the_saved_character(table):
    await table.fight()
    await table.gm.attack("ogre > zaross left arm roll 20 dmg 14")
    running = await table.export()
    await table.gm("encounter end", rolls=[1, 2])
    await table.gm("encounter rest", full=True)
    await table.gm("undo")
    assert "13/27" in (await table.player("character show", name="Zaross")).text
    await table.gm("undo")
    assert await table.export() == running
    await table.gm("undo")
    await table.gm("undo")
    shown = await table.player("character show", name="Zaross")
    assert "27/27" in shown.text
    assert "In a fight" not in shown.text


async def test_an_ending_stands_once_a_character_or_the_channel_has_moved_on(table):
    await table.fight()
    await table.gm.attack("ogre > zaross roll 20 dmg 9")
    ended = await table.gm("encounter end")
    await table.player("heal", target="zaross", amount="4")
    await table.gm("encounter rest", rounds=1)
    await table.gm("undo")
    assert "22/27" in (await table.player("character show", name="Zaross")).text
    await table.gm("undo", refused="moved on")
    await table.gm("encounter start")
    await table.gm.press(ended, "Undo", refused="earlier fight")
    await table.gm("undo", refused="nothing to undo")


async def test_naming_a_gm_can_be_undone(table):
    await table.fight()
    await table.gm("encounter gm", user=table.other.actor)
    await table.gm("undo")
    await table.other("encounter export", refused="Only this fight's GM")


async def test_a_player_fixes_the_target_with_the_same_dice(table):
    await table.fight(TWO)
    card = await table.player.attack("ogre", 14, 6)
    form = await table.player.press(card, "Fix")
    assert len(form.result.modal["components"]) == 1
    await table.restart()
    fixed = await table.player.submit(form, target="troll")
    assert (await table.hp("Ogre"), await table.hp("Troll")) == (27, 32)
    assert "d20 [14]" in fixed.text
    assert card.text.startswith("Replaced by a fix")
    await table.player("fix", modifier=5, refused="only the target")
    await table.other("fix", target="ogre", refused="only your own")
    log = await table.log(table.player)
    assert "Zaross hits Ogre" in log
    assert "Fixed: Zaross hits Troll" in log


async def test_no_run_of_fixes_earns_a_fresh_roll(table):
    await table.fight(TWO)
    await table.player.attack("troll", 8, 3)
    assert "misses" in (await table.player("fix", target="ogre")).text
    await table.player("fix", target="troll")
    assert await table.hp("Troll") == 35


async def test_the_gm_changes_aim_and_modifier_and_overrules_the_rest(table):
    await table.fight(TWO)
    card = await table.player.attack("ogre", 11, 5)
    card = await table.gm.submit(await table.gm.press(card, "Fix"), target="Ogre", aim="right arm")
    assert await table.hp("Ogre") == 27
    await table.gm("fix", modifier=4)
    assert await table.wounds("Ogre") == [("right arm", "numbed")]
    await table.gm("fix", result="left arm", damage=14)
    assert (await table.hp("Ogre"), await table.wounds("Ogre")) == (13, [("left arm", "useless")])
    assert await table.conditions("Ogre") == []
    await table.gm("fix", result="miss")
    assert await table.hp("Ogre") == 27
    assert "GM's ruling" in await table.log(table.player)


async def test_undoing_a_fix_brings_the_first_version_back(table):
    await table.fight(TWO)
    card = await table.player.attack("ogre left arm", 18, 6)
    await table.gm("fix", target="troll")
    await table.gm("undo")
    assert (await table.hp("Ogre"), await table.hp("Troll")) == (19, 40)
    assert card.text.startswith("Zaross hits Ogre")
    assert (await card.file()).startswith(b"\x89PNG")
    await table.gm.press(card, "Undo")
    assert await table.hp("Ogre") == 27


async def test_only_the_latest_step_can_be_fixed(table):
    await table.fight(TWO)
    card = await table.player.attack("ogre", 2)
    form = await table.player.press(card, "Fix")
    await table.gm("damage", target="ogre", amount="1")
    await table.player.submit(form, target="troll", refused="no longer the latest")
    await table.gm("fix", target="troll", refused="not an attack")


async def test_an_edit_does_not_keep_a_rest_from_being_undone_for_one_who_left(table):
    await table.fight()
    await table.gm.attack("ogre > zaross roll 20 dmg 5")
    await table.player("encounter leave")
    await table.gm("encounter end")
    await table.gm("encounter rest", full=True)
    await table.player("character edit", name="Zaross", hp=31)
    await table.gm("undo")
    assert "26/31" in (await table.player("character list")).text
