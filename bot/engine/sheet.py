"""What is written down about a combatant, and changes to it."""

from dataclasses import dataclass, field, replace

from bot.engine import limits
from bot.engine.body import Anatomy, Body, Part, body_of
from bot.engine.errors import Refusal
from bot.engine.text import did_you_mean, fold, quote

NUMBERS = ("hp", "ac", "thac0", "attack", "dex", "move", "body", "ref", "melee")
EVERYWHERE = "all"


@dataclass(frozen=True, slots=True)
class Weapon:
    name: str
    damage: str | None
    to_hit: int = 0
    part: str = ""
    """The arm that holds it or, for a natural weapon, the part that it needs."""
    left: bool = False
    two_handed: bool = False
    natural: bool = False
    reach: str = ""
    """`short`, `melee`, `shotgun` or nothing."""


@dataclass(frozen=True, slots=True)
class Sheet:
    """A number that was never given is None, so that each ruleset can supply its own default."""

    hp: int | None = None
    ac: int | None = None
    thac0: int | None = None
    attack: int | None = None
    dex: int | None = None
    move: int | None = None
    body: int | None = None
    ref: int | None = None
    melee: int | None = None
    shield: int = 0
    shield_side: str = ""
    side: str = ""
    anatomy: Anatomy = field(default_factory=Anatomy)
    shares: dict[str, int] = field(default_factory=dict)
    armour: dict[str, int] = field(default_factory=dict)
    weapons: tuple[Weapon, ...] = ()

    @property
    def figure(self) -> Body:
        return body_of(self.anatomy)

    def weapon(self, name: str | None) -> Weapon | None:
        return next((weapon for weapon in self.weapons if weapon.name == name), None)


@dataclass(frozen=True, slots=True)
class Patch:
    """A stat line, read. On an empty sheet it makes a new one; on an old one it changes what it names."""

    numbers: dict[str, int] = field(default_factory=dict)
    hp_dice: str | None = None
    current_hp: int | None = None
    shield: int | None = None
    shield_side: str | None = None
    side: str | None = None
    hidden: bool | None = None
    flying: bool | None = None
    limbs: dict[str, int] = field(default_factory=dict)
    shares: dict[str, int] = field(default_factory=dict)
    armour: dict[str, int] = field(default_factory=dict)
    weapons: tuple[Weapon, ...] = ()
    without: tuple[str, ...] = ()
    """Weapons to take off the sheet."""

    def with_hp(self, hp: int) -> "Patch":
        return replace(self, numbers={**self.numbers, "hp": hp}, hp_dice=None)


def entry_for(part: Part, entries: dict[str, int]) -> int | None:
    return next((entries[name] for name in part.sheet_names if name in entries), None)


def patched(sheet: Sheet, patch: Patch) -> Sheet:
    weapons = {fold(weapon.name): weapon for weapon in sheet.weapons}
    for name in patch.without:
        weapons.pop(fold(name), None)
    for weapon in patch.weapons:
        old = weapons.get(fold(weapon.name))
        weapons[fold(weapon.name)] = replace(weapon, name=old.name) if old else weapon
    kept_armour = {} if EVERYWHERE in patch.armour else sheet.armour
    return replace(
        sheet,
        **patch.numbers,
        shield=sheet.shield if patch.shield is None else patch.shield,
        shield_side=sheet.shield_side if patch.shield_side is None else patch.shield_side,
        side=patch.side or sheet.side,
        anatomy=replace(sheet.anatomy, **patch.limbs),
        shares={**sheet.shares, **patch.shares},
        armour={**kept_armour, **patch.armour},
        weapons=tuple(weapons.values()),
    )


def check_patch(sheet: Sheet, patch: Patch, owner: str) -> None:
    names = [weapon.name for weapon in sheet.weapons]
    for name in patch.without:
        if fold(name) not in map(fold, names):
            raise Refusal(f"{quote(owner)} has no weapon called {quote(name)}.{did_you_mean(name, names)}")
    after = patched(sheet, patch)
    if len(after.weapons) > limits.WEAPONS:
        raise Refusal(f"A sheet can hold at most {limits.WEAPONS} weapons.")
    for weapon in patch.weapons:
        if weapon.part:
            try:
                after.figure.named(weapon.part, owner)
            except Refusal as refusal:
                raise Refusal(
                    f"{quote(weapon.name)} is tied to a part. {refusal} "
                    "Anatomy goes before the first comma: `hp 42 wings tail, sting 1d6 tail`."
                ) from None


def hit_points_under(new_maximum: int, hp: int, old_maximum: int) -> int:
    """Damage already taken stays taken, but a new maximum alone never fells anyone."""
    return max(hp + new_maximum - old_maximum, min(hp, 1))
