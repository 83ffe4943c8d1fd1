"""One run of `simulate`, set up and ready to be shared among processes."""

from collections.abc import Callable
from typing import NamedTuple

from rules.game import Seat
from rules.sums import Sums
from tui.text.layout import Row


class Trial(NamedTuple):
    #: Rounds in one job. It is fixed, so that a seed gives the same result on any number of cores.
    batch: int
    #: From a seed, the job's number and its rounds: each seat's sums. Other processes get it by pickle.
    play: Callable[[str, int, int], list[Sums]]
    #: What the results are counted in.
    unit: str
    #: What more there is to say of a seat: fields for its JSON, and rows.
    details: Callable[[Seat, Sums], tuple[dict[str, float | None], list[Row]]] = lambda _seat, _sums: ({}, [])
