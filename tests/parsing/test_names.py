import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.errors import Refusal
from bot.engine.text import fold, one_line
from bot.parsing.names import Names
from tests.parsing.fighters import AWKWARD, TEXTS


def index(*names):
    return Names((name, name) for name in names)


def goblins(*numbers):
    return [f"Goblin {number}" for number in numbers]


CAST = index("Dan", "Daniel", "Éowyn", "D’Arcy", "Crag cat", "Bog lurker 2", *goblins(*range(1, 11)), *AWKWARD)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("dan", "Dan"),
        ("dani", "Daniel"),
        ("EOWYN", "Éowyn"),
        ("d'arcy", "D’Arcy"),
        ("darcy", "D’Arcy"),
        ("g3", "Goblin 3"),
        ("gob 3", "Goblin 3"),
        ("goblin3", "Goblin 3"),
        ("g1", "Goblin 1"),
        ("g10", "Goblin 10"),
        ("bl2", "Bog lurker 2"),
        ("lurker 2", "Bog lurker 2"),
        ("cat", "Crag cat"),
        ("дра", "Дракон"),
        ("guard 2", "Guard #2"),
        *((name, name) for name in AWKWARD),
    ],
)
def test_finds_the_one_meant(typed, meant):
    assert CAST.one(typed) == meant
    assert CAST.many(typed) == [meant]


@pytest.mark.parametrize("typed", ["g1", "goblin 1", "1", "10", "g -10", "g+10", "goblin!", ""])
def test_numbers_and_punctuation_are_never_skipped(typed):
    with pytest.raises(Refusal):
        index("Goblin 10").one(typed)


def test_a_better_kind_of_match_wins():
    assert index("Crag cat", "Catherine").one("cat") == "Catherine"
    assert index("Goblin 3", "Goblin archer 3").one("goblin3") == "Goblin 3"
    assert index(*goblins(1, 2), "Goblin archer 1", "Goblin archer 2").many("goblin 1-2") == goblins(1, 2)


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("gob", "`Goblin 1`, `Goblin 2`"),
        ("danial", "Did you mean `Daniel`"),
        ("zzz", "no combatant called `zzz`"),
        ("g1-3", "only one combatant"),
    ],
)
def test_one_says_why_not(typed, says):
    with pytest.raises(Refusal, match=says):
        CAST.one(typed)


def test_duplicates_are_ambiguous():
    with pytest.raises(Refusal, match="More than one"):
        index("Bob", "bob").one("Bob")


@pytest.mark.parametrize("typed", ["g1-6", "goblin 1-6", "Goblin1–6", "g2, g3-6"])
def test_a_group_skips_the_missing(typed):
    assert index(*goblins(2, 3, 6, 7)).many(typed) == goblins(2, 3, 6)


@pytest.mark.parametrize(
    ("typed", "says"),
    [("g1-8", "past the last one, `Goblin 7`"), ("g6-2", "upward"), ("g4-5", "Nobody"), ("g2-3, g3", "twice")],
)
def test_bad_groups(typed, says):
    with pytest.raises(Refusal, match=says):
        index(*goblins(2, 3, 6, 7)).many(typed)


def test_a_group_of_two_possible_kinds_gets_the_choices():
    with pytest.raises(Refusal, match="`goblin 1-2` or `gnoll 1-2`"):
        index(*goblins(1, 2), "Gnoll 1", "Gnoll 2").many("g1-2")


def test_a_list_keeps_a_name_with_a_comma_whole():
    assert CAST.many("dan, bob, jr,<@1>") == ["Dan", "Bob, Jr", "<@1>"]


def test_suggestions():
    assert CAST.suggest("dan") == ["Dan", "Daniel"]
    assert CAST.suggest("goblin 1") == goblins(1, 10)
    assert CAST.suggest("danial") == ["Daniel"]
    assert index(*goblins(*range(1, 99))).suggest("") == goblins(*range(1, 26))


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.text(min_size=1, max_size=12).map(one_line).filter(fold), TEXTS)
def test_any_name_is_found_as_written_and_any_text_is_answered(name, text):
    names = index(name)
    assert names.one(name) == name
    assert set(names.suggest(text)) <= {name}
    try:
        found = CAST.many(text)
    except Refusal:
        return
    assert found
    assert set(found) <= set(CAST.names)
