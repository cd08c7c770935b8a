"""Dice notation: every spelling, module ranges, the limits, and exact odds against icepool."""

import random
from contextlib import suppress
from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import d

from bot.engine.dice import Dice, parse_damage, parse_dice
from bot.engine.dice.odds import distribution
from bot.engine.errors import Refusal
from tests.rules.evening import Script

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)


def roll(text, dice, parse=parse_dice):
    script = Script(dice)
    rolled = Dice(script).roll(parse(text))
    script.finished()
    return rolled


@pytest.mark.parametrize(
    ("text", "dice", "total"),
    [
        ("3d6", "d6:1 d6:2 d6:6", 9),
        ("d20", "d20:11", 11),
        ("4D8", "d8:1 d8:2 d8:3 d8:4", 10),
        ("d%", "d100:100", 100),
        ("2D%", "d100:1 d100:50", 51),
        ("1d20 -5", "d20:3", -2),
        ("1d6 + -1", "d6:3", 2),
        ("1d6 - -1", "d6:3", 4),
        ("1d20−2", "d20:9", 7),
        ("1d20–2", "d20:9", 7),
        ("1d20—2", "d20:9", 7),
        ("2d6×3", "d6:2 d6:3", 15),
        ("2d6x3", "d6:2 d6:3", 15),
        ("2d6 * 3", "d6:2 d6:3", 15),
        ("1d6/2", "d6:5", 2),
        ("1d6÷2", "d6:1", 0),
        ("(1d6-4)/2", "d6:1", -2),
        ("1+2*1d4", "d4:3", 7),
        ("(1+2)*1d4", "d4:3", 9),
        ("10-3-2", "", 5),
        ("100/5/2", "", 10),
        ("-1d4+10", "d4:3", 7),
        ("  +7\t", "", 7),
        ("4d6kh3", "d6:2 d6:6 d6:2 d6:5", 13),
        ("2d20KH", "d20:4 d20:17", 17),
        ("2d20kl1", "d20:4 d20:17", 4),
        ("1d6!", "d6:6 d6:6 d6:2", 14),
        ("2d4!+1", "d4:4 d4:1 d4:3", 9),
        ("2d6!kh2", "d6:6 d6:1 d6:3", 9),
        ("1-8", "", -7),
    ],
)
def test_dice_mean_what_they_look_like(text, dice, total):
    assert roll(text, dice).total == total


def test_every_die_is_kept_for_showing_with_the_dropped_ones_marked():
    rolled = roll("3d6kh2 + 1d4 * 2", "d6:5 d6:1 d6:4 d4:3")
    assert [(pool.values, pool.dropped) for pool in rolled.pools] == [((5, 1, 4), (1,)), ((3,), ())]
    assert rolled.layout == "{} + {} × 2"


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        *[("1-8", "1d8"), ("2-16", "2d8"), ("2-7", "1d6+1"), ("1-3", "1d3"), ("2-8", "2d4"), ("3-18", "3d6")],
        *[("4-40", "4d10"), ("2-24", "2d12"), ("2-40", "2d20"), ("2-6", "2d3"), ("1-2", "1d2"), ("2-4", "1d3+1")],
        *[("2-10", "1d9+1"), ("0-3", "1d4-1"), ("1–6", "1d6"), ("1 - 6", "1d6"), ("1-8+2", "1d8+2")],
    ],
)
def test_in_a_damage_slot_a_range_means_the_dice_that_give_it(text, dice):
    read = parse_damage(text)
    assert read.notation == dice
    assert read.reading.endswith(f" as {dice}")


def test_every_range_gives_exactly_its_two_ends():
    for low in range(13):
        for high in range(low + 1, 41):
            assert list(distribution(parse_damage(f"{low}-{high}"))) == list(range(low, high + 1))


@pytest.mark.parametrize(
    ("allowed", "refused", "named"),
    [
        ("1+" * 99 + "10", "1+" * 100 + "1", "200 characters"),
        ("1000d6", "1001d6", "1,000 dice"),
        ("500d6+500d4", "500d6+501d4", "1,000 dice"),
        ("d10000", "d10001", "10,000 sides"),
        ("(" * 20 + "1" + ")" * 20, "(" * 21 + "1" + ")" * 21, "20 deep"),
        ("1000000000", "1000000001", "1,000,000,000"),
        ("1-10000", "1-10001", "10,000 sides"),
    ],
)
def test_each_limit_is_allowed_and_one_more_is_refused_by_name(allowed, refused, named):
    assert Dice(lambda sides: 1).roll(parse_damage(allowed)).total > 0
    with pytest.raises(Refusal, match=named):
        parse_damage(refused)


