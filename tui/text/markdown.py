"""Text that stays text in Markdown."""

import re

from saves.problem import Problem
from tui.text import listing
from tui.text.language import _

_MARKS = re.compile(r"[\\`*_\[\]<>#|~&$]|^[-+=]|(?<=\d)[.)](?=\s|$)")
_EDGE_SPACE = re.compile(r"^[ \t]+|[ \t]+$")


def escape(text: str) -> str:
    """One line that any Markdown reader shows just as it is."""
    marked = _MARKS.sub(lambda mark: _escaped(mark, text), text)
    return _EDGE_SPACE.sub(lambda space: "".join(f"&#{ord(char)};" for char in space[0]), marked)


def _escaped(mark: re.Match[str], text: str) -> str:
    starts_no_list = mark[0] in ".)" and not text[: mark.start()].isdigit()
    return mark[0] if starts_no_list else f"\\{mark[0]}"


def left_out(problem: Problem) -> str:
    text = _("Part of the history is left out. {problem}").format(problem=listing.damage(problem))
    return f"> {escape(text)}"
