"""What stands beside a ramp: its figures, and a plot of the edge and the frequency of each true count."""

from textual.geometry import Region

from rules.blackjack.house_rules import Rules
from rules.blackjack.ramp import Ramp
from rules.blackjack.survey import COUNTS, Survey, at_counts, in_units, outlooks, rounds_in
from tui.games.blackjack import _
from tui.games.blackjack.narration import count_text
from tui.games.blackjack.ramp_words import Figure, ratios, rough, share_text
from tui.paint.canvas import Canvas
from tui.paint.look import Colour
from tui.text.layout import tone_of, width

_WIDEST, _FURTHEST = 76, 12
# A count that has come fewer times than this has no edge worth showing: it is not known to within a point.
_FEW_ROUNDS = 50_000


def figures(survey: Survey, ramp: Ramp, rules: Rules) -> list[Figure]:
    """Amounts are in chips."""
    sums = in_units(survey, ramp, rules)
    if not (found := outlooks(sums)):
        return []
    measured, worst, _best = found
    win, doubt = 100 * ramp.unit * measured.mean, 100 * ramp.unit * (measured.mean - worst.mean)
    return [
        Figure(_("Win per 100 rounds"), ("+" if win > 0 else "") + rough(win), f"± {rough(doubt)}"),
        Figure(_("Standard deviation"), rough(10 * ramp.unit * measured.sd), _("per 100")),
        Figure(_("Average bet"), rough(ramp.unit * sums.bets / sums.rounds)),
        *ratios(found, ramp.bankroll / ramp.unit),
    ]


def paint(canvas: Canvas, survey: Survey, ramp: Ramp, rules: Rules, picked: range) -> None:
    """The `picked` counts are marked."""
    shown, tones = figures(survey, ramp, rules), canvas.tones
    if not shown:
        idle = rounds_in(survey) and not in_units(survey, ramp, rules).bets
        canvas.notice(_("This ramp never bets here.") if idle else _("Working out this table…"))
        return
    roomy = canvas.height >= 28
    margin = max((canvas.width - _WIDEST) // 2, 3 if canvas.width > 60 else 1)
    area = canvas.area.shrink((1 + roomy, margin, roomy, margin))
    names = max(width(figure.name) for figure in shown)
    edge = area.x + max(width(figure.name + figure.value) + 1 for figure in shown)
    edge = max(edge, area.x + names + (12 if area.width > 56 else 6))
    for y, (name, value, interval) in enumerate(shown, area.y):
        canvas.put(area.x, y, name)
        ink = tones.accent if y > area.y else tones.good if value[0] == "+" else tones.bad
        canvas.right(edge, y, value, ink, style="bold")
        canvas.put(edge + 2, y, interval, tones.dim)
    _plot(canvas, area.shrink((len(shown) + 1 + roomy, 0, 0, 0)), survey, picked)


def _lines(room: int) -> list[tuple[str, range]]:
    """A line for each count that fits, more of them above zero than below, and one for each tail."""
    high = min(max((room + 4) // 2, 2), _FURTHEST)
    low = max(high - max(room, 3) + 1, -_FURTHEST)
    return [
        (f">{count_text(high - 1)}", range(high, COUNTS.stop)),
        *((count_text(count), range(count, count + 1)) for count in range(high - 1, low, -1)),
        (f"<{count_text(low + 1)}", range(COUNTS.start, low + 1)),
    ][::-1]


def _plot(canvas: Canvas, area: Region, survey: Survey, picked: range) -> None:
    tones, whole = canvas.tones, rounds_in(survey)
    lines = [(label, counts, at_counts(survey, counts)) for label, counts in _lines(area.height - 1)]
    edges = [sums.mean for *_line, sums in lines if sums.rounds >= _FEW_ROUNDS]
    low, high = min([*edges, 0]), max([*edges, 0.001])
    most = max(sums.rounds for *_line, sums in lines)
    # A line is a count, its edge in figures and as a bar, and its share of the rounds likewise.
    bars = area.width - 21
    edge_cells = bars * 3 // 5
    edge_x = area.x + 13
    share_x, scale = edge_x + edge_cells + 8, (edge_cells - 1) / (high - low)
    zero = edge_x + round(-low * scale)
    canvas.put(area.x, area.y, _("True"), tones.accent, style="bold")
    canvas.put(edge_x - 6, area.y, _("Your edge"), tones.accent, style="bold")
    canvas.put(share_x - 6, area.y, _("How often"), tones.accent, style="bold")
    for y, (label, counts, sums) in enumerate(lines, area.y + 1):
        marked = counts[0] in picked and counts[-1] in picked
        canvas.right(area.x + 5, y, label, tones.ink if marked else tones.dim, style="bold" if marked else "")
        canvas.put(area.x, y, "▶" * marked, tones.accent)
        if sums.rounds >= _FEW_ROUNDS:
            edge = round(sums.mean, 3)
            ink = tones[tone_of(edge)]
            canvas.right(edge_x - 1, y, f"{edge:+.1%}" if edge else "0.0%", ink)
            _bar(canvas, zero, y, sums.mean * scale, ink)
        if sums.rounds:
            canvas.right(share_x - 1, y, share_text(sums.rounds / whole))
            _bar(canvas, share_x, y, (bars - edge_cells) * sums.rounds / most, tones.accent)


def _bar(canvas: Canvas, x: int, y: int, cells: float, ink: Colour) -> None:
    """From the left side of column `x`, rightwards or leftwards, to the nearest half cell."""
    whole, half = divmod(round(2 * abs(cells)), 2)
    if cells > 0:
        canvas.put(x, y, "█" * whole + "▌" * half or "▏", ink)
    else:
        canvas.right(x, y, "▐" * half + "█" * whole or "▕", ink)
