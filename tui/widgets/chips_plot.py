"""Chips over time."""

from collections.abc import Sequence
from itertools import count
from math import ceil, floor

from textual_plotext import PlotextPlot

from tui.paint.look import Look
from tui.text.notation import amount

MOST_POINTS = 600


def thinned(values: Sequence[float]) -> list[tuple[int, float]]:
    """Few enough points to draw quickly. Each stretch keeps its highest and lowest, so no swing is lost."""
    if len(values) <= MOST_POINTS:
        return list(enumerate(values))
    size = -(-2 * len(values) // MOST_POINTS)
    kept = {0, len(values) - 1}
    for start in range(0, len(values), size):
        stretch = range(start, min(start + size, len(values)))
        kept |= {min(stretch, key=values.__getitem__), max(stretch, key=values.__getitem__)}
    return [(place, values[place]) for place in sorted(kept)]


def round_numbers(low: float, high: float, *, enclosing: bool = False) -> range:
    """A few evenly spaced marks for an axis."""
    step = next(s for power in count() for digit in (1, 2, 5) if (s := digit * 10**power) * 5 >= high - low)
    first, last = floor(low / step), (ceil if enclosing else floor)(high / step)
    return range(first * step, max(last, first + 1) * step + 1, step)


class ChipsPlot(PlotextPlot):
    def show(self, values: Sequence[float], look: Look) -> None:
        plot, low, high = self.plt, min(values), max(values)
        plot.clear_data()
        colour = tuple(bytes.fromhex(look.room.accent[1:]))
        plot.plot(*zip(*thinned(values), strict=True), marker="*" if look.ascii else "hd", color=colour)  # type: ignore[arg-type]
        for ticks, stops in (
            (plot.xticks, round_numbers(0, len(values) - 1)),
            (plot.yticks, heights := round_numbers(low, high, enclosing=True)),
        ):
            ticks([*map(float, stops)], [amount(stop) for stop in stops])
        plot.ylim(heights[0], heights[-1])
        self.refresh()
