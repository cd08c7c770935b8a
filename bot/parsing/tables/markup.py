"""The words in HTML, which Foundry stores and web pages are made of."""

import html
import re

from bot.parsing.tables.draft import LONGEST_ROW, MOST_LINES

_BLOCK_END = re.compile(r"</(?:p|div|li|h[1-6])>|<br ?/?>|\n", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*+>")
_LINK = re.compile(r"@\w{1,20}\[[^\[\]]{0,200}\]\{([^{}]{0,200})\}")


def plain_text(markup: str) -> str:
    """The words of some HTML, with a colon after the first paragraph if more follow."""
    blocks = (_TAG.sub("", block) for block in _BLOCK_END.split(markup[: LONGEST_ROW * 2]))
    first, *rest = [text for block in blocks if (text := " ".join(html.unescape(block).split()))] or [""]
    return _LINK.sub(r"\1", f"{first.rstrip(':')}: {' '.join(rest)}" if rest else first)[: LONGEST_ROW // 2]


def is_html_table(text: str) -> bool:
    return text.lstrip().startswith("<") and "</tr>" in text.lower()


def tab_separated(markup: str) -> str:
    rows = re.split("</tr>|</caption>", " ".join(markup.split()), maxsplit=MOST_LINES, flags=re.IGNORECASE)
    return "\n".join(
        "\t".join(map(plain_text, re.split("</t[dh]>", row, maxsplit=50, flags=re.IGNORECASE))) for row in rows
    )