def test_dice_that_explode_for_ever_stop_at_the_limit():
    with pytest.raises(Refusal, match="1,000 dice"):
        Dice(lambda sides: sides).roll(parse_dice("1d6!"))


@pytest.mark.parametrize(
    "text",
    [
        *["", "d", "1d", "0d6", "1d0", "d1!", "1d6+", "*2", "(1d6", "1d6)", "()", "1d6 2", "1d6 fire", "1.5", "2**3"],
        *["2d6kh3", "2d6kh0", "1/0", "6/(1d3-2)", "٣d٦", "1d6²", "8-1", "3-3", "{}"],
    ],
)
def test_nothing_is_dropped_or_guessed_and_the_refusal_shows_an_example(text):
    with pytest.raises(Refusal, match=r"like `1"):
        parse_damage(text)


PIECES = st.sampled_from([*"dD%!+-*/()x×− 01269", "kh", "kl", "d6", "2d4", "1000", "99999999999"])


@seeded
@given(st.text(max_size=220) | st.lists(PIECES, max_size=14).map("".join), st.integers(0, 99))
def test_any_text_gives_a_roll_or_a_refusal(text, seed):
    chance = random.Random(seed)
    for parse in (parse_dice, parse_damage):
        with suppress(Refusal):
            read = parse(text)
            rolled = Dice(lambda sides: chance.randint(1, sides)).roll(read)
            assert abs(rolled.total) <= 10**9
            assert rolled.layout.count("{}") == len(rolled.pools)
            assert parse_dice(read.notation).tree == read.tree


def pool(count, sides, keep, kept):
    kept = min(kept, count)
    if not keep:
        return f"{count}d{sides}", count @ d(sides)
    dice = d(sides).pool(count)
    return f"{count}d{sides}{keep}{kept}", (dice.highest(kept) if keep == "kh" else dice.lowest(kept)).sum()


def joined(left, sign, right):
    (text, a), (other, b) = left, right
    if sign == "/":
        return f"({text})/1d3", a // d(3)
    return f"({text}){sign}({other})", a + b if sign == "+" else a - b if sign == "-" else a * b


EXPRESSIONS = st.recursive(
    st.builds(pool, st.integers(1, 4), st.integers(1, 8), st.sampled_from(["", "kh", "kl"]), st.integers(1, 4))
    | st.integers(-5, 9).map(lambda number: (str(number), icepool.Die([number]))),
    lambda inner: st.builds(joined, inner, st.sampled_from("+-*/"), inner),
    max_leaves=3,
)


def chances(die):
    return {total: Fraction(ways, die.denominator()) for total, ways in die.items() if ways}


@seeded
@given(EXPRESSIONS, st.integers(0, 99))
def test_exact_odds_agree_with_icepool_and_every_roll_is_among_them(expression, seed):
    text, die = expression
    chance = random.Random(seed)
    assert distribution(parse_dice(text)) == chances(die)
    assert Dice(lambda sides: chance.randint(1, sides)).roll(parse_dice(text)).total in chances(die)


@pytest.mark.parametrize(("text", "die"), [("d%", d(100)), ("40d6", 40 @ d(6)), ("10d10kh3", d(10).highest(10, 3))])
def test_odds_of_large_rolls_agree_with_icepool(text, die):
    assert distribution(parse_dice(text)) == chances(die)


@pytest.mark.parametrize(("count", "sides"), [(1, 2), (1, 10), (2, 6)])
def test_odds_of_exploding_dice_are_cut_off_below_one_in_a_million_million(count, sides):
    ours, theirs = distribution(parse_dice(f"{count}d{sides}!")), chances(count @ d(sides).explode(depth=50))
    assert sum(ours.values()) == 1
    assert all(ours.get(total) == theirs.get(total) for total in range(10 * sides))
    assert all(abs(ours.get(total, 0) - theirs[total]) < Fraction(1, 10**12) for total in theirs)


@pytest.mark.parametrize("text", ["1000d10000", "d10000*d10000", "1000d20kh500", "4d6!kh3"])
def test_odds_that_would_cost_too_much_are_refused(text):
    with pytest.raises(Refusal, match="odds"):
        distribution(parse_dice(text))
