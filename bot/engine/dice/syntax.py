"""Reads dice notation into a tree."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NoReturn

from bot.engine import limits
from bot.engine.errors import Refusal
from bot.engine.text import PLAIN_DASHES, quote

OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
_SPELLINGS = {**PLAIN_DASHES, **str.maketrans({"×": "*", "x": "*", "÷": "/"})}
_TOKEN = re.compile(r"([0-9]*)d([0-9]+|%)(!?)(?:k([hl])([0-9]*))?|([0-9]+)|([a-z]+|\S)")
_RANGE = re.compile(r"([0-9]+) ?- ?([0-9]+)((?: ?[-+] ?[0-9]+)*)")
_MODULE_DICE = (3, 4, 6, 8, 10, 12, 20)


@dataclass(frozen=True, slots=True)
class Pool:
    count: int
    sides: int
    explodes: bool = False
    keep: int | None = None
    highest: bool = True


@dataclass(frozen=True, slots=True)
class Operation:
    sign: str
    left: "Node"
    right: "Node"


Node = int | Pool | Operation


@dataclass(frozen=True, slots=True)
class Expression:
    tree: Node
    notation: str
    layout: str
    """The notation with `{}` where each pool's faces go."""
    dice: int
    typed: str = ""
    """The range that was typed, where the notation is our reading of one."""

    @property
    def reading(self) -> str:
        return f"{self.typed} as {self.notation}" if self.typed else self.notation


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = list(_TOKEN.finditer(text.lower().translate(_SPELLINGS)))
        self.at = 0
        self.dice = 0
        self.notation: list[str] = []
        self.layout: list[str] = []

    def fail(self, cause: str) -> NoReturn:
        raise Refusal(f"I cannot roll {quote(self.text)}: {cause}. Dice look like `1d8+2` or `4d6kh3`.")

    def peek(self) -> str:
        return self.tokens[self.at][0] if self.at < len(self.tokens) else ""

    def take(self, shown: str) -> None:
        self.notation.append(self.peek())
        self.layout.append(shown)
        self.at += 1

    def sum(self, depth: int) -> Node:
        node = self.product(depth)
        while (sign := self.peek()) in {"+", "-"}:
            self.take(f" {sign} ")
            node = Operation(sign, node, self.product(depth))
        return node

    def product(self, depth: int) -> Node:
        node = self.term(depth)
        while (sign := self.peek()) in {"*", "/"}:
            self.take(" × " if sign == "*" else " / ")
            node = Operation(sign, node, self.term(depth))
        return node

    def term(self, depth: int) -> Node:
        word = self.peek()
        if not word:
            self.fail("it stops where a number or a die should come")
        token = self.tokens[self.at]
        if token[2]:
            return self.pool(token)
        if token[6]:
            self.take(word)
            return int(word)
        if word in {"+", "-"}:
            self.take(word)
            inner = self.term(depth)
            return inner if word == "+" else Operation("-", 0, inner)
        if word != "(":
            self.fail(f"{quote(word)} is neither a number nor a die")
        if depth >= limits.BRACKETS:
            self.fail(f"brackets can go at most {limits.BRACKETS} deep")
        self.take("(")
        inner = self.sum(depth + 1)
        if self.peek() != ")":
            self.fail("a bracket is never closed")
        self.take(")")
        return inner

    def pool(self, token: re.Match[str]) -> Pool:
        count = int(token[1] or 1)
        sides = 100 if token[2] == "%" else int(token[2])
        keep = int(token[5] or 1) if token[4] else None
        self.dice += count
        if count < 1 or sides < 1:
            self.fail("it needs at least one die with at least one side")
        if self.dice > limits.DICE:
            self.fail(f"the limit is {limits.DICE:,} dice")
        if sides > limits.SIDES:
            self.fail(f"the limit is {limits.SIDES:,} sides")
        if token[3] and sides == 1:
            self.fail("a d1 would explode for ever")
        if keep is not None and not 1 <= keep <= count:
            self.fail(f"it cannot keep {keep} of {count} dice")
        self.take("{}")
        return Pool(count, sides, bool(token[3]), keep, token[4] != "l")

    def bounds(self, node: Node) -> tuple[int, int]:
        """The least and most that a node can give, so that a bad roll is refused before any die is thrown."""
        if isinstance(node, int):
            low = high = node
        elif isinstance(node, Pool):
            low = node.keep or node.count
            high = node.sides * (node.keep or (limits.DICE if node.explodes else node.count))
        else:
            left, right = self.bounds(node.left), self.bounds(node.right)
            if node.sign == "/" and right[0] <= 0 <= right[1]:
                self.fail("it could divide by zero")
            corners = [OPERATORS[node.sign](a, b) for a in left for b in right]
            low, high = min(corners), max(corners)
        if max(-low, high) > limits.DICE_RESULT:
            self.fail(f"the result could pass the limit of {limits.DICE_RESULT:,}")
        return low, high


def parse_dice(text: str) -> Expression:
    text = text.strip()
    if len(text) > limits.DICE_CHARACTERS:
        raise Refusal(f"Dice can have at most {limits.DICE_CHARACTERS} characters, and these have {len(text):,}.")
    parser = _Parser(text)
    tree = parser.sum(0)
    if parser.peek():
        parser.fail(f"{quote(parser.peek())} does not belong there")
    parser.bounds(tree)
    return Expression(tree, "".join(parser.notation), "".join(parser.layout), parser.dice)


@lru_cache(maxsize=512)
def parse_damage(text: str) -> Expression:
    """Dice in a damage slot, where `2-16` is a range as old modules print it."""
    plain = text.strip().translate(PLAIN_DASHES)
    found = _RANGE.fullmatch(plain) if len(plain) <= limits.DICE_CHARACTERS else None
    if not found:
        return parse_dice(text)
    low, high = int(found[1]), int(found[2])
    if low >= high:
        raise Refusal(
            f"{quote(text)} reads as a range, which must rise, like `1-8`. For a fixed amount, give one number."
        )
    if low and high % low == 0 and high // low in _MODULE_DICE:
        dice = f"{low}d{high // low}"
    else:
        dice = f"1d{high - low + 1}" + (f"{low - 1:+}" if low != 1 else "")
    return replace(parse_dice(dice + found[3]), typed=plain.replace(" ", ""))
