"""The resolver's workbench: a private copy of one fight, and the changes that every ruleset makes in the same way."""

from dataclasses import replace
from typing import Any

from bot.engine import events, hands
from bot.engine.body import Part
from bot.engine.dice import Dice, Roll
from bot.engine.errors import Refusal
from bot.engine.events import Event, Exact, Who
from bot.engine.rules import Ruleset
from bot.engine.state import HIT_POINTS, POSTURES, Combatant, Condition, Fight, Wound


def ends_in(rounds: int, current_round: int | None) -> str:
    if current_round is None:
        return f"for {rounds:,} more round{'' if rounds == 1 else 's'}"
    return f"until round {current_round + rounds:,} starts"


def condition_ends(condition: Condition, current_round: int | None) -> str:
    if condition.rounds is not None:
        return ends_in(condition.rounds, current_round)
    causes = {
        "": "",
        HIT_POINTS: "until healed above 0",
        "sap": "until the fight ends",
        "stun-points": "until the stun-points recover",
        "stun": "until a stun save is passed",
    }
    return causes.get(condition.cause, f"until the {condition.cause} recovers")


class Scene:
    def __init__(self, fight: Fight, rules: Ruleset, dice: Dice) -> None:
        self.fight = fight
        """Everything but the combatants, which live in `people` until `result`."""
        self.people = {combatant.id: combatant for combatant in fight.combatants}
        self.rules = rules
        self.dice = dice
        self.events: list[Event] = []
        self.departed: list[Combatant] = []

    def __getitem__(self, combatant_id: int) -> Combatant:
        if combatant_id not in self.people:
            raise Refusal("That combatant is no longer in the fight. `/status` shows who is.")
        return self.people[combatant_id]

    def result(self) -> Fight:
        return replace(self.fight, combatants=tuple(self.people.values()), departed=tuple(self.departed))

    @property
    def current_round(self) -> int | None:
        return None if self.fight.ended else self.fight.round

    def say(self, event: Event) -> None:
        self.events.append(event)

    def change(self, target: int, **fields: Any) -> None:
        self.people[target] = replace(self.people[target], **fields)

    def change_fight(self, **fields: Any) -> None:
        self.fight = replace(self.fight, **fields)

    def new_id(self) -> int:
        self.change_fight(next_id=self.fight.next_id + 1)
        return self.fight.next_id - 1

    def who(self, target: int) -> Who:
        combatant = self[target]
        return Who(target, combatant.name, combatant.hidden)

    def exact(self, target: int, working: str = "", lost: int | None = None) -> Exact:
        combatant = self[target]
        return Exact(combatant.secret, working, lost, combatant.hp, combatant.max_hp)

    def health(self, target: int) -> str:
        return self.rules.health(self[target], exact=not self[target].secret)

    def note(self, target: int, text: str) -> None:
        self.say(events.Noted(text, who=self.who(target)))

    def report_hurt(self, target: int, amount: int, lost: int, location: str | None, working: str = "") -> None:
        exact = self.exact(target, working, lost)
        stopped = amount > 0 and not lost
        self.say(events.Hurt(amount, self.health(target), location, stopped, who=self.who(target), exact=exact))

    def check(self, target: int, name: str, sides: int, at_most: int, working: str) -> bool:
        face = self.dice.die(sides, name)
        exact = Exact(self[target].secret, f"d{sides} [{face}], needs {at_most} or less: {working}")
        self.say(events.Checked(name, face <= at_most, who=self.who(target), exact=exact))
        return face <= at_most

    # Conditions

    def gain(self, target: int, name: str, rounds: int | None = None, cause: str = "") -> None:
        gained = Condition(name, rounds, cause)
        if gained in self[target].conditions:
            return
        rivals = POSTURES if name in POSTURES else ("unconscious", "stunned", "stabilised") if name == "dead" else ()
        # Adding a condition again resets its length. One that a wound causes stands beside any other.
        kept = [
            condition
            for condition in self[target].conditions
            if condition.name not in rivals and (cause or condition.cause or condition.name != name)
        ]
        self.change(target, conditions=(*kept, gained))
        self.say(events.ConditionGained(name, condition_ends(gained, self.current_round), who=self.who(target)))

    def keep_conditions(self, target: int, kept: list[Condition]) -> None:
        """A condition with two causes is only reported as ended when the last one goes."""
        before = self[target]
        if tuple(kept) == before.conditions:
            return
        self.change(target, conditions=tuple(kept))
        for name in before.condition_names:
            if not self[target].has(name):
                self.say(events.ConditionEnded(name, who=self.who(target)))

    def lose(self, target: int, *names: str) -> None:
        self.keep_conditions(target, [each for each in self[target].conditions if each.name not in names])

    def end_cause(self, target: int, cause: str) -> None:
        self.keep_conditions(target, [each for each in self[target].conditions if each.cause != cause])

    def fall(self, target: int) -> bool:
        if self[target].has("sitting", "prone", "dead"):
            return False
        self.gain(target, "sitting")
        return True

    # Wounds

    def set_wound(self, target: int, wound: Wound) -> None:
        """Rewrites a wound where it stands, so that it keeps its age."""
        self.change(target, wounds=tuple(wound if old.part == wound.part else old for old in self[target].wounds))

    def report_wound(self, target: int, wound: Wound, roll: Roll | None = None) -> None:
        until = self.rules.until(self[target], wound, self.current_round)
        self.say(events.Wounded(wound.part, wound.state, until, roll, who=self.who(target)))

    def wound(self, target: int, part: Part, state: str, rounds: int | None = None) -> None:
        """Puts a part out of action, with what follows from that under any rules."""
        wound = Wound(part.name, state, rounds)
        already_out = self[target].wound(part.name) is not None
        self.change(target, wounds=(*(old for old in self[target].wounds if old.part != part.name), wound))
        self.report_wound(target, wound)
        if already_out:
            return
        combatant = self[target]
        if part.kind == "arm":
            if part.name in combatant.hands:
                self.drop(target, combatant.hands[part.name])
            if part.name == hands.shield_arm(combatant.sheet) and "shield" in self.rules.sheet_keys:
                self.note(target, "gets no AC from the shield until that arm recovers")
        elif part.kind == "leg" and combatant.legless:
            self.fall(target)
        elif part.kind == "wing" and combatant.has("flying"):
            self.change(target, conditions=tuple(each for each in combatant.conditions if each.name != "flying"))
            self.say(events.FlightEnded(who=self.who(target)))
        elif part.kind in {"wing", "tail"}:
            self.note(target, "cannot fly" if part.kind == "wing" else f"cannot attack with the {part.name}")

    def mend(self, target: int, part: str) -> None:
        combatant = self[target]
        rolled = combatant.effect_roll
        self.change(
            target,
            wounds=tuple(wound for wound in combatant.wounds if wound.part != part),
            effect_roll=None if rolled and rolled.part == part else rolled,
        )
        self.say(events.Recovered(part, who=self.who(target)))
        self.end_cause(target, part)

    def drop(self, target: int, weapon: str) -> None:
        combatant = self[target]
        self.change(
            target,
            hands={arm: held for arm, held in combatant.hands.items() if held != weapon},
            dropped=(*combatant.dropped, weapon),
            conditions=(*(each for each in combatant.conditions if each.name != "disarmed"), Condition("disarmed")),
        )
        self.say(events.WeaponDropped(weapon, who=self.who(target)))
