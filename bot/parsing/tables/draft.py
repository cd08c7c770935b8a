"""A table as a file words it, before its rolls and labels are understood. Every reader makes one."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from bot.engine import limits
from bot.engine.errors import Refusal
from bot.engine.text import fold, listing, quote
from bot.rulesets.table_format import check_row_count

LONGEST_ROW = 2_000
MOST_LINES = limits.TABLE_ROWS * 4
"""Past this, titles and remarks cannot account for the excess over the limit of rows."""
SHOWN = 6
"""How many examples a note gives."""


@dataclass(frozen=True, slots=True)
class Entry:
    where: str
    """Such as `Line 3`."""
    amount: str
    """The rolls, or the weight."""
    cells: dict[str, str]
    """By column: `location`, and any of `part`, `damage`, `aim`, `save`, `note` and the same after `also `."""


@dataclass(slots=True)
class Draft:
    source: str
    weighted: bool = False
    dice: str = ""
    penalties: bool = False
    """Whether the aim column is called a penalty, so that a number without a sign is a minus."""
    entries: list[Entry] = field(default_factory=list)
    debris: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def add(self, where: str, amount: str, location: str, more: dict[str, str] | None = None) -> None:
        cells = {**(more or {}), "location": location}
        check_length(where, amount, *cells.values())
        self.entries.append(Entry(where, amount, cells))
        check_row_count(len(self.entries))


def check_length(where: str, *texts: str) -> None:
    if sum(map(len, texts)) > LONGEST_ROW:
        raise Refusal(f"{where}: a row can have at most {LONGEST_ROW:,} characters.")


def check_line_count(count: int) -> None:
    """Stops the work on a file that is far too long."""
    if count > MOST_LINES:
        check_row_count(count)


@contextmanager
def at(where: str) -> Iterator[None]:
    """Puts the place in the file before any refusal."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{where}: {refusal}") from None


def some(texts: Sequence[str]) -> str:
    return listing(dict.fromkeys(texts), "and", SHOWN)


def pick(name: str, names: Sequence[str]) -> tuple[int, list[str]]:
    """Which of a file's tables is meant, and a note if there was a choice."""
    if len(names) == 1:
        return 0, []

    def key(text: str) -> str:
        return "".join(filter(str.isalnum, fold(text[:200])))

    wanted = key(name)
    found = [index for index, other in enumerate(names) if other == name]
    found = found or [index for index, other in enumerate(names) if key(other) == wanted]
    if len(found) > 1:
        raise Refusal(f"The file holds {len(found):,} tables called {quote(name)}. Keep one of them.")
    if not found:
        raise Refusal(
            f"The file holds {len(names):,} tables, and none is called {quote(name)}. "
            f"Give one of these as the name: {listing(names)}."
        )
    return found[0], [f"The file holds {len(names):,} tables. I read only {quote(names[found[0]])}."]
