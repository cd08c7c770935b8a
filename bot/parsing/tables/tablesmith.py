"""TableSmith's groups of ranges or weights, without its scripting."""

import re
from collections.abc import Iterable

from bot.engine.errors import Refusal
from bot.engine.text import DASHES, quote
from bot.parsing.tables.draft import Draft, check_length, pick
from bot.parsing.tables.labels import read_part

_AMOUNT = rf"[0-9]{{1,10}}(?: ?[-{DASHES}] ?[0-9]{{1,10}})?"
_ROW = re.compile(rf"({_AMOUNT})[ \t]{{0,9}},(.*)")
_GROUP = re.compile(r"([:;])!? ?([^\W\d][^;,\t|]{0,99})(?:\t[^\t]{0,99})?")
_LINE_START = re.compile(rf"(?<![-#{DASHES}]) (?={_AMOUNT},|[:;]!?[^\W\d]|#)")
_SCRIPT = (
    ("function", re.compile(r"\{\w{1,40}~[^{}]{0,60}\}?")),
    ("variable", re.compile(r"%[^\W\d]\w{0,40}%|\|\w{1,40}[-+*/\\&<>=][^|]{0,60}\||^@\w{1,40}(?=,)")),
    ("call", re.compile(r"\[[^\[\]]{1,100}\]")),
)
_RESERVED = str.maketrans("[]{}|", "()()/", "%~")


def _lines(text: str) -> list[tuple[str, str]]:
    unit, lines = ("Line", text.split("\n")) if "\n" in text.strip() else ("Part", _LINE_START.split(text))
    # A spreadsheet takes a .tab file for its own, and may save each line in quotes.
    bare = (
        line[1:-1] if line[:1] == line[-1:] == '"' and line.count('"') == 2 else line for line in map(str.strip, lines)
    )
    return [(f"{unit} {number}", line) for number, line in enumerate(bare, 1) if line]


def is_tablesmith(text: str) -> bool:
    lines = [line for _, line in _lines(text)]
    return any(map(_GROUP.fullmatch, lines)) and any(map(_ROW.match, lines))


def refuse_script(where: str, text: str, *, certain: bool = True) -> None:
    """Outside a file that is certainly TableSmith's, brackets after a part of the body are only a remark."""
    for kind, pattern in _SCRIPT:
        found = pattern.search(text)
        if found and (certain or kind != "call" or "." in found[0] or not read_part(text[: found.start()]).place):
            raise Refusal(
                f"{where}: {quote(found[0])} is a TableSmith {kind}, which I cannot run. "
                "Write the locations out, like `1-2,Left arm`."
            )


def read_tablesmith(name: str, text: str) -> Draft:
    draft = Draft("TableSmith")
    groups: list[tuple[re.Match[str], list[tuple[str, str]]]] = []
    for where, line in _lines(text):
        if line.startswith("#"):
            continue
        check_length(where, line)
        if header := _GROUP.fullmatch(line):
            groups.append((header, []))
        elif groups:
            groups[-1][1].append((where, line))
        elif _ROW.match(line):
            raise Refusal(f"{where}: {quote(line)} comes before the first group. Put it under one, like `:Start`.")
        else:
            refuse_script(where, line)
            draft.debris.append(line)
    try:
        index, draft.notes = pick(name, [header[2] for header, _ in groups])
    except Refusal:
        # Several groups usually call one another, and picking one of them would not mend that.
        for where, line in groups[0][1]:
            refuse_script(where, line)
        raise
    header, lines = groups[index]
    draft.weighted = header[1] == ";"
    last = max((index for index, (_, line) in enumerate(lines) if line[0].isdigit()), default=-1)
    for index, (where, line) in enumerate(lines):
        refuse_script(where, line)
        if row := _ROW.match(line):
            label, *beside = row[2].strip().split("\t")
            draft.debris += filter(None, beside)
            draft.add(where, row[1], without_debris(label, draft) if index == last else label)
        elif line.startswith("_") and draft.entries:
            entry = draft.entries.pop()
            draft.add(entry.where, entry.amount, f"{entry.cells['location']} {line[1:]}")
        elif (index > last or line.startswith(("<", ">", "/"))) and not _ROW.search(line):
            draft.debris.append(line)
        else:
            raise Refusal(f"{where}: {quote(line)} is not a row like `1-2,Head`.")
    return draft


def without_debris(label: str, draft: Draft) -> str:
    """The last label, less the closing quotes and brackets of whatever the table was printed in."""
    label = label.strip()
    for index, mark in enumerate(label):
        opening = {"]": "[", ")": "(", "}": "{", "”": "“", '"': '"'}.get(mark)
        if index and opening and opening not in label[:index] and (mark != '"' or label.count('"') == 1):
            draft.debris.append(label[index:])
            return label[:index].strip()
    return label


def write_tablesmith(name: str, rows: Iterable[tuple[str, str]], *, weighted: bool) -> str:
    lines = [f"# {name}", ";Start" if weighted else ":Start"]
    lines += [f"{amount},{label.translate(_RESERVED).strip() or 'unnamed'}" for amount, label in rows]
    return "\r\n".join(lines) + "\r\n"
