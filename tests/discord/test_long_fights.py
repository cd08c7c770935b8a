"""A whole evening under each ruleset, and random ones taken back step by step."""

import random

import pytest

from tests.discord.table import text_of

BAND = """6 Goblin hp 1d8-1 ac 6, spear 1-6
Ogre hp 27 ac 5 thac0 17, club 1d10
Wyvern hp 42 ac 3 thac0 13 wings tail arms 0 hidden, bite 2-16, sting 1-6 tail"""


async def seat_party(table, sheets):
    seats = [table.player, table.other, *(table.seat(f"player {number}") for number in range(len(sheets) - 2))]
    for seat, (name, stats) in zip(seats, sheets.items(), strict=True):
        await seat("character create", name=name, stats=stats)
        await seat("encounter join")
    return seats


async def hit_points(table):
    return {each["name"]: each["hp"] for each in (await table.export())["combatants"]}


async def test_an_adnd_evening(table):
    gm = table.gm
    await table.admin("ruleset option", name="initiative", value="individual")
    await gm("encounter start", name="The ford")
    zaross, mira, dan, _absent = await seat_party(
        table,
        {
            "Zaross": "hp 27 ac 3 thac0 17 dex 12 shield, longsword +1 1d8+2",
            "Mira": "hp 18 ac 5 thac0 18 dex 16, bow 1d6, dagger 1d4",
            "Dan": "hp 26 ac 4 thac0 18, mace 2-7",
            "Daniel": "hp 10 ac 8, staff 1d6",
        },
    )
    await gm.submit(await gm("encounter add"), 8, 7, 6, 5, 4, 1, combatants=BAND)
    await gm("next", rolls=[1, 2, 3, 4, 5, 5, 5, 5, 5, 6, 7])
    await zaross.attack("orge right arm", refused="Ogre")
    await zaross.attack("ogre right arm roll 17 dmg 14")
    await zaross("next")
    await mira.attack("gob", refused="Goblin 1")
    card = await mira.attack("g1", 12, 6)
    await mira.submit(await mira.press(card, "Fix"), target="g2")
    await mira("next")
    await dan("damage", target="g3", amount="50")
    await dan("undo")
    await dan.attack("g3", 15, 4)
    await dan("next")
    await gm.attack("daniel > g4", 14, 2)
    await gm("next")
    assert (await table.export())["acting"] == [f"Goblin {number}" for number in range(1, 6)]
    swarm = await gm.attack("g1-6 > zaross", 17, 3, 16, 20, 4, 1)
    assert "Goblin 2" in swarm.asides
    await table.restart()
    await gm("next")
    await gm("encounter remove", target="g6")
    assert (await table.export())["acting"] == ["Ogre"]
    await gm("effect remove", target="ogre", name="disarmed")
    await gm.attack("ogre > dan left leg", 18, 7, 11)
    assert await table.conditions("Dan") == ["sitting"]
    await gm.attack("wyvern > mira bite, sting", 8, 8, 8, 8, 6)
    assert await table.conditions("Mira") == ["unconscious"]
    await mira.attack("wyvern", refused="unconscious")
    await gm("undo")
    await gm.attack("wyvern > mira bite", 8, 2, 3)
    await gm("next", round=True, rolls=[1, 2, 3, 4, 5, 5, 5, 5, 5, 6, 7])
    assert await table.wounds("Dan") == []
    await dan.press(table.tracker, "Stand up")
    await zaross.attack("wyvern tail roll 19 dmg 21")
    assert "cannot use" in (await gm.attack("wyvern > dan sting", 1)).asides
    await dan("heal", target="mira", amount="1d8", rolls=[4])
    await gm("encounter end", rolls=[1, 2, 3, 4])
    assert await hit_points(table) == {
        "Zaross": 20,
        "Mira": 17,
        "Dan": 19,
        "Daniel": 10,
        "Ogre": 13,
        "Wyvern": 21,
        "Goblin 1": 7,
        "Goblin 2": 0,
        "Goblin 3": 0,
        "Goblin 4": 2,
        "Goblin 5": 3,
    }
    log = await table.log(mira)
    for told in ("UNDONE", "REPLACED BY A FIX", "takes back step", "d20 [17] (entered)", "2-16 as 2d8 [8, 8] = 16"):
        assert told in log


