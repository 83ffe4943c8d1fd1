"""One run of `simulate`, set up and ready to be shared among processes."""

from collections.abc import Callable
from typing import NamedTuple

from rules.game import Seat
from rules.sums import Batches, Sums
from tui.text.layout import Row

Details = tuple[dict[str, float | None], list[Row]]


class Trial(NamedTuple):
    batches: Batches
    #: What the results are counted in.
    unit: str
    #: What more there is to say of a seat: fields for its JSON, and rows.
    details: Callable[[Seat, Sums], Details] = lambda _seat, _sums: ({}, [])
