"""Foundry VTT's RollTable documents."""

import html
import json
import re
from collections.abc import Iterable
from typing import Any

from bot.engine.errors import Refusal
from bot.engine.tables import Row
from bot.engine.text import quote
from bot.parsing.tables.draft import Draft, some
from bot.parsing.tables.markup import plain_text


def _number(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def _texts(where: str, result: dict[str, Any]) -> list[str]:
    name, text, description = (str(result.get(key) or "") for key in ("name", "text", "description"))
    texts = [found for found in (name.strip(), plain_text(text), plain_text(description)) if found]
    links = [text, description, *(result.get(key) for key in ("collection", "documentCollection", "documentUuid"))]
    if any(re.search(r"(?:^|[.@\[])RollTable\b", link) for link in links if isinstance(link, str)):
        raise Refusal(f"{where} draws from another table, which I cannot follow. Write its locations out in this one.")
    if not texts:
        raise Refusal(f"{where} has no `name`, `text` or `description`, so it names no location.")
    return texts


def read_foundry(document: dict[str, Any]) -> Draft:
    results, formula = document["results"], document.get("formula") or ""
    if not isinstance(results, list) or not all(isinstance(result, dict) for result in results):
        raise Refusal(
            "The table's `results` are not in this file. In Foundry, right-click the table and `Export Data`."
        )
    if not isinstance(formula, str):
        raise Refusal('The `formula` must be dice in quotes, like `"1d20"`.')
    draft = Draft(
        "Foundry RollTable", weighted=not any(result.get("range") for result in results), dice=formula.strip()
    )
    described = []
    for number, result in enumerate(results, 1):
        where = f"Result {number}"
        label, *others = _texts(where, result)
        if any(other != label for other in others):
            described.append(label)
        span = result.get("range")
        if draft.weighted:
            draft.add(where, _number(result.get("weight", 1)), label)
        elif isinstance(span, list) and len(span) == 2:
            draft.add(where, " to ".join(map(_number, span)), label)
        else:
            raise Refusal(f"{where}: {quote(label)} needs a `range` of two numbers, like `[1, 2]`.")
    if draft.weighted and formula:
        draft.notes.append(f"No result has a `range`, so I did not use the formula {quote(formula)}.")
    if described:
        draft.notes.append(f"I did not use the description of {some(described)}.")
    if document.get("replacement") is False:
        draft.notes.append("Foundry draws each of these results only once. Here any of them can come up again.")
    return draft


def write_foundry(name: str, about: str, formula: str, rows: Iterable[tuple[Row, int, str]]) -> str:
    results = [
        # Version 13 reads the name, and earlier ones the text.
        {"type": "text", "name": label, "text": html.escape(label), "weight": weight, "range": [row.low, row.high]}
        for row, weight, label in rows
    ]
    table = {"name": name, "description": html.escape(about), "formula": formula, "replacement": True}
    return json.dumps({**table, "displayRoll": True, "results": results}, ensure_ascii=False, indent=2) + "\n"