async def test_a_blackmoor_evening(table):
    gm = table.gm
    await table.admin("ruleset set", ruleset="blackmoor")
    await gm("encounter start")
    zaross, _absent = await seat_party(
        table, {"Zaross": "hp 22 ac 3 thac0 15, sword 1d8", "Mira": "hp 50 thac0 15, axe 1d8"}
    )
    await gm(
        "encounter add",
        combatants="Dragon hp 50 ac 2 thac0 12 wings tail wing 20% flying, bite 2d6\nOrc hp 8 side orcs, club 1d6",
    )
    await gm("next", rolls=[1, 2, 3])
    await zaross.attack("dargon", refused="Dragon")
    await zaross.attack("dragon", 13, 40, 6)
    assert table.dice.thrown[-2] == 47
    await gm.attack("mira > dragon roll 15 loc 42 dmg 3")
    assert await table.wounds("Dragon") == []
    card = await gm("fix", damage=4)
    assert (await table.wounds("Dragon"), await table.conditions("Dragon")) == ([("left wing", "useless")], [])
    await gm.submit(await gm.press(card, "Falling damage"), 5, amount="1d6")
    await zaross("next")
    card = await gm.attack("dragon > zaross", 10, 33, 2, 3)
    assert "right hand" in card.text
    assert "counts against the right arm" in card.text
    assert await table.conditions("Zaross") == ["disarmed"]
    await gm.attack("dragon > zaross", 10, 7, 1, 3)
    assert await table.conditions("Zaross") == ["disarmed", "unconscious"]
    await gm("undo")
    await table.restart()
    await gm("next")
    await gm("encounter remove", target="orc", rolls=[4, 2])
    assert (await table.export())["round"] == 2
    await gm.attack("dragon > mira left leg roll 20 dmg 13")
    await gm.attack("mira > dragon chest roll 20 dmg 35")
    assert "dead" in await table.conditions("Dragon")
    await gm("encounter end")
    await zaross("heal", target="zaross", amount="1")
    await gm.press(await gm("encounter start"), "Last party")
    assert await hit_points(table) == {"Zaross": 18, "Mira": 37}
    assert (await table.wounds("Zaross"), await table.wounds("Mira")) == ([], [("left leg", "useless")])
    assert (await table.combatant("Zaross"))["pools"]["right arm"] == {"damage": 4, "limit": 5}


async def test_a_cyberpunk_evening(table):
    gm = table.gm
    await table.admin("ruleset set", ruleset="cyberpunk")
    await gm("encounter start")
    rook, _absent = await seat_party(
        table,
        {"Rook": "body 8 ref 9 sp head 14 torso 10, smg +12 2d6+1, shotgun +12 4d6", "Vex": "ref 8, knife +12 1d6"},
    )
    await gm("encounter add", combatants="3 Booster body 6 ref 6 melee 9 sp chest 10, pistol +10 2d6+1")
    await gm("next", rolls=[9, 8, 7, 6, 5])
    await rook.attack("b1 smg hist 3", refused="hist")
    await rook.attack("b1 smg hits 3", 3, 2, 4, 5, 4, 2, 2, 1, 7, 1, 2, 5)
    assert await table.hp("Booster 1") == 40 - 3 - 2
    card = await rook.attack("b1 shotgun medium roll 8 loc 1 dmg 23", 1, 2, 1, 1)
    await rook.submit(await rook.press(card, "Fix"), target="b2")
    assert (await table.hp("Booster 1"), await table.hp("Booster 2")) == (35, 40 - 10 - 1)
    assert await table.wounds("Booster 2") == [("left arm", "destroyed")]
    await rook("next")
    await gm.attack("vex > b1", 5, 9, 4, 6, 9)
    assert table.dice.thrown[-3] == 6
    assert (await table.hp("Booster 1"), await table.conditions("Booster 1")) == (31, ["stunned"])
    await gm("next")
    await table.restart()
    await gm("encounter remove", target="b1")
    assert (await table.export())["acting"] == ["Booster 2"]
    await gm.attack("b3 > rook roll 9 loc 1 dmg 20")
    assert (await table.hp("Rook"), await table.conditions("Rook")) == (31, ["dead"])
    await rook("heal", target="rook", amount="9", refused="dead")
    await gm("undo")
    await gm.attack("b3 > rook roll 9 loc 2 dmg 26", 5, 8)
    assert "Mortal 0" in text_of(table.tracker)
    await gm("effect add", target="rook", name="stabilised")
    await gm("next", round=True, rolls=[1, 2, 3, 4])
    await gm("encounter end")
    await gm("encounter rest", full=True)
    assert await hit_points(table) == {"Rook": 40, "Vex": 40, "Booster 2": 40, "Booster 3": 40}
    assert await table.wounds("Booster 2") == [("left arm", "destroyed")]


