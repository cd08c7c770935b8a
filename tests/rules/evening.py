"""An evening at the table, played straight through the resolver with scripted dice."""

from dataclasses import replace

from bot.engine import actions, events
from bot.engine.characters import Character, as_combatant
from bot.engine.dice import Dice
from bot.engine.resolver import resolve
from bot.engine.sheet import NUMBERS, Patch, Sheet, Weapon, patched
from bot.engine.state import FORMAT, Fight
from bot.rulesets import RULESETS
from bot.rulesets.table_format import built_in_tables

SWORD = Weapon("sword", "1d8", reach="melee")
DAGGER = Weapon("dagger", "1d4", reach="short")
PISTOL = Weapon("pistol", "2d6", to_hit=10)
SHOTGUN = Weapon("shotgun", "4d6", to_hit=15, reach="shotgun")
LIMBS = ("heads", "arms", "legs", "wings", "tails")


def ruleset(name, house_table=None, **options):
    kind = RULESETS[name]
    table = kind(options, None).settings.get("table")
    return kind(options, house_table or (built_in_tables()[table] if table else None))


def stats(*weapons, **keys):
    numbers = {key: keys.pop(key) for key in NUMBERS if key in keys}
    limbs = {key: keys.pop(key) for key in LIMBS if key in keys}
    return Patch(numbers=numbers, limbs=limbs, weapons=weapons, **keys)


def character(*weapons, **keys):
    return Character(FORMAT, patched(Sheet(), stats(*weapons, **keys)))


class Script:
    """Dice written as `d20:15 d8:6`. Each must be thrown, in that order, and no other."""

    def __init__(self, text):
        self.left = [tuple(map(int, word.removeprefix("d").split(":"))) for word in text.split()]

    def __call__(self, sides):
        assert self.left, f"an unscripted d{sides} was thrown"
        expected, face = self.left.pop(0)
        assert sides == expected, f"a d{sides} was thrown where the script has a d{expected}"
        assert 1 <= face <= sides
        return face

    def finished(self):
        assert not self.left, f"never thrown: {self.left}"


class Evening:
    def __init__(self, name, house_table=None, **options):
        self.rules = ruleset(name, house_table, **options)
        self.fight = Fight(FORMAT)
        self.events = ()
        self.tape = {}

    def __getitem__(self, name):
        (found,) = [each for each in self.fight.combatants if each.name == name]
        return found

    def do(self, action, dice="", replay=None):
        script = Script(dice)
        thrown = Dice(script).replaying(replay or {})
        self.fight, self.events = resolve(self.fight, action, self.rules, thrown)
        self.tape = thrown.tape
        script.finished()
        return self.events

    def add(self, name, *weapons, count=1, dice="", **keys):
        self.do(actions.AddMonsters((actions.Recruit(name, stats(*weapons, **keys), count),)), dice)
        return self

    def bring(self, name, saved):
        self.do(actions.Join((as_combatant(saved, self.fight.next_id, name, self.rules),)))
        return self

    def join(self, name, *weapons, **keys):
        return self.bring(name, character(*weapons, **keys))

    def swing(self, attacker, target, aim=None, *, roll=None, dmg=None, loc=None, **more):
        swing = actions.Swing(self[attacker].id, self[target].id, aim=aim, **more)
        return replace(swing, entered_roll=roll, entered_damage=dmg, entered_location=loc)

    def attack(self, attacker, target, aim=None, *, dice="", forced=False, **more):
        """Whether it hit."""
        self.do(actions.Attack((self.swing(attacker, target, aim, **more),), forced), dice)
        return self.the(events.ToHitRolled).hit

    def damage(self, target, amount, part=None, dice=""):
        self.do(actions.Damage(((self[target].id, part),), str(amount)), dice)

    def heal(self, target, amount, part=None, *, magic=True, dice=""):
        self.do(actions.Heal(self[target].id, str(amount), part, magic), dice)

    def give(self, target, name, rounds=None):
        self.do(actions.AddEffect((self[target].id,), name, rounds))

    def lift(self, target, name, dice=""):
        self.do(actions.RemoveEffect((self[target].id,), name), dice)

    def mend(self, target, part):
        self.do(actions.RemoveWound(self[target].id, part))

    def swap(self, target, choice, dice=""):
        self.do(actions.SwapEffect(self[target].id, self[target].effect_roll.id, choice), dice)

    def edit(self, target, *weapons, dice="", **keys):
        self.do(actions.Edit((self[target].id,), stats(*weapons, **keys)), dice)

    def remove(self, target, dice=""):
        self.do(actions.Remove((self[target].id,)), dice)

    def next(self, dice=""):
        """Who acts now."""
        self.do(actions.NextTurn(), dice)
        return self.acting

    def next_round(self, dice=""):
        """Scripts the initiative dice itself, after any that are given."""
        rolling = [each for each in self.fight.combatants if not each.hidden and not each.has("dead")]
        count = len({each.side for each in rolling}) if self.rules.initiative.by_side else len(rolling)
        self.do(actions.NextTurn(whole_round=True), dice + " d10:5" * count)

    def end(self, dice=""):
        self.do(actions.End(), dice)

    def rest(self, rounds=None, *, full=False):
        self.do(actions.Rest(tuple(each.id for each in self.fight.combatants), rounds, full))

    @property
    def acting(self):
        return [each.name for each in self.fight.acting]

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def the(self, kind):
        (found,) = self.all(kind)
        return found

    @property
    def modifier(self):
        """What the latest attack added to its die."""
        rolled = self.the(events.ToHitRolled)
        return rolled.total - rolled.roll.total

    @property
    def landed(self):
        return [event.location for event in self.all(events.Located)]

    def wounds(self, name):
        return {wound.part: wound.state for wound in self[name].wounds}

    def conditions(self, name):
        return set(self[name].condition_names)

    def lost(self, name):
        return self[name].max_hp - self[name].hp

    def shown(self, name, label):
        return self.rules.statistics(self[name])[label]
