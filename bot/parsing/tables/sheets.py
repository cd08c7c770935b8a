"""Tables with a header row and separated cells: CSV, TSV and Markdown."""

import re
from itertools import pairwise

from bot.engine.errors import Refusal
from bot.engine.text import fold, listing, quote
from bot.parsing.files import Record, read_csv
from bot.parsing.tables.columns import columns_of, heading_dice
from bot.parsing.tables.draft import Draft
from bot.parsing.tables.labels import names_a_part
from bot.parsing.tables.rolls import SAME_WIDTH, date_span, dice_in, written_rolls

_AMOUNTS = frozenset({"roll", "low", "weight"})
_TOTALS = frozenset({"total", "totals", "sum", "grand total"})


def is_rule(text: str) -> bool:
    """A line drawn across a table."""
    return not text.translate(SAME_WIDTH).strip("-=:+|_ \t─━┼│┌┐└┘├┤┬┴")


def _is_header(cells: list[str]) -> bool:
    columns = columns_of(cells)
    return "location" in columns and not _AMOUNTS.isdisjoint(columns)


def _names_locations(cells: list[str]) -> bool:
    return len(cells) > 1 and "location" in columns_of(cells) and not any(map(written_rolls, cells))


def _holds_rolls(rows: list[Record], index: int) -> bool:
    return all(written_rolls(cells[index]) or date_span(cells[index]) for _, cells in rows[:5])


def _blocks(columns: list[str]) -> list[range]:
    """Books print a long table as two halves side by side, each under the same headings."""
    named = [index for index, column in enumerate(columns) if column]
    starts = [index for index in named if columns[index] == columns[named[0]]]
    if len(starts) != columns.count("location"):
        return [range(len(columns))]
    return [range(start, end) for start, end in pairwise([0, *starts[1:], len(columns)])]


def _settle(record: Record, columns: list[str], draft: Draft) -> None:
    """Leaves one column for each meaning, or refuses."""
    line, header = record
    for block in _blocks(columns):
        own = columns[block.start : block.stop]
        for column in dict.fromkeys(filter(None, own)):
            twins = [index for index in block if columns[index] == column]
            outranked = (column == "weight" and bool({"roll", "low"} & {*own})) or (
                column in {"low", "high"} and ("roll" in own or "low" not in own)
            )
            if twins[1:] and not outranked and column != "note":
                headings = listing((header[index] for index in twins), "and")
                raise Refusal(f"Line {line}: the columns {headings} mean the same. Remove all but one.")
            for index in twins[0 if outranked else 1 :]:
                columns[index] = ""
    named = {heading_dice(heading) for heading, column in zip(header, columns, strict=True) if column in _AMOUNTS}
    draft.dice = max(named, default="")
    draft.weighted = "weight" in columns
    draft.penalties = "aim" in columns and "penalty" in fold(header[columns.index("aim")])


def _add(draft: Draft, where: str, cells: dict[str, str]) -> None:
    if dice := cells.pop("dice", ""):
        if draft.dice and fold(dice).removeprefix("1d") != fold(draft.dice).removeprefix("1d"):
            raise Refusal(f"{where}: the dice are both {quote(draft.dice)} and {quote(dice)}. Keep one of them.")
        draft.dice = dice
    low, high = cells.pop("low", ""), cells.pop("high", "")
    amount = cells.pop("roll", "") or cells.pop("weight", "") or (f"{low} to {high}" if high else low)
    label = cells.pop("location", "")
    if not label:
        raise Refusal(f"{where}: the row {quote(amount)} has no location. A row needs both, like `1-2,Head`.")
    draft.add(where, amount, label, cells)


def _is_remark(cells: list[str], columns: list[str], last: bool) -> bool:
    filled = [cell for cell in cells if cell]
    if fold(filled[0][:20]).strip(":*") in _TOTALS or filled[0].startswith(("# ", "//")):
        return True
    if last and {column for column, cell in zip(columns, cells, strict=False) if cell} <= {"", "note"}:
        return not any(map(names_a_part, filled))
    if filled[1:] or not last or names_a_part(filled[0]) or filled[0][0].isdigit():
        return False
    return cells[0] != "" and (columns[0] != "location" or len(filled[0].split()) > 2)


def read_sheet(text: str, unit: str = "Line") -> Draft | None:
    """None if the text has no header row."""
    records = read_csv(text, _is_header) or read_csv(text, _names_locations)
    if not records:
        return None
    (line, header), *rows = records
    rows = [row for row in rows if not is_rule("".join(row[1]))]
    full = [index for index, (_, cells) in enumerate(rows) if sum(map(bool, cells)) > 1]
    if not full:
        return None
    columns = columns_of(header)
    if _AMOUNTS.isdisjoint(columns):
        found = [index for index, column in enumerate(columns) if not column and _holds_rolls(rows, index)]
        if len(found) != 1:
            return None
        columns[found[0]] = "roll"
    elif "roll" not in columns and "%" in header and any("-" in fold(row[header.index("%")]) for _, row in rows):
        columns[header.index("%")] = "roll"
    above = [title for title in text.split("\n", line)[: line - 1] if not is_rule(re.sub('[,;"]', "", title))]
    for title in above:
        cells = re.split("[,;\t|]", title[:200])
        if any(map(written_rolls, cells)) and any(map(names_a_part, cells)):
            raise Refusal(f"{unit} {line}: the row {quote(title)} is above this header. Move the header to the top.")
    draft = Draft("a Markdown table" if text.count("|") > len(rows) else "CSV")
    _settle((line, header), columns, draft)
    if not draft.dice and "dice" not in columns:
        draft.dice = dice_in(" ".join(above))
    blocks = _blocks(columns)
    unused = {index: None for index, column in enumerate(columns) if not column and header[index]}
    for position, (number, cells) in enumerate(rows):
        where = f"{unit} {number}"
        if _is_remark(cells, columns, position > full[-1]):
            draft.debris.append(" ".join(filter(None, cells)))
            continue
        if extra := [cell for cell in cells[len(header) :] if cell]:
            raise Refusal(
                f"{where}: {quote(extra[0])} is under no heading. "
                'Give its column one, or put quotes around a cell that holds the separator, like `"0,5"`.'
            )
        unused |= {index: None for index, column in enumerate(columns) if not column and cells[index]}
        for block in blocks:
            if named := {columns[index]: cells[index] for index in block if columns[index] and cells[index]}:
                _add(draft, where, named)
    draft.unused = [header[index] or f"column {index + 1}" for index in unused]
    return draft
