"""Rows without separated headings: text from a page or a chat, and CSV or TableSmith rows that have no header."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

from bot.engine import limits
from bot.engine.errors import Refusal
from bot.engine.text import fold, quote
from bot.parsing.tables.columns import column_of
from bot.parsing.tables.draft import Draft, check_length
from bot.parsing.tables.labels import MULTIPLIER, names_a_part
from bot.parsing.tables.rolls import ROLLS, SAME_WIDTH, date_span, dice_in
from bot.parsing.tables.sheets import is_rule
from bot.parsing.tables.tablesmith import refuse_script, without_debris
from bot.rulesets.table_format import check_row_count

_DATE = r"[0-9]{1,2}-[a-z]{3}(?=[,;\t])|[a-z]{3}-[0-9]{1,2}(?=[,;\t])|[0-9]{1,4}[-./][0-9]{1,2}[-./][0-9]{2,4}"
_AMOUNT = rf"(?P<amount>[0-9]{{1,3}}(?:[.,][0-9]{{1,4}})? ?%|{_DATE}|(?>{ROLLS}))"
_MARKS = r"[-\s.:=>→,;|)\]*_\"'`]"
_BULLET = r"(?:[-+•·>] )?[\s*_•|,;(\[\"'`]{0,12}+"
_UNITS = r"(?:x|d[0-9]+|or|to|rounds?|turns?|hp|points?|damage|dmg|in|times|per|seconds?|minutes?)\b"
_ROLL_FIRST = re.compile(rf"{_BULLET}{_AMOUNT}(?:{_MARKS}++|$|(?=[a-z]{{3}}))(?P<rest>.*)", re.IGNORECASE)
_LABEL_FIRST = re.compile(
    rf"{_BULLET}(?P<label>[^\W\d][^0-9]{{0,100}}?)[-\s.:=,;|(\[*\"]{{1,40}}+{_AMOUNT}(?![^\W_])[)\]*\"]*+(?P<rest>.*)",
    re.IGNORECASE,
)
_NEXT_ROW = re.compile(
    rf"[(\[][^\W_][^()\[\]]{{0,200}}?[a-z][^()\[\]]{{0,200}}+[)\]]"
    rf"|(?:(?<=[\s;|])|(?<=[a-z],))(?P<row>[(\[*\"]{{0,2}}{_AMOUNT}{_MARKS}{{1,9}}+(?!{_UNITS}|x[0-9.½¼¾])(?=[^\W\d½¼¾]|[\[{{%]))",
    re.IGNORECASE,
)
_AFTER_ROLL = re.compile(rf"(?<![\w.]){_AMOUNT}[)\]]?[\s,;|]{{1,9}}+(?=[^\W\d])(?!{_UNITS}|x[0-9])", re.IGNORECASE)
_FIGURE = re.compile(rf"(?:{MULTIPLIER})|[-+]?(?:[0-9]{{1,4}}(?:[.,/][0-9]{{1,4}})?%?|[0-9]?[½¼¾])|-", re.IGNORECASE)
_MOST_LINES = limits.TABLE_ROWS * 4


@dataclass(frozen=True, slots=True)
class _Line:
    where: str
    text: str
    amount: str = ""
    rest: str = ""
    """The label and whatever follows it. Empty on a line that is no row."""


def _cut(text: str, starts: Iterator[int]) -> list[str]:
    cuts = [0, *islice(starts, _MOST_LINES), len(text)]
    return [text[start:end] for start, end in pairwise(cuts) if text[start:end].strip()]


def _row_starts(text: str) -> Iterator[int]:
    return (found.start() for found in _NEXT_ROW.finditer(text.translate(SAME_WIDTH)) if found["row"])


def _split_one_line(text: str) -> list[str]:
    plain = text.translate(SAME_WIDTH)
    if not re.search("[0-9]", plain):
        return re.split("[,;|]", text, maxsplit=_MOST_LINES)
    first = _LABEL_FIRST.match(plain)
    if first and not _ROLL_FIRST.match(plain) and re.search(r"[0-9%][)\].]?$", plain[-3:]):
        words = first["label"].split()
        for count in range(len(words)):
            if names_a_part(" ".join(words[count:])):
                start = plain.index(words[count], len(" ".join(words[:count])))
                ends = (found.end() for found in _AFTER_ROLL.finditer(plain, start))
                return _cut(text, iter([start, *islice(ends, _MOST_LINES)]))
    # The space lets a row start at the very beginning, and keeps the rest of its rolls from starting another.
    return _cut(" " + text, _row_starts(" " + text))


def _parse(where: str, text: str, roll_first: bool) -> _Line:
    plain = text.translate(SAME_WIDTH)
    found = (_ROLL_FIRST if roll_first else _LABEL_FIRST).match(plain)
    if not found or (found["amount"][0].isalpha() and not date_span(found["amount"]) and "up to" not in fold(text)):
        return _Line(where, text)
    rest = text[found.start("rest") :]
    if not roll_first:
        rest = text[found.start("label") : found.end("label")] + rest
    return _Line(where, text, found["amount"], rest.strip())


def _side_by_side(where: str, text: str) -> list[str]:
    """A line that holds several rows. A number inside a description starts none, as no part of the body follows it."""
    pieces = _cut(" " + text, _row_starts(" " + text))
    rows = [_parse(where, piece.strip(), True) for piece in pieces]
    parts = [row.amount and names_a_part(_cells(row.rest)[0].rstrip(".") or "?") for row in rows]
    return pieces if len(rows) > 1 and rows[0].amount and sum(map(bool, parts)) * 2 > len(rows) else [text]


def _lines(text: str) -> list[_Line]:
    single = "\n" not in text.strip()
    pieces = _split_one_line(text.strip()) if single else text.split("\n")
    texts = [(number, piece.strip()) for number, piece in enumerate(pieces, 1) if not is_rule(piece.strip(',;" '))]
    check_row_count(len(texts) and 1 + len(texts) // 4)
    lines = [(f"{'Part' if single else 'Line'} {number}", piece) for number, piece in texts]
    for where, piece in lines:
        check_length(where, piece)
    by_roll = [_parse(where, piece, True) for where, piece in lines]
    by_label = [_parse(where, piece, False) for where, piece in lines]
    if sum(bool(line.amount) for line in by_label) > sum(bool(line.amount) for line in by_roll) and any(
        line.amount and names_a_part(_cells(line.rest)[0]) for line in by_label
    ):
        return by_label
    found: list[_Line] = []
    for line in by_roll:
        before = found[-1] if found else None
        if before and before.amount and not before.rest and not line.amount:
            # A table copied from a web page often has each cell on its own line.
            found[-1] = _Line(before.where, before.text, before.amount, line.text)
        else:
            found += [_parse(line.where, piece.strip(), True) for piece in _side_by_side(line.where, line.text)]
        check_row_count(1 + len(found) // 4)
    return found


def _cells(rest: str) -> list[str]:
    """The label, then the figures and other cells after it."""
    cells = re.split(r"[\t;|]|,(?! )(?!(?<=[0-9],)[0-9]+(?:$|[\s;|]))|(?<=\"),", rest.rstrip(" \t,;|"))
    if len(cells) > 1 and names_a_part(" ".join(cells)) and not cells[-1].strip('" ').isdecimal():
        cells = [" ".join(cells)]
    label, *others = (cell.strip(' "') for cell in cells)
    words = label.split()
    end = len(words)
    while end > 1 and _FIGURE.fullmatch(words[end - 1].rstrip(",").translate(SAME_WIDTH)):
        end -= 1
    if end > 1 and words[end - 1].lower() in {"x", "×"} and words[end:]:
        end -= 1
        words[end : end + 2] = [words[end] + words[end + 1]]
    return [" ".join(words[:end]), *(word.rstrip(",") for word in words[end:]), *filter(None, others)]


def _headings(titles: list[str]) -> list[tuple[str, str]]:
    """The headings just above the rows, each with its meaning. Nothing, unless one of them is the location."""
    words = re.split(r"[\s,;|]+", titles[-1].strip(" ,;|")) if titles else []
    found = []
    while words:
        size = next((size for size in (3, 2) if _is_one_heading(words[:size])), 1)
        found.append((" ".join(words[:size]), column_of(" ".join(words[:size]))))
        del words[:size]
    columns = [column for _, column in found]
    return found if {"location", "result", "part"} & {*columns} and sum(map(bool, columns)) > 1 else []


def _is_one_heading(words: list[str]) -> bool:
    return bool(column_of(" ".join(words))) and not dice_in(" ".join(words))


def _figures(line: _Line, figures: list[str], headings: list[tuple[str, str]], draft: Draft) -> dict[str, str]:
    if len(figures) == len(headings):
        pairs = list(zip(headings, figures, strict=True))
        draft.unused += [heading for (heading, column), _ in pairs if column not in {"damage", "aim", "save", "note"}]
        return {column: figure for (_, column), figure in pairs if column in {"damage", "aim", "save", "note"}}
    columns = {column for _, column in headings}
    found: dict[str, str] = {}
    for figure in figures:
        if re.fullmatch(MULTIPLIER, figure, re.IGNORECASE) and "damage" not in found:
            found["damage"] = figure
        elif not columns & {"damage", "aim", "save"}:
            draft.debris.append(figure)
            draft.notes.append("To use more columns, name them in a header, like `Roll,Location,Damage,Aim`.")
        elif columns <= {"damage", "aim", "note"} and (column := _by_sign(figure)) in columns - {*found}:
            found[column] = figure
        else:
            raise Refusal(
                f"{line.where}: I cannot tell which column {quote(figure)} is in. "
                "Separate the cells with commas, or put `-` in each empty one."
            )
    return found


def _by_sign(figure: str) -> str:
    plain = fold(figure)
    return "aim" if re.match(r"[-+][0-9]", plain) else "" if plain in {"0", "-"} else "damage"


def _bare_names(lines: list[_Line]) -> Draft:
    names = [line for line in lines if column_of(line.text) != "location"]
    if len(names) < 2 or not names_a_part(names[0].text) or sum(names_a_part(n.text) for n in names) * 2 <= len(names):
        raise Refusal(
            "I found no table in that. Give a roll and a location for each row, like `1 head 2-4 torso 5-6 legs`, "
            "or a file from Roll20, TableSmith, Foundry or a spreadsheet."
        )
    draft = Draft("a list of locations", weighted=True, notes=["No rolls are given, so each row is as likely."])
    for line in names:
        draft.add(line.where, "1", line.text)
    return draft


def _is_broken_row(text: str) -> bool:
    first, *rest = re.split(r"[\s,;|]+", text, maxsplit=1)
    return bool(rest) and (len(first) < 3 or bool(re.search("[0-9]-|-[0-9]", fold(first)))) and names_a_part(rest[0])


def read_pasted(text: str) -> Draft:
    lines = _lines(text)
    numbered = [index for index, line in enumerate(lines) if line.amount]
    if not numbered:
        return _bare_names(lines)
    titles = [line.text for line in lines[: numbered[0]]]
    headings = _headings(titles)
    commas = all(re.match(r"[-0-9]+,[^\W\d]", lines[index].text) for index in numbered)
    source = "TableSmith or CSV rows without a header" if commas else "rows of text"
    draft = Draft(source, dice=next(filter(None, map(dice_in, reversed(titles))), ""))
    rows = []
    for index, line in enumerate(lines):
        if line.amount and line.rest:
            rows.append(line)
        elif line.text.startswith(("#", "//")) or (index >= numbered[0] and line.text in titles):
            continue
        elif numbered[0] <= index <= numbered[-1] or _is_broken_row(line.text) or (rows and names_a_part(line.text)):
            raise Refusal(f"{line.where}: {quote(line.text)} is not a roll and a location, like `1-2 head`.")
        elif rows:
            draft.debris.append(line.text)
    columns = [column for _, column in headings]
    draft.weighted = "%" in rows[0].amount or ("weight" in columns and "roll" not in columns)
    draft.penalties = any("penalty" in fold(heading) for heading, _ in headings)
    after = max((index for index, column in enumerate(columns) if column in {"location", "result", "part"}), default=0)
    amounts = {"roll", "dice", *(["weight"] if draft.weighted else [])}
    headings = [heading for heading in headings[after + 1 :] if heading[1] not in amounts]
    _add_rows(rows, headings, draft)
    return draft


def _add_rows(rows: list[_Line], headings: list[tuple[str, str]], draft: Draft) -> None:
    cells = [_cells(without_debris(row.rest, draft) if row is rows[-1] else row.rest) for row in rows]
    # `1,2,Head` and `3,7,Chest` have a column for each end of the range.
    from_to = all(re.fullmatch("[0-9]+, ?[0-9]+", row.amount) for row in rows)
    figured = bool(headings) or all(row[1:] for row in cells)
    for row, (label, *figures) in zip(rows, cells, strict=True):
        refuse_script(row.where, row.rest, certain=False)
        if not figured and figures and figures[0].isdecimal() and f"{label} {figures[0]}" in row.rest:
            label = f"{label} {figures.pop(0)}"  # The second head of a hydra.
        if not re.search(r"[^\W\d]", label):
            raise Refusal(f"{row.where}: {quote(row.text)} is not a roll and a location, like `1-2 head`.")
        amount = row.amount.replace(",", " to ") if from_to else row.amount
        draft.add(row.where, amount, label, _figures(row, figures, headings, draft))
