"""Numbers as people type them."""

import re

from tui.text.layout import fold


def whole_number(typed: str, most: int) -> int | None:
    """From 1 to `most`.

    >>> [whole_number(typed, 50_000) for typed in ("10,000", "２５", "0", "1,5", "60000")]
    [10000, 25, None, None, None]
    """
    digits = re.sub(r"[,_](?=\d{3}(?!\d))", "", fold(typed))
    return int(digits) if re.fullmatch(r"\d{1,10}", digits) and 1 <= int(digits) <= most else None
