"""Measuring and wrapping text by terminal cells, in English and Chinese alike."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Literal, NamedTuple

from rich.cells import cell_len, split_graphemes

from rules.names import is_unsafe

Tone = Literal["ink", "dim", "accent", "good", "bad"]


class Row(NamedTuple):
    """A paragraph of a panel or a help page. `lead` hangs to its left, and `right` ends its first line."""

    text: str = ""
    tone: Tone = "ink"
    lead: str = ""
    right: str = ""
    bold: bool = False
    #: In narration: whether this begins a round, or tells how it ended.
    role: Literal["", "round", "result"] = ""


class Report(NamedTuple):
    """The answer to a command, for programs and for people."""

    data: object
    rows: list[Row]


def round_title(text: str) -> Row:
    return Row(text, "accent", bold=True, role="round")


def result_row(text: str, tone: Tone = "ink") -> Row:
    return Row(text, tone, bold=True, role="result")


def heading(text: str) -> Row:
    return Row(text, "accent", bold=True)


def tone_of(net: float | Decimal) -> Tone:
    return "good" if net > 0 else "bad" if net < 0 else "ink"


def dotted(*parts: str) -> str:
    """Those parts that say anything, with a dot between them."""
    return " · ".join(filter(None, parts))


def one_line(text: str) -> str:
    return " ".join(text.split())


def fold(text: str) -> str:
    """Text as it is compared: in any case, full-width or not."""
    return one_line(unicodedata.normalize("NFKC", text).casefold())


width = cell_len


def safe(text: str) -> str:
    """Text from a file or a command line, with nothing left in it that a terminal would obey."""
    return text if text.isprintable() else "".join("\ufffd" if is_unsafe(char) else char for char in text)


@lru_cache(maxsize=512)
def glyphs(text: str) -> tuple[tuple[str, int], ...]:
    """What a reader takes for single characters, each with its width in cells."""
    text = safe(text)
    return tuple((text[start:end], cells) for start, end, cells in split_graphemes(text)[0] if cells)


def clip(text: str, cells: int) -> str:
    """At most `cells` wide, ending in an ellipsis where something was cut."""
    if width(text) <= cells:
        return text
    kept, used = "", 1
    for glyph, size in glyphs(text[: cells * 8]):
        used += size
        if used > cells:
            break
        kept += glyph
    return kept + "…" if cells > 0 else ""


def pad(text: str, cells: int) -> str:
    return text + " " * (cells - width(text))


# A line may break at a space or between Chinese characters, but not inside brackets or before a stop.
_HAN = "\u2e80-\u9fff\uac00-\ud7ff\uf900-\ufaff"
_OPENS, _CLOSES = "（「『“《【", "，。、；：？！）」』”》】…"
_WORD = rf"[{_OPENS}]*(?:[{_HAN}]|[^ {_HAN}{_OPENS}{_CLOSES}]+|.)[{_CLOSES}]* *"


@lru_cache(maxsize=256)
def wrap(text: str, cells: int) -> tuple[str, ...]:
    lines: list[str] = []
    for paragraph in text.expandtabs(4).splitlines() or [""]:
        line = ""
        for word in re.findall(_WORD, paragraph) if width(paragraph) > cells else [paragraph]:
            if width(line + word.rstrip()) <= cells:
                line += word
                continue
            # A word wider than a whole line is broken wherever it must be.
            pieces = [glyph for glyph, _ in glyphs(word)] if width(word.rstrip()) > cells else [word]
            for piece in pieces:
                if line and width(line + piece.rstrip()) > cells:
                    lines.append(line.rstrip())
                    line = ""
                line += piece
        lines.append(line.rstrip())
    return tuple(lines)


def lay_out(rows: Sequence[Row], cells: int) -> list[Row]:
    """Rows wrapped to one line each. The leads of neighbouring rows are padded into a column."""
    lines: list[Row] = []
    column = 0
    for index, row in enumerate(rows):
        if not row.lead:
            column = 0
        elif not column:
            run = next((i for i in range(index, len(rows)) if not rows[i].lead), len(rows))
            column = max(width(other.lead) for other in rows[index:run])
            column += 2 if column > 2 else 1
        first, *rest = wrap(row.text, max(cells - column - (width(row.right) + 1 if row.right else 0), 2))
        lines.append(row._replace(text=first, lead=pad(row.lead, column)))
        lines += [row._replace(text=text, lead=" " * column, right="") for text in rest]
    return lines


def unwrapped(row: Row) -> str:
    return " ".join(filter(None, (row.lead, row.text, row.right)))


def as_text(rows: list[Row], cells: int = 78) -> str:
    """Rows for a plain terminal."""
    lines = lay_out(rows, cells)
    edge = max((width(row.lead + row.text + row.right) + 2 for row in lines if row.right), default=0)
    return "\n".join(
        (pad(row.lead + row.text, edge - width(row.right)) + row.right).rstrip() for row in lines
    )
