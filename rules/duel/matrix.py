"""Zero-sum matrix games, by the simplex method.

Only the four basic operations and `fsum` touch the numbers. They round alike on every machine and in every
version of Python, which the built-in `sum` does not, so one game always gives the very same mix.
"""

from collections.abc import Sequence
from math import fsum, inf

Matrix = Sequence[Sequence[float]]

# Numbers closer than this differ only by rounding.
TOLERANCE = 1e-9
_TIE = 1e-12


def solve(payoffs: Matrix, liking: Sequence[float]) -> tuple[float, list[float]]:
    """The value of the game to the player who picks a row, and a mix of rows that guarantees it.

    Of all such mixes, this is one with the highest average `liking`, which has a number for each row.

    >>> value, mix = solve([[1, -1], [-1, 1], [0, 0]], liking=[0, 0, 1])
    >>> value, mix
    (0.0, [0.0, 0.0, 1.0])
    >>> value, mix = solve([[1, -1], [-1, 1], [0, 0]], liking=[1, 0, 0])
    >>> [round(share, 9) for share in mix]
    [0.5, 0.5, 0.0]
    """
    rows = len(payoffs)
    floors = list(map(min, payoffs))
    value, top = max(floors), max(map(max, payoffs))
    if value == top:
        # Nothing beats what one row guarantees, as in any match that is already decided.
        best = max((i for i in range(rows) if floors[i] == top), key=liking.__getitem__)
        return float(value), [float(i == best) for i in range(rows)]

    # Count each payoff as a cost, by how far it falls below `ceiling`, and give the rows as much weight as
    # can be while no column costs more than 1. Those weights, scaled to add up to 1, are a best mix.
    ceiling = top + 1.0
    tableau = [[*[ceiling - payoff for payoff in column], 1.0] for column in zip(*payoffs, strict=True)]
    columns = len(tableau)
    tableau += [[1.0] * rows + [0.0], [*liking, 0.0]]
    # The variables are the rows' weights, and then a slack for each column. Those outside are at zero.
    outside, inside = list(range(rows)), list(range(rows, rows + columns))
    while (entering := _entering(tableau[-2], tableau[-1], outside)) is not None:
        leaving = _leaving(tableau, entering, inside)
        _pivot(tableau, leaving, entering)
        outside[entering], inside[leaving] = inside[leaving], outside[entering]

    weights = [0.0] * rows
    for variable, line in zip(inside, tableau, strict=False):
        if variable < rows and line[-1] > TOLERANCE:
            weights[variable] = line[-1]
    total = fsum(weights)
    return ceiling - 1 / total, [weight / total for weight in weights]


def varied(payoffs: Matrix) -> list[float]:
    """A best mix that uses every row that any best mix does: a blend of those that favour each in turn.

    >>> [round(share, 9) for share in varied([[0, 1], [0, 2], [-1, 5]])]
    [0.5, 0.5, 0.0]
    """
    rows = range(len(payoffs))
    favouring = [solve(payoffs, [float(i == row) for i in rows])[1] for row in rows]
    mixes = [mix for row, mix in enumerate(favouring) if mix[row]]
    return [fsum(shares) / len(mixes) for shares in zip(*mixes, strict=True)]


def average(mix: Sequence[float], amounts: Sequence[float]) -> float:
    return fsum([share * amount for share, amount in zip(mix, amounts, strict=True)])


def turned(payoffs: Matrix) -> list[list[float]]:
    """The same game as the other player sees it."""
    return [[-payoff for payoff in column] for column in zip(*payoffs, strict=True)]


def _entering(gains: list[float], likings: list[float], outside: list[int]) -> int | None:
    """A variable that raises the value or, once none can, one that is liked and costs no value.

    Taking the lowest-numbered, here and in `_leaving`, is Bland's rule: it never goes round in circles.
    """
    places = range(len(outside))
    useful = [i for i in places if gains[i] > TOLERANCE]
    useful = useful or [i for i in places if gains[i] > -TOLERANCE and likings[i] > TOLERANCE]
    return min(useful, key=outside.__getitem__) if useful else None


def _leaving(tableau: list[list[float]], entering: int, inside: list[int]) -> int:
    """The variable that reaches zero first; of several, the lowest-numbered."""
    leaving, least = 0, inf
    for i, variable in enumerate(inside):
        line = tableau[i]
        if line[entering] > TOLERANCE:
            room = line[-1] / line[entering]
            if room < least - _TIE or (room < least + _TIE and variable < inside[leaving]):
                leaving, least = i, room
    return leaving


def _pivot(tableau: list[list[float]], leaving: int, entering: int) -> None:
    pivot = tableau[leaving][entering]
    scaled = [entry / pivot for entry in tableau[leaving]]
    scaled[entering] = 1 / pivot
    for i, line in enumerate(tableau):
        factor = line[entering]
        if factor and i != leaving:
            line[entering] = 0.0
            tableau[i] = [entry - factor * step for entry, step in zip(line, scaled)]  # noqa: B905
    tableau[leaving] = scaled
