"""Puts back the line breaks of a table with a header, which a slash command's option has turned into spaces."""

import re

from bot.parsing.tables.columns import column_of
from bot.parsing.tables.draft import check_line_count
from bot.parsing.tables.labels import names_a_part
from bot.parsing.tables.rolls import DATE, ROLLS, SAME_WIDTH

_MARKDOWN_RULE = re.compile(r"\|(?: ?:?-{1,200}+:? ?\|){2,50}+")
_NO_ROW = re.compile(r"^sep=. | :?-{2,200}+:?(?: ?\| ?:?-{2,200}+:?){1,50}+")
_STARTS_ROW = re.compile(rf"(?:^|\s)(\"?'?(?:{ROLLS}%?|aim only|{DATE})\"?) ?$", re.IGNORECASE)
_LONGEST_START = 60


def _markdown(text: str) -> str | None:
    """Every row has as many bars as the rule under the header."""
    rule = _MARKDOWN_RULE.search(text.translate(SAME_WIDTH))
    if not rule or not text[: rule.start()].rstrip().endswith("|"):
        return None
    bars = rule[0].count("|")
    title, *header = text[: rule.start()].rsplit("|", bars)
    cells = text[rule.end() :].split("|")
    if any(joint.strip() for joint in cells[:-1:bars]):
        return None
    rows = ["|" + "|".join(cells[start : start + bars - 1]) + "|" for start in range(1, len(cells) - 1, bars)]
    after = [cells[-1]] if (len(cells) - 1) % bars == 0 else None
    return None if after is None else "\n".join([title, "|" + "|".join(header), *rows, *after]).strip("\n ")


def _split_joint(cell: str, first_column: str, in_header: bool) -> tuple[str, str] | None:
    """A cell that holds the end of one row and the start of the next, as those two."""
    if first_column != "location":
        found = _STARTS_ROW.search(cell.translate(SAME_WIDTH), max(0, len(cell) - _LONGEST_START))
        return (cell[: found.start()], cell[found.start(1) :]) if found and found.start(1) else None
    words = (cell.lstrip() if in_header else cell).split(" ", 8)
    for count in (3, 2, 1) if in_header else (1,):
        end, start = " ".join(words[:count]), " ".join(words[count:])
        if start and (not in_header or column_of(end) or names_a_part(start)):
            if in_header and column_of(cell):
                return None
            return end, start
    return None


def _separated(text: str, separator: str) -> str | None:
    cells = re.findall(rf'((?:"[^"]{{0,2000}}+"|[^{separator}])*+)[{separator}]', text + separator)
    for start, cell in enumerate(cells[:100]):
        title, _, heading = ("", "", cell) if column_of(cell) else cell.rpartition(" ")
        if first_column := column_of(heading):
            title = " ".join([*cells[:start], title]).strip()
            break
    else:
        return None
    rows, rest = [[heading]], cells[start + 1 :]
    for cell, following in zip(rest, [*rest[1:], None], strict=False):
        check_line_count(max(len(rows), len(rows[-1])))
        in_header = len(rows) == 1
        ends = in_header or len(rows[-1]) + 1 >= len(rows[0])
        joint = _split_joint(cell, first_column, in_header) if following is not None else None
        if joint and (ends or (first_column == "roll" and joint[0].strip() and names_a_part(following or ""))):
            rows[-1].append(joint[0])
            rows.append([joint[1]])
        else:
            rows[-1].append(cell)
    if len(rows) == 1:
        return None
    return "\n".join([*filter(None, [title]), *(separator.join(row) for row in rows)])


def with_line_breaks(text: str) -> str | None:
    """None if the line has no header with separated cells."""
    separator = max(",;\t|", key=text[:300].count)
    return _markdown(text) or _separated(_NO_ROW.sub("", text), separator)