def random_move(rng):
    names = ["zaross", "mira", "ogre", "wyvern", "g1", "g2"]
    one, other = rng.sample(names, 2)
    part = rng.choice(["head", "right arm", "left leg", "chest", "left wing"])
    effect = rng.choice(["prone", "sitting", "blind", "disarmed", "flying", "dead", "hexed"])
    seat, command, options = rng.choice(
        [
            *[("gm", "attack", {"target": f"{one} > {other} {part} +8 2d8"})] * 4,
            ("gm", "attack", {"target": f"g1-2 > {one}"}),
            ("gm", "fix", {"target": other}),
            ("gm", "fix", {"result": part}),
            ("gm", "damage", {"target": one, "amount": "3d6", "location": part}),
            ("gm", "heal", {"target": one, "amount": "2d8"}),
            ("gm", "effect add", {"target": one, "name": effect, "rounds": rng.randint(1, 2)}),
            ("gm", "effect remove", {"target": one, "name": rng.choice([effect, part])}),
            ("gm", "next", {}),
            ("gm", "next", {"round": True}),
            ("gm", "encounter edit", {"target": one, "stats": f"hp {rng.randint(5, 40)}"}),
            ("gm", "encounter add", {"combatants": "Rat hp 1d4"}),
            ("gm", "encounter remove", {"target": one}),
            ("gm", "encounter reveal", {"target": "wyvern"}),
            ("player", "encounter leave", {}),
            ("player", "encounter join", {}),
            ("gm", "undo", {}),
        ]
    )
    return seat, command, options


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("ruleset", ["adnd", "blackmoor", "cyberpunk"])
async def test_any_run_of_steps_undone_gives_back_each_earlier_state(table, ruleset, seed):
    async def everything():
        characters = [await (await seat("character export")).file() for seat in (table.player, table.other)]
        return await table.export(), characters, text_of(table.tracker)

    rng = random.Random(f"{ruleset} {seed}")
    table.dice.seed(seed)
    await table.fight(BAND, ruleset=ruleset)
    await table.ally()
    states = [await everything()]
    ending = [
        ("gm", "encounter end", {}),
        ("gm", "encounter rest", {"rounds": 3}),
        ("gm", "encounter rest", {"full": True}),
    ]
    for seat, command, options in [*(random_move(rng) for _ in range(40)), *ending]:
        if command == "undo" and len(states) == 1:
            continue
        if (await getattr(table, seat)(command, **options, refused=...)).refused:
            assert await everything() == states[-1]
        elif command == "undo":
            states.pop()
            assert await everything() == states[-1]
        else:
            states.append(await everything())
    assert len(states) > 10
    for earlier in reversed(states[:-1]):
        await table.gm("undo")
        assert await everything() == earlier
