"""Numbers as people type them."""

import re
from decimal import Decimal

from tui.text.layout import fold


def whole_number(typed: str, most: int, least: int = 1) -> int | None:
    """
    >>> [whole_number(typed, 50_000) for typed in ("10,000", "２５", "0", "1,5", "60000")]
    [10000, 25, None, None, None]
    >>> [whole_number(typed, 10**9) for typed in ("1e6", "2.5E+3", "1.25e1", "1e99", "1.5")]
    [1000000, 2500, None, None, None]
    """
    digits = re.sub(r"[,_](?=\d{3}(?!\d))", "", fold(typed))
    if not re.fullmatch(r"\d{1,10}((\.\d{1,9})?e\+?\d\d?)?", digits):
        return None
    number = Decimal(digits)
    return int(number) if least <= number <= most and number == int(number) else None
