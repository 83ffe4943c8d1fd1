"""A ramp's figures as people read them."""

from collections.abc import Callable
from math import floor, log10
from typing import NamedTuple

from rules.blackjack.survey import Outlook
from tui.games.blackjack import _
from tui.text.common_help import page_help
from tui.text.layout import Row
from tui.text.notation import chance_text


class Figure(NamedTuple):
    name: str
    value: str
    # Where the true value lies, 19 times in 20.
    interval: str = ""


def ratios(found: tuple[Outlook, Outlook, Outlook], bankroll: float | None) -> list[Figure]:
    """N0, SCORE and the risk of ruin, from `survey.outlooks`."""
    measured, worst, best = found

    def figure(name: str, text: Callable[[Outlook], str], low: Outlook, high: Outlook) -> Figure:
        return Figure(name, text(measured), f"{text(low)}–{text(high)}" if text(low) != text(high) else "")

    figures = [
        figure("N0", _n0, best, worst),
        figure("SCORE", lambda each: f"{each.score:,.1f}", worst, best),
    ]
    if bankroll:
        figures.append(figure(_("Risk of ruin"), lambda each: _risk(each.ruin(bankroll)), best, worst))
    return figures


def rough(number: float) -> str:
    """To three digits, for no more are known.

    >>> [rough(number) for number in (40671.3, 16.08, 0.5)]
    ['40,700', '16.1', '0.50']
    """
    places = 2 - floor(log10(max(abs(number), 1)))
    return f"{round(number, places):,.{max(places, 0)}f}"


def _n0(outlook: Outlook) -> str:
    return _("never") if outlook.n0 is None else rough(outlook.n0) if outlook.n0 < 1e7 else ">10M"


def _risk(chance: float) -> str:
    return share_text(chance) if chance < 0.0995 else chance_text(chance)


def share_text(share: float) -> str:
    return "<0.1%" if share < 0.001 else "100%" if share == 1 else f"{share:.1%}"


def help_rows() -> list[Row]:
    about = [
        _(
            "A ramp says how many units to bet at each Hi-Lo true count, rounded down. Every change is kept "
            "at once. A bet never falls as the count rises, so changing one may move its neighbours."
        ),
        _("A bet of 0 sits the round out. Alone at a table you cannot, so there the minimum is right."),
        _(
            "The figures come from simulating one player at this table, with chips for every double and "
            "split. Amounts are in chips. Beside a figure is the range in which its true value lies, 19 "
            "times in 20."
        ),
        _("Standard deviation: two times in three, 100 rounds end within this of their expected win."),
        _(
            "N0: after so many rounds your expected win is one standard deviation, and you are ahead "
            "84% of the time."
        ),
        _("SCORE: what 100 rounds win with a bankroll of 10,000 and the best unit. It compares tables."),
        _("Risk of ruin: the chance of ever losing the whole bankroll, if you never change your unit."),
    ]
    keys = {
        "↑↓": _("Choose a line."),
        "←→": _("Change it."),
        "0-9 enter": _("Type a number."),
        "u": _("Undo the last change."),
    }
    return page_help(about, keys)
