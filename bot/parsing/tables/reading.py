"""Tells a table's format by its content, and reads it."""

import re
from dataclasses import dataclass, replace
from typing import Any

from bot.engine import limits
from bot.engine.errors import Refusal
from bot.engine.tables import Table
from bot.engine.text import fold
from bot.parsing.files import decode, load_json_values, normalise
from bot.parsing.tables.building import build, guess_notes, play_notes
from bot.parsing.tables.draft import Draft, check_line_count, pick
from bot.parsing.tables.foundry import read_foundry
from bot.parsing.tables.labels import read_part
from bot.parsing.tables.markup import is_html_table, tab_separated
from bot.parsing.tables.one_line import with_line_breaks
from bot.parsing.tables.pasted import read_pasted
from bot.parsing.tables.roll20 import is_roll20, read_roll20
from bot.parsing.tables.sheets import read_sheet
from bot.parsing.tables.tablesmith import is_tablesmith, read_tablesmith
from bot.rulesets.table_format import LABEL, part_name, table_from

_FENCE = re.compile(r"^[ \t]{0,9}```(?:(?:json|csv|tsv|text|txt|md|markdown)\b)?|```[ \t]{0,9}$", re.MULTILINE)
_JSON = re.compile(r"\s*+(?:\{|\[\s*+[\[\]{])")


@dataclass(frozen=True, slots=True)
class Imported:
    table: Table
    source: str
    """The format that the content was taken for, to follow "Read as"."""
    notes: tuple[str, ...]
    """Every assumption made, in Markdown."""


def _documents(text: str) -> list[dict[str, Any]]:
    """The tables in a JSON file, a list of them, or a pack with one on each line."""
    if '"' not in text:
        text = re.sub("[“”„]", '"', text)
    found: dict[object, dict[str, Any]] = {}
    for value in load_json_values(text):
        if isinstance(value, dict) and not {"rows", "results"} & {*value}:
            value = next((value[key] for key in ("tables", "entries", "items") if key in value), value)
        for document in value if isinstance(value, list) else [value]:
            if isinstance(document, dict):
                # A pack is a journal: a later line replaces or deletes an earlier one with the same id.
                key = document.get("_id")
                found[key if isinstance(key, str) and key else len(found)] = document
    tables = [document for document in found.values() if {"rows", "results"} & {*document}]
    if not tables:
        raise Refusal("That JSON holds no table. Ours has `rows`, and Foundry's has `results`.")
    return tables


def _forgive(fields: dict[str, Any]) -> None:
    """People and other programs write `null` for a field left out, and `2.0` or `"2"` for 2."""
    for key, value in list(fields.items()):
        if value is None:
            del fields[key]
        elif key in {"format", "roll", "weight", "aim", "save"} and isinstance(value, str | float):
            whole = re.fullmatch(r"([-+]?[0-9]{1,10})(?:\.0+)?", fold(str(value)))
            fields[key] = int(whole[1]) if whole else value


def _read_own(name: str, document: dict[str, Any]) -> tuple[Table, list[str]]:
    guesses = []
    _forgive(document)
    rows = [row for key in ("rows", "aim_only") if isinstance(document.get(key), list) for row in document[key]]
    for row in rows[: limits.TABLE_ROWS * 2]:
        for spot in (row, row.get("also")) if isinstance(row, dict) else ():
            if not isinstance(spot, dict):
                continue
            _forgive(spot)
            if "part" not in spot and isinstance(spot.get("location"), str):
                guesses.append(read_part(spot["location"][:LABEL]))
                spot["part"] = part_name(guesses[-1].place)
    return replace(table_from(document), name=name), guess_notes(guesses)


def _read_text(name: str, text: str) -> Draft:
    if is_roll20(text):
        return read_roll20(name, text)
    if is_tablesmith(text):
        return read_tablesmith(name, text)
    if is_html_table(text):
        text = tab_separated(text)
    if "\n" in text.strip():
        check_line_count(len(re.findall(r'[^\s,;|"].*', text)))
        return read_sheet(text) or read_pasted(text)
    rebroken = with_line_breaks(text.strip())
    return (read_sheet(rebroken, "Part") if rebroken else None) or read_pasted(text)


def read_table(name: str, source: str | bytes) -> Imported:
    """A table from an upload or from pasted text. The work is linear in its size, but belongs off the event loop."""
    text = _FENCE.sub("", decode(source) if isinstance(source, bytes) else normalise(source))
    if re.fullmatch(r"\s*+`[^`]*+`\s*+", text):
        text = text.replace("`", "")
    chosen: list[str] = []
    if _JSON.match(text):
        documents = _documents(text)
        index, chosen = pick(name, [str(document.get("name", "")) for document in documents])
        if "results" not in documents[index]:
            table, notes = _read_own(name, documents[index])
            return Imported(table, "Called Shot JSON", (*chosen, *notes, *play_notes(table)))
        draft = read_foundry(documents[index])
    else:
        draft = _read_text(name, text)
    table, notes = build(name, draft)
    return Imported(table, draft.source, (*chosen, *notes, *play_notes(table)))
